from flask import Flask
from flask_admin import BaseView

from console.tournament.demo import add_demo
from console.tournament.editor import TournamentRecords
from console.tournament.options import OptionsPage
from console.tournament.queue import QueuePage, serve_queue

__all__ = ["add_demo", "views"]


def views(app: Flask) -> list[BaseView]:
    serve_queue(app.extensions["smena"])
    return [TournamentRecords(), QueuePage(), OptionsPage()]
