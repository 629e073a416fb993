"""What the console needs of the game."""

from flask import Flask
from flask_admin import BaseView

from console.boom import earlier_keys as earlier_keys
from console.boom.demo import add_demo
from console.boom.quizzes import QuizRecords
from console.boom.rehearsal import REHEARSAL
from console.boom.topics import TOPICS
from console.importing.subjects import Subject
from console.plugin import ConsoleGame
from console.questions.formats.detecting import read_questions, summary
from console.questions.uses import SetUse
from runtime.kinds.boom.question_sets import PLAYED
from scenarios.boom.quiz import FEWEST_QUESTIONS
from scenarios.refusals import Text


def views(app: Flask) -> list[BaseView]:
    return [QuizRecords()]


GAME = ConsoleGame(
    kind="boom",
    views=views,
    about=Text("Up to four players answer in turn, against a burning fuse. One device is enough."),
    add_demo=add_demo,
    rehearsal=REHEARSAL,
    checks={"questions": Subject(read_questions, summary)},
    question_sets=SetUse(PLAYED, FEWEST_QUESTIONS, Text("New Tik-Tak-Boom game")),
    guide=TOPICS,
)
