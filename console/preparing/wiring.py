"""The package's views."""

from flask import Flask
from flask_admin import BaseView

from console.preparing.game_files import GameFiles
from console.preparing.rehearsal.page import Rehearsals


def views(app: Flask) -> list[BaseView]:
    return [GameFiles(), Rehearsals()]
