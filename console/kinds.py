"""The games of the console."""

from console import duel, knockout, quiz, tournament
from console.boom import plugin as boom
from console.dozor import plugin as dozor
from console.judged import plugin as judged

GAMES = [
    dozor.GAME,
    judged.GAME,
    quiz.GAME,
    knockout.GAME,
    boom.GAME,
    duel.GAME,
    tournament.GAME,
]
