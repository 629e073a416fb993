"""Staff's tools for a running quest."""

from flask import Flask
from flask_admin import BaseView


def views(app: Flask) -> list[BaseView]:
    return []
