"""Tournaments in the console."""

from console.tournament.demo import add_demo
from console.tournament.plugin import GAME, views

__all__ = ["GAME", "add_demo", "views"]
