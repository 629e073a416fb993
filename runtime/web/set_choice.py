"""A question set as a line of a list to choose from."""

from flask_babel import gettext, ngettext
from wtforms import SelectChoice

from models import QuestionSet
from runtime.i18n import LANGUAGES
from runtime.question_bank.stored import size_of
from runtime.web.language import language


def set_choice(row: QuestionSet, *, only_choices: bool = False) -> SelectChoice:
    """`only_choices` is for a game that asks no other type of question."""
    foreign = f" · {LANGUAGES[row.language]}" if row.language and row.language != language() else ""
    size = size_of(row)
    played = size_of(row, "choice") if only_choices else size
    count = ngettext("%(num)s question", "%(num)s questions", played)
    if played < size:
        count = gettext("%(questions)s of %(size)s: only those with one answer to choose", questions=count, size=size)
    return SelectChoice(str(row.id), f"{row.title} · {count}{foreign}")
