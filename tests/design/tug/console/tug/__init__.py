"""Tug of war in the console."""

from console.tug.plugin import GAME

__all__ = ["GAME"]
