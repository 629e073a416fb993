"""What the console needs of the game."""

from collections.abc import Iterator

from flask import Flask, url_for
from flask_admin import BaseView

from console.plugin import ConsoleGame, Notice
from console.tournament.clubs import ClubRecords
from console.tournament.demo import add_demo
from console.tournament.editor import TournamentRecords
from console.tournament.options import OptionsPage
from console.tournament.printing import TournamentPrints
from console.tournament.queue import QueuePage, read_queue, serve_queue
from console.tournament.rehearsal import REHEARSAL
from console.tournament.seasons import SeasonRecords
from console.tournament.topics import TOPICS
from runtime.services import services
from scenarios.refusals import Text
from scenarios.state import Actor


def views(app: Flask) -> list[BaseView]:
    serve_queue(app.extensions["smena"])
    return [TournamentRecords(), QueuePage(), SeasonRecords(), OptionsPage(), ClubRecords(), TournamentPrints()]


def waiting_results(actor: Actor) -> Iterator[Notice]:
    if count := read_queue(services(), actor)["total"]:
        text = Text("Match results that wait for a decision: %(count)s.", count=count)
        yield Notice(text, url_for("tournament_queue.index"))


GAME = ConsoleGame(
    kind="tournament",
    views=views,
    about=Text("Football, chess or an online cup: the draw, the timetable and the table. Phones are optional."),
    add_demo=add_demo,
    rehearsal=REHEARSAL,
    notices=waiting_results,
    guide=TOPICS,
    first_step=Text("Create a tournament: its game, format and start time"),
)
