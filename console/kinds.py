"""Each game's package in the console. It provides `views(app)` and `add_demo(players)`."""

from console import boom, dozor, duel, knockout, tournament

GAMES = [
    dozor,
    knockout,
    boom,
    duel,
    tournament,
]
