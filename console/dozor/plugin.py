"""What the console needs of the game."""

from flask import Flask
from flask_admin import BaseView

from console.dozor import running
from console.dozor.demo import add_demo
from console.dozor.editing.solo_page import SoloRuns
from console.dozor.points import PointRecords
from console.dozor.preparing import point_sheet
from console.dozor.preparing import wiring as preparing
from console.dozor.quests import QuestRecords
from console.dozor.rehearsal import REHEARSAL
from console.dozor.topics import TOPICS
from console.importing.subjects import Subject
from console.plugin import ConsoleGame
from scenarios.refusals import Text


def views(app: Flask) -> list[BaseView]:
    return [QuestRecords(), PointRecords(), SoloRuns(), *preparing.views(app), *running.views(app)]


GAME = ConsoleGame(
    kind="dozor",
    views=views,
    about=Text("A quest: teams solve riddles, find the places and type in their codes. One phone for each team."),
    add_demo=add_demo,
    rehearsal=REHEARSAL,
    checks={"points": Subject(point_sheet.read_points, point_sheet.summary)},
    first_step=Text("Write a quest: its points, hints and codes"),
    guide=TOPICS,
)
