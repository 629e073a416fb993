"""What the console needs of the game."""

from functools import partial

from flask import Flask
from flask_admin import BaseView

from console.importing.subjects import Subject
from console.plugin import ConsoleGame
from console.questions.formats.detecting import read_every_type, summary
from console.questions.uses import SetUse
from console.quiz.bank import QuizBank
from console.quiz.demo import LOOK_EVERY_MS, add_demo, start_once_joined
from console.quiz.hosting import Hosting
from console.quiz.imports import QuizImport
from console.quiz.printing import QuizPrints
from console.quiz.questions import QuestionRecords
from console.quiz.quizzes import QuizRecords
from console.quiz.rehearsal import REHEARSAL
from console.quiz.rounds import RoundRecords
from console.quiz.topics import TOPICS
from scenarios.refusals import Text


def views(app: Flask) -> list[BaseView]:
    app.extensions["smena"].scheduler.every(LOOK_EVERY_MS, partial(start_once_joined, app))
    return [QuizRecords(), RoundRecords(), QuestionRecords(), Hosting(), QuizImport(), QuizBank(), QuizPrints()]


GAME = ConsoleGame(
    kind="quiz",
    views=views,
    about=Text("You host at the projector, and the whole hall answers at once: on phones or on paper."),
    add_demo=add_demo,
    rehearsal=REHEARSAL,
    checks={"quiz": Subject(read_every_type, summary)},
    question_sets=SetUse(),
    first_step=Text("Write a hall quiz, or import its questions"),
    guide=TOPICS,
)
