"""Judged events in the console."""

from console.judged.plugin import GAME

__all__ = ["GAME"]
