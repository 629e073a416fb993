"""A question set's form: its title, and one page of its questions with their answers."""

from typing import Any

from flask_babel import LazyString, lazy_gettext
from wtforms import (
    BooleanField,
    Field,
    FieldList,
    FormField,
    HiddenField,
    IntegerField,
    SelectChoice,
    SelectField,
    SelectMultipleField,
    StringField,
    TextAreaField,
    ValidationError,
)
from wtforms.validators import NumberRange, Optional, Regexp
from wtforms.widgets import HiddenInput

from console.fields import name_field, number_field
from console.importing.text import number_text, tidy
from console.questions.numbers import not_a_number, number_in
from console.questions.type_names import TYPE_NAMES
from models import Question
from runtime.database.transactions import LARGEST_ID
from runtime.i18n import LANGUAGES
from runtime.web.forms import BaseForm, clean
from runtime.web.language import say
from scenarios.contract import Json
from scenarios.questions import (
    LONGEST_TIME_S,
    MOST_ANSWERS,
    MOST_POINTS,
    SHORTEST_TIME_S,
    Answer,
    WrittenQuestion,
    right_answers,
    written_faults,
)


class QuestionLine(BaseForm):
    """It has the fields of every type, and keeps those of its own."""

    line_key = "stored_id"
    stored_id = IntegerField(validators=[Optional(), NumberRange(1, LARGEST_ID)], widget=HiddenInput())
    text = TextAreaField(lazy_gettext("Question"), filters=[clean, tidy])
    type = SelectField(
        lazy_gettext("Question type"),
        choices=[SelectChoice(key, LazyString(say, name)) for key, name in TYPE_NAMES.items()],
        default="choice",
    )
    answers = FieldList(TextAreaField(filters=[clean, tidy]), min_entries=MOST_ANSWERS, max_entries=MOST_ANSWERS)
    right = SelectMultipleField(choices=[SelectChoice(str(n)) for n in range(MOST_ANSWERS)], validate_choice=False)
    keep_order = BooleanField(lazy_gettext("Do not shuffle the answers, as with “All of the above”"))
    accept = TextAreaField(lazy_gettext("Right answers, one a line"), filters=[clean, tidy])
    reject = TextAreaField(lazy_gettext("Known wrong answers, one a line"), filters=[clean, tidy])
    value = StringField(lazy_gettext("The right number"), filters=[clean])
    comment = TextAreaField(lazy_gettext("Comment"), filters=[clean, tidy])
    time_s = number_field(lazy_gettext("Time, seconds"), SHORTEST_TIME_S, LONGEST_TIME_S, optional=True)
    points = number_field(lazy_gettext("Points"), 0, MOST_POINTS, optional=True)

    @staticmethod
    def data_for(row: Question) -> Json:
        value = row.details.get("value")
        return {
            **row.details,
            "stored_id": row.id,
            "text": row.text,
            "type": row.type,
            "answers": [each["text"] for each in row.answers],
            "right": [str(index) for index, answer in enumerate(row.answers) if answer["correct"]],
            "keep_order": row.keep_order,
            **{key: "\n".join(row.details.get(key, ())) for key in ("accept", "reject")},
            "value": "" if value is None else number_text(value),
        }

    @property
    def is_blank(self) -> bool:
        return not any((self.text.data, *self.answers.data, self.accept.data, self.value.data, self.comment.data))

    def as_question(self) -> WrittenQuestion:
        shared = {name: self[name].data for name in ("type", "time_s", "points")}
        texts = {name: self[name].data or "" for name in ("text", "comment")}
        return WrittenQuestion(**shared, **texts, **self._of_its_type())

    def _of_its_type(self) -> Json:
        if self.type.data == "typed":
            return {"accept": _lines(self.accept.data), "reject": _lines(self.reject.data)}
        if self.type.data == "number":
            return {"value": number_in(self.value.data or "")}
        right = self.right.data or ()
        answers = [
            Answer(text=text, correct=str(index) in right) for index, text in enumerate(self.answers.data) if text
        ]
        return {"answers": answers, "keep_order": self.keep_order.data}

    def right_answer(self) -> str:
        return " / ".join(right_answers(self.as_question().as_item())) if self.type.data in TYPE_NAMES else ""

    def summary(self) -> str:
        answers = [f"✓ {each.text}" if each.correct else each.text for each in self.as_question().answers]
        return f"{self.text.data} {' / '.join(answers) or self.right_answer()}"

    def validate_text(self, _: Field) -> None:
        if self.is_blank or self.type.data not in TYPE_NAMES or self._has_no_number():
            return
        if faults := list(written_faults(self.as_question())):
            raise ValidationError(" ".join(map(say, faults)))

    def validate_value(self, field: Field) -> None:
        if self._has_no_number():
            raise ValidationError(say(not_a_number(field.data)))

    def _has_no_number(self) -> bool:
        return bool(self.type.data == "number" and self.value.data and number_in(self.value.data) is None)


def _lines(text: str | None) -> list[str]:
    return list(dict.fromkeys(filter(None, map(str.strip, (text or "").split("\n")))))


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
