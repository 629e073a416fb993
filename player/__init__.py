"""Player pages, the JSON API and the socket handlers."""

from player.kinds import GAMES
from player.wiring import init_player

__all__ = ["GAMES", "init_player"]
