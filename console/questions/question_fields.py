"""The fields of a question of any type. The macro `answer_fields` draws those of its answer."""

from flask_babel import LazyString, lazy_gettext
from wtforms import (
    Field,
    FieldList,
    SelectChoice,
    SelectField,
    SelectMultipleField,
    StringField,
    TextAreaField,
    ValidationError,
)

from console.fields import number_field
from console.importing.text import number_text, tidy
from console.questions.numbers import not_a_number, number_in
from console.questions.type_names import TYPE_NAMES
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
)


class QuestionFields(BaseForm):
    """It has the fields of every type, and keeps those of its own."""

    text = TextAreaField(lazy_gettext("Question"), filters=[clean, tidy])
    type = SelectField(
        lazy_gettext("Question type"),
        choices=[SelectChoice(key, LazyString(say, name)) for key, name in TYPE_NAMES.items()],
        default="choice",
    )
    answers = FieldList(TextAreaField(filters=[clean, tidy]), min_entries=MOST_ANSWERS, max_entries=MOST_ANSWERS)
    right = SelectMultipleField(choices=[SelectChoice(str(n)) for n in range(MOST_ANSWERS)], validate_choice=False)
    accept = TextAreaField(lazy_gettext("Right answers, one a line"), filters=[clean, tidy])
    reject = TextAreaField(lazy_gettext("Known wrong answers, one a line"), filters=[clean, tidy])
    value = StringField(lazy_gettext("The right number"), filters=[clean])
    comment = TextAreaField(lazy_gettext("Comment"), filters=[clean, tidy])
    time_s = number_field(lazy_gettext("Time, seconds"), SHORTEST_TIME_S, LONGEST_TIME_S, optional=True)
    points = number_field(lazy_gettext("Points"), 0, MOST_POINTS, optional=True)

    @staticmethod
    def data_of(question: WrittenQuestion) -> Json:
        return question.model_dump() | {
            "answers": [answer.text for answer in question.answers],
            "right": [str(index) for index, answer in enumerate(question.answers) if answer.correct],
            "accept": "\n".join(question.accept),
            "reject": "\n".join(question.reject),
            "value": "" if question.value is None else number_text(question.value),
        }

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
        return {"answers": answers, "keep_order": self.data.get("keep_order", False)}

    def validate_value(self, field: Field) -> None:
        if self.has_no_number():
            raise ValidationError(say(not_a_number(field.data)))

    def has_no_number(self) -> bool:
        return bool(self.type.data == "number" and self.value.data and number_in(self.value.data) is None)


def _lines(text: str | None) -> list[str]:
    return list(dict.fromkeys(filter(None, map(str.strip, (text or "").split("\n")))))
