"""Tik-Tak-Boom for players."""

from player.boom import api
from player.boom.plugin import GAME, init_game

__all__ = ["GAME", "api", "init_game"]
