"""Dozor in the console."""

from console.dozor.demo import add_demo
from console.dozor.plugin import GAME, views

__all__ = ["GAME", "add_demo", "views"]
