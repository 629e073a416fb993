"""The duel in the console."""

from console.duel.page import DUELS_SHOWN, LONGEST_TURN_S, DuelForm, DuelPage
from console.duel.plugin import GAME, add_demo, views

__all__ = ["DUELS_SHOWN", "GAME", "LONGEST_TURN_S", "DuelForm", "DuelPage", "add_demo", "views"]
