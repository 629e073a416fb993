"""The games of the players' side."""

from player import boom, dozor, duel, judged, knockout, tournament

GAMES = [
    dozor.GAME,
    judged.GAME,
    knockout.GAME,
    boom.GAME,
    duel.GAME,
    tournament.GAME,
]
