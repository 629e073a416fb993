"""Erases who people were, and what was typed in their games. Accounts stay, nameless, so every result keeps its place.

What goes from a game is said by the marks on its commands and events: see scenarios/personal.py.
"""

from runtime.erasure.carrying_out import erase
from runtime.erasure.in_games import BLANKS
from runtime.erasure.scope import check_erasable, erasable, require_no_live_game
from scenarios.personal import GONE

__all__ = ["BLANKS", "GONE", "check_erasable", "erasable", "erase", "require_no_live_game"]
