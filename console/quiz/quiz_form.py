"""A hall quiz's own form: who plays, its rules, and the presets that they start from."""

from flask import request
from flask_babel import lazy_gettext
from wtforms import BooleanField, FormField, RadioField, SelectChoice

from console.fields import number_field
from console.games import GameForm
from console.team_choice import TeamChoice
from runtime.web.forms import BaseForm
from scenarios.contract import Json
from scenarios.questions import LONGEST_TIME_S
from scenarios.quiz.content import LONGEST_PAUSE_S, MOST_SIDES, Settings

USUAL = Settings()

# All name the same settings, so that choosing one undoes another. `all_teams` is the form's alone.
PRESETS: dict[str, Json] = {
    "race": {"scoring": "speed", "time_s": 20, "reveal": "question", "table": "question"}
    | {"guests": True, "all_teams": False},
    "pub": {"scoring": "flat", "time_s": 45, "reveal": "round", "table": "round"}
    | {"guests": False, "all_teams": True},
    "paper": {"scoring": "flat", "time_s": 60, "reveal": "question", "table": "round"}
    | {"guests": False, "all_teams": True},
}


def first_preset() -> str:
    asked = request.values.get("preset", "")
    return asked if asked in PRESETS else "race"


def _after(label: str) -> RadioField:
    each = SelectChoice("question", lazy_gettext("After each question"))
    return RadioField(label, choices=[each, SelectChoice("round", lazy_gettext("At the end of each round"))])


class RulesForm(BaseForm):
    scoring = RadioField(
        lazy_gettext("What a right answer earns"),
        choices=[
            SelectChoice("flat", lazy_gettext("The question’s points. An answer can be changed until the time is up")),
            SelectChoice("speed", lazy_gettext("The sooner, the more. The first answer is final")),
        ],
    )
    time_s = number_field(lazy_gettext("Usual time for a question, seconds"), 1, LONGEST_TIME_S)
    reveal = _after(lazy_gettext("Show the right answers"))
    table = _after(lazy_gettext("Show the table of scores"))
    guests = BooleanField(
        lazy_gettext("Guests may join"),
        description=lazy_gettext("A guest scans the projector’s QR code and types a name. No account is needed."),
    )
    most_guests = number_field(lazy_gettext("The most guests"), 1, MOST_SIDES)
    autoplay = BooleanField(
        lazy_gettext("Run by itself"), description=lazy_gettext("With no host. You can take over at any moment.")
    )
    read_s = number_field(lazy_gettext("By itself: seconds to read a question"), 0, LONGEST_PAUSE_S)
    answer_s = number_field(lazy_gettext("By itself: seconds to look at the answer"), 1, LONGEST_PAUSE_S)


class QuizForm(GameForm, TeamChoice):
    settings = FormField(RulesForm)
