"""Tools for preparing a quest."""

from flask import Flask
from flask_admin import BaseView


def views(app: Flask) -> list[BaseView]:
    return []
