"""Dozor for players."""

from player.dozor.plugin import GAME, init_game

__all__ = ["GAME", "init_game"]
