"""What the console needs of the game."""

from functools import partial

from flask import Flask
from flask_admin import BaseView

from console.plugin import ConsoleGame
from console.quiz.demo import LOOK_EVERY_MS, add_demo, start_once_joined
from console.quiz.hosting import Hosting
from console.quiz.questions import QuestionRecords
from console.quiz.quizzes import QuizRecords
from console.quiz.rehearsal import REHEARSAL
from console.quiz.rounds import RoundRecords
from console.quiz.topics import TOPICS


def views(app: Flask) -> list[BaseView]:
    app.extensions["smena"].scheduler.every(LOOK_EVERY_MS, partial(start_once_joined, app))
    return [QuizRecords(), RoundRecords(), QuestionRecords(), Hosting()]


GAME = ConsoleGame(kind="quiz", views=views, add_demo=add_demo, rehearsal=REHEARSAL, guide=TOPICS)
