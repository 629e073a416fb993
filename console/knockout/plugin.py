"""What the console needs of the game."""

from flask import Flask
from flask_admin import BaseView
from flask_babel import gettext

from console.knockout.rehearsal import REHEARSAL
from console.knockout.shows import KnockoutRecords
from console.knockout.videos import VideoPage
from console.knockout.winners import WinnerRecords
from console.plugin import ConsoleGame
from models import Account
from runtime.kinds.knockout.videos import Videos
from runtime.services import services
from scenarios.state import SERVER, Status


def views(app: Flask) -> list[BaseView]:
    Videos(app.extensions["smena"].settings).folder.mkdir(exist_ok=True)
    return [KnockoutRecords(), WinnerRecords(), VideoPage()]


def add_demo(players: list[Account]) -> None:
    file = {
        "kind": "knockout",
        "title": gettext("Zero or one (demo)"),
        "prize": gettext("A bar of chocolate"),
        "settings": {"turn_s": 10, "field": "byes"},
    }
    services().games.create(file, SERVER, [Status.WAITING_ACTIVE], is_demo=True)


GAME = ConsoleGame(kind="knockout", views=views, add_demo=add_demo, rehearsal=REHEARSAL)
