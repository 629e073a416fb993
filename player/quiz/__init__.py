"""The hall quiz for players."""

from player.quiz.plugin import GAME

__all__ = ["GAME"]
