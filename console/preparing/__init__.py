"""What helps to prepare any game: game files, copies and rehearsals."""

from flask import Flask
from flask_admin import BaseView


def views(app: Flask) -> list[BaseView]:
    return []
