"""The duel for players."""

from player.duel.api import cancel_duel_search, get_duel_search, search_duel
from player.duel.pages import BOT, blueprint, lobby, log, practise, rules, search
from player.duel.plugin import GAME, init_game

__all__ = [
    "BOT",
    "GAME",
    "blueprint",
    "cancel_duel_search",
    "get_duel_search",
    "init_game",
    "lobby",
    "log",
    "practise",
    "rules",
    "search",
    "search_duel",
]
