"""The hall quiz in the console."""

from console.quiz.plugin import GAME

__all__ = ["GAME"]
