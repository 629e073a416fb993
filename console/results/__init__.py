"""The shift's standings, exports of results, and the projector's controls."""

from flask import Flask
from flask_admin import BaseView


def views(app: Flask) -> list[BaseView]:
    return []
