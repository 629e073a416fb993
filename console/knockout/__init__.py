"""The knockout in the console."""

from console.knockout.plugin import GAME, add_demo, views

__all__ = ["GAME", "add_demo", "views"]
