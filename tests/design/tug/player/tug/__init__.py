"""Tug of war for players."""

from player.tug.plugin import GAME

__all__ = ["GAME"]
