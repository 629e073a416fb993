"""Judged events for players and judges."""

from player.judged import history
from player.judged.plugin import GAME

__all__ = ["GAME", "history"]
