"""Puts the bank into the console."""

from collections.abc import Mapping

from flask import Flask
from flask_admin import BaseView

from console.chores import add_chore
from console.questions.imports import QuestionImport
from console.questions.sets import SetRecords
from console.questions.type_names import TYPE_NAMES
from console.questions.uses import SetUse
from runtime.question_bank.in_bulk import clear_leftovers
from runtime.services import services


def clear_unseen_questions() -> None:
    clear_leftovers(services().settings.data)


def views(app: Flask, uses: Mapping[str, SetUse]) -> list[BaseView]:
    """`uses` are by the kind of game."""
    app.jinja_env.globals.update(QUESTION_TYPES=TYPE_NAMES)
    add_chore(app, clear_unseen_questions)
    return [SetRecords(uses), QuestionImport()]
