"""A question set's form: its title, and one page of its questions with their answers."""

from typing import Any

from flask_babel import lazy_gettext
from wtforms import (
    BooleanField,
    Field,
    FieldList,
    FormField,
    HiddenField,
    IntegerField,
    RadioField,
    SelectChoice,
    SelectField,
    TextAreaField,
    ValidationError,
)
from wtforms.validators import NumberRange, Optional, Regexp
from wtforms.widgets import HiddenInput

from console.fields import name_field
from console.importing.text import tidy
from models import Question
from runtime.database.transactions import LARGEST_ID
from runtime.i18n import LANGUAGES
from runtime.web.forms import BaseForm, clean
from runtime.web.language import say
from scenarios.boom import quiz
from scenarios.contract import Json


class QuestionLine(BaseForm):
    line_key = "stored_id"
    stored_id = IntegerField(validators=[Optional(), NumberRange(1, LARGEST_ID)], widget=HiddenInput())
    text = TextAreaField(lazy_gettext("Question"), filters=[clean, tidy])
    answers = FieldList(
        TextAreaField(filters=[clean, tidy]), min_entries=quiz.MOST_ANSWERS, max_entries=quiz.MOST_ANSWERS
    )
    right = RadioField(
        choices=[SelectChoice(str(n)) for n in range(quiz.MOST_ANSWERS)],
        coerce=int,
        validators=[Optional()],
        validate_choice=False,
    )
    keep_order = BooleanField(lazy_gettext("Do not shuffle the answers, as with “All of the above”"))

    @staticmethod
    def data_for(row: Question) -> Json:
        right = next((index for index, answer in enumerate(row.answers) if answer["correct"]), None)
        return {
            "stored_id": row.id,
            "text": row.text,
            "answers": [each["text"] for each in row.answers],
            "right": right,
            "keep_order": row.keep_order,
        }

    @property
    def is_blank(self) -> bool:
        return not self.text.data and not any(self.answers.data)

    def as_question(self) -> quiz.Question:
        answers = [
            quiz.Answer(text=text, correct=index == self.right.data)
            for index, text in enumerate(self.answers.data)
            if text
        ]
        return quiz.Question(text=self.text.data or "", answers=answers, keep_order=self.keep_order.data)

    def summary(self) -> str:
        answers = (f"✓ {each.text}" if each.correct else each.text for each in self.as_question().answers)
        return f"{self.text.data} {' / '.join(answers)}"

    def validate_text(self, _: Field) -> None:
        if not self.is_blank and (faults := list(quiz.question_faults(self.as_question()))):
            raise ValidationError(" ".join(map(say, faults)))


class SetForm(BaseForm):
    title = name_field(lazy_gettext("Title"))
    language = SelectField(
        lazy_gettext("Language of the questions"),
        choices=[SelectChoice(*choice) for choice in (("", lazy_gettext("Not stated")), *LANGUAGES.items())],
        filters=[clean],
    )
    open_to_players = BooleanField(
        lazy_gettext("Players may use it at their own tables"),
        description=lazy_gettext("Leave this off for tonight’s quiz, so that nobody rehearses it."),
    )
    questions = FieldList(FormField(QuestionLine), lazy_gettext("Questions"))
    # The ids that the page had. Any that comes back without its line was removed.
    shown = HiddenField(validators=[Regexp(r"(\d{1,9}(,|\Z)){0,500}\Z")], filters=[clean])

    def written_lines(self) -> list[QuestionLine]:
        lines: list[Any] = [entry.form for entry in self.questions]
        return [line for line in lines if not line.is_blank]

    def removed_ids(self) -> set[int]:
        shown = {int(each) for each in (self.shown.data or "").split(",") if each}
        return shown - {line.stored_id.data for line in self.written_lines()}
