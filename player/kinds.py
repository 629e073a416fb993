"""The games of the players' side."""

from player import boom, dozor, duel, judged, knockout, quiz, tournament

GAMES = [
    dozor.GAME,
    judged.GAME,
    quiz.GAME,
    knockout.GAME,
    boom.GAME,
    duel.GAME,
    tournament.GAME,
]
