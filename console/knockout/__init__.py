"""The knockout in the console."""

from console.knockout.demo import add_demo
from console.knockout.plugin import GAME, views

__all__ = ["GAME", "add_demo", "views"]
