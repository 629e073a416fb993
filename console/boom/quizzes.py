"""Quizzes that an organiser schedules."""

from typing import Any

from flask import request
from flask_babel import lazy_gettext
from wtforms import BooleanField, Field, FormField, RadioField, SelectChoice, TextAreaField, ValidationError

from console.fields import MinutesField, number_field
from console.games import GameForm, GameRecords
from models import Game, QuestionSet
from runtime.kinds.boom import file
from runtime.kinds.boom.forms import seats_field, set_choice, set_field
from runtime.kinds.boom.kind import set_of
from runtime.question_bank.stored import likeliest_first, shared_sets
from runtime.web.forms import BaseForm, clean
from runtime.web.language import language, say
from scenarios.boom import quiz
from scenarios.refusals import Text


class NamesField(TextAreaField):
    """Holds a list; takes one name a line."""

    data: Any

    def _value(self) -> str:
        """WTForms' widgets ask for the text by this name, as its manual on custom fields says."""
        return "\n".join(self.data or ())

    def process_formdata(self, valuelist: list[Any]) -> None:
        self.data = [name for value in valuelist for line in value.splitlines() if (name := clean(line))]


class RulesForm(BaseForm):
    question_set = set_field()
    seats = seats_field()
    clock_s = MinutesField(
        lazy_gettext("Each player’s time, minutes"),
        file.SHORTEST_CLOCK_S,
        file.LONGEST_CLOCK_S,
        default=file.USUAL.clock_s,
    )
    names = NamesField(
        lazy_gettext("Names, to play on one device"),
        description=lazy_gettext("One name a line. Leave it empty, and players join from their own phones."),
    )
    target = number_field(lazy_gettext("Right answers needed"), 1, file.HIGHEST_TARGET, default=file.USUAL.target)
    prepare_s = number_field(
        lazy_gettext("Countdown before a turn, seconds"), 0, file.LONGEST_PREPARE_S, default=file.USUAL.prepare_s
    )
    penalty_s = number_field(
        lazy_gettext("Time for an answer in penalties, seconds"),
        1,
        file.LONGEST_PENALTY_S,
        default=file.USUAL.penalty_s,
    )
    million = BooleanField(
        lazy_gettext("The million question: a right answer wins at once"), default=file.USUAL.million
    )
    eight = RadioField(
        lazy_gettext("The eight"),
        choices=[
            SelectChoice("loss", lazy_gettext("A wrong answer loses the game for all")),
            SelectChoice("friendship", lazy_gettext("A right answer wins the game for all")),
            SelectChoice("off", lazy_gettext("Play without it")),
        ],
        default=file.USUAL.eight,
    )

    def validate_names(self, field: Field) -> None:
        names = field.data or []
        if any(len(name) > quiz.NAME_LENGTH for name in names):
            raise ValidationError(say(Text("The longest allowed is %(limit)s characters.", limit=quiz.NAME_LENGTH)))
        for fault in quiz.name_faults(names, self.seats.data or quiz.MOST_SEATS):
            raise ValidationError(say(fault))


class QuizForm(GameForm):
    settings = FormField(RulesForm)


class QuizRecords(GameRecords):
    kind = "boom"
    icon = "boom"
    form = QuizForm
    list_template = "console/boom/quizzes.html"
    edit_template = "console/boom/quiz_form.html"
    create_label = lazy_gettext("New Tik-Tak-Boom game")
    empty_text = lazy_gettext("Schedule a game for up to four players. Players can also open tables of their own.")

    def __init__(self) -> None:
        super().__init__(lazy_gettext("Tik-Tak-Boom"))

    def new_row(self) -> Game:
        row = super().new_row()
        row.settings = {"question_set": request.args.get("set", type=int)}
        return row

    def form_for(self, row: Game) -> BaseForm:
        form: Any = super().form_for(row)
        own = list(QuestionSet.select().where(QuestionSet.only_for == row.id)) if row.id else []
        sets = [*own, *likeliest_first(shared_sets(), language())]
        form.settings.question_set.choices = [set_choice(each) for each in sets]
        return form  # type: ignore[no-any-return]

    def overview(self, row: Game) -> dict[str, Any]:
        return {"question_set": set_of(row), "rules": quiz.Settings.model_validate(row.settings)}
