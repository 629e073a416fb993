"""The hall quiz for players."""

from player.quiz import api
from player.quiz.plugin import GAME

__all__ = ["GAME", "api"]
