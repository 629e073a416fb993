"""What the organiser's form for a quiz and the players' form for a table share."""

from flask_babel import lazy_gettext
from wtforms import SelectChoice, SelectField

from models import QuestionSet
from runtime.web.set_choice import set_choice as any_set_choice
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
    return any_set_choice(row, only_choices=True)
