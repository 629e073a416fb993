"""The package's views."""

from flask import Flask
from flask_admin import BaseView

from console.results.awards import taking_back
from console.results.game import ResultsPage, projector_controls
from console.results.shift import StandingsPage
from runtime.standings.projector_links import projector_path


def views(app: Flask) -> list[BaseView]:
    app.jinja_env.globals.update(projector_controls=projector_controls, projector_path=projector_path)
    app.add_template_global(taking_back)
    return [StandingsPage(), ResultsPage()]
