"""Judged events for players and judges."""

from player.judged import history, judges_api
from player.judged.plugin import GAME

__all__ = ["GAME", "history", "judges_api"]
