"""The roster's API, and what the players' side needs for login cards."""

from player.shifts import api
from player.shifts.wiring import EXPIRY_CHECK_MS, cards_in_use, init_pages

__all__ = ["EXPIRY_CHECK_MS", "api", "cards_in_use", "init_pages"]
