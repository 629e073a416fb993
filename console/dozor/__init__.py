from flask import Flask
from flask_admin import BaseView

from console.dozor import preparing, running
from console.dozor.demo import add_demo
from console.dozor.points import PointRecords
from console.dozor.quests import QuestRecords

__all__ = ["add_demo", "views"]


def views(app: Flask) -> list[BaseView]:
    return [QuestRecords(), PointRecords(), *preparing.views(app), *running.views(app)]
