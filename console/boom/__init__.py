from flask import Flask
from flask_admin import BaseView

from console.boom.demo import add_demo
from console.boom.imports import QuestionImport
from console.boom.quizzes import QuizRecords
from console.boom.sets import SetRecords

__all__ = ["add_demo", "views"]


def views(app: Flask) -> list[BaseView]:
    return [QuizRecords(), SetRecords(), QuestionImport()]
