"""A shift's standings in the API, and on its players' pages."""

from player.standings import api
from player.standings.pages import init_pages

__all__ = ["api", "init_pages"]
