"""Puts the bank into the console."""

from collections.abc import Mapping

from flask import Flask
from flask_admin import BaseView

from console.questions.imports import QuestionImport
from console.questions.sets import SetRecords
from console.questions.type_names import TYPE_NAMES
from console.questions.uses import SetUse


def views(app: Flask, uses: Mapping[str, SetUse]) -> list[BaseView]:
    """`uses` are by the kind of game."""
    app.jinja_env.globals.update(QUESTION_TYPES=TYPE_NAMES)
    return [SetRecords(uses), QuestionImport()]
