"""What the organiser's form for a quiz and the players' form for a table share."""

from flask_babel import gettext, lazy_gettext, ngettext
from wtforms import SelectChoice, SelectField

from models import QuestionSet
from runtime.i18n import LANGUAGES
from runtime.kinds.boom.question_sets import PLAYED
from runtime.question_bank.stored import size_of
from runtime.web.language import language
from scenarios.boom.quiz import MOST_SEATS


def set_field() -> SelectField:
    return SelectField(lazy_gettext("Question set"), coerce=int)


def seats_field(default: int = MOST_SEATS) -> SelectField:
    return SelectField(
        lazy_gettext("Number of players"),
        choices=[SelectChoice(str(n)) for n in range(1, MOST_SEATS + 1)],
        coerce=int,
        default=default,
    )


def set_choice(row: QuestionSet) -> SelectChoice:
    foreign = f" · {LANGUAGES[row.language]}" if row.language and row.language != language() else ""
    played, size = size_of(row, PLAYED), size_of(row)
    count = ngettext("%(num)s question", "%(num)s questions", played)
    if played < size:
        count = gettext("%(questions)s of %(size)s: only those with one answer to choose", questions=count, size=size)
    return SelectChoice(str(row.id), f"{row.title} · {count}{foreign}")
