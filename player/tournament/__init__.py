"""Tournaments for players: the bracket's routes, screenshots, the home page's lists and the form that creates one."""

from flask import Flask

from player.tournament import api, listing, pages, screenshots
from runtime.kinds.tournament import may_create
from runtime.kinds.tournament.options import read_options
from runtime.media import IMAGE_MB
from runtime.web.uploads import allow_uploads
from scenarios.tournament.setup import FORMAT_NAMES

__all__ = ["api", "init_game"]


def init_game(app: Flask) -> None:
    app.register_blueprint(pages.blueprint)
    app.register_blueprint(screenshots.blueprint)
    allow_uploads(app, screenshots.blueprint.name, IMAGE_MB + 1, role=None)
    app.jinja_env.globals.update(
        TOURNAMENT_FORMATS=FORMAT_NAMES,
        SCREENSHOT_MB=IMAGE_MB,
        tournament_first_view=pages.first_view,
        tournament_lists=listing.home_lists,
        tournament_names=pages.names,
        tournament_options=read_options,
        may_create_tournament=may_create,
    )
