"""What the console needs of the game."""

from flask import Flask
from flask_admin import BaseView

from console.importing.subjects import Subject
from console.judged import station_sheet
from console.judged.demo import add_demo
from console.judged.editor import JudgedRecords
from console.judged.imports import StationImport
from console.judged.judges import Judges
from console.judged.mark_export import MarkExport
from console.judged.printing import JudgedPrints
from console.judged.rehearsal import REHEARSAL
from console.judged.topics import TOPICS
from console.plugin import ConsoleGame
from scenarios.refusals import Text


def views(app: Flask) -> list[BaseView]:
    return [JudgedRecords(), StationImport(), JudgedPrints(), Judges(), MarkExport()]


GAME = ConsoleGame(
    kind="judged",
    views=views,
    about=Text("A station race, a concert with a jury, or daily marks. No child needs a phone."),
    add_demo=add_demo,
    rehearsal=REHEARSAL,
    checks={"stations": Subject(station_sheet.read_stations, station_sheet.summary)},
    first_step=Text("Set up a station race or a contest"),
    guide=TOPICS,
)
