"""The games of the players' side."""

from player import boom, dozor, duel, knockout, tournament

GAMES = [
    dozor.GAME,
    knockout.GAME,
    boom.GAME,
    duel.GAME,
    tournament.GAME,
]
