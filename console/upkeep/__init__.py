"""Backups, and the server's state."""

from flask import Flask
from flask_admin import BaseView


def views(app: Flask) -> list[BaseView]:
    return []
