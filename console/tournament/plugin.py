"""What the console needs of the game."""

from flask import Flask
from flask_admin import BaseView

from console.plugin import ConsoleGame
from console.tournament.demo import add_demo
from console.tournament.editor import TournamentRecords
from console.tournament.options import OptionsPage
from console.tournament.queue import QueuePage, serve_queue
from console.tournament.rehearsal import REHEARSAL


def views(app: Flask) -> list[BaseView]:
    serve_queue(app.extensions["smena"])
    return [TournamentRecords(), QueuePage(), OptionsPage()]


GAME = ConsoleGame(kind="tournament", views=views, add_demo=add_demo, rehearsal=REHEARSAL)
