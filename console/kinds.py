"""The games of the console."""

from console import boom, dozor, duel, knockout, tournament

GAMES = [
    dozor.GAME,
    knockout.GAME,
    boom.GAME,
    duel.GAME,
    tournament.GAME,
]
