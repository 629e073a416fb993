"""Camp shifts: the roster, login cards and erasure."""

from flask import Flask
from flask_admin import BaseView


def views(app: Flask) -> list[BaseView]:
    return []
