"""What the console needs of the game."""

from functools import partial

from flask import Flask
from flask_admin import BaseView

from console.knockout.demo import REJOIN_EVERY_MS, add_demo, owed, rejoin_after_reset
from console.knockout.rehearsal import REHEARSAL
from console.knockout.shows import KnockoutRecords
from console.knockout.topics import TOPICS
from console.knockout.videos import VideoPage
from console.knockout.winners import WinnerRecords
from console.plugin import ConsoleGame
from runtime.kinds.knockout.videos import Videos
from scenarios.refusals import Text


def views(app: Flask) -> list[BaseView]:
    Videos(app.extensions["smena"].settings).folder.mkdir(exist_ok=True)
    app.extensions["smena"].scheduler.every(REJOIN_EVERY_MS, partial(rejoin_after_reset, app))
    return [KnockoutRecords(), WinnerRecords(), VideoPage()]


GAME = ConsoleGame(
    kind="knockout",
    views=views,
    about=Text("A show of luck for a crowd: guess a 0 or a 1 until one player is left. Everyone needs a phone."),
    add_demo=add_demo,
    owed=owed,
    rehearsal=REHEARSAL,
    guide=TOPICS,
)
