"""Each game's package in the console. It provides `views(app)` and `add_demo(players)`."""

from console import dozor, duel, knockout, tournament
from console import boom, dozor, duel, knockout

GAMES = [
    dozor,
    knockout,
    boom,
    duel,
    tournament,
]
