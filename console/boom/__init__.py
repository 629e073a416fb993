"""Tik-Tak-Boom in the console."""

from console.boom.demo import add_demo
from console.boom.plugin import GAME, views

__all__ = ["GAME", "add_demo", "views"]
