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
    SelectChoice,
    SelectField,
    ValidationError,
)
from wtforms.validators import NumberRange, Optional, Regexp
from wtforms.widgets import HiddenInput

from console.fields import name_field
from console.questions.question_fields import QuestionFields
from console.questions.type_names import TYPE_NAMES
from models import Question
from runtime.database.transactions import LARGEST_ID
from runtime.i18n import LANGUAGES
from runtime.web.forms import BaseForm, clean
from runtime.web.language import say
from scenarios.contract import Json
from scenarios.questions import (
    WrittenQuestion,
    right_answers,
    written_faults,
)


class QuestionLine(QuestionFields):
    line_key = "stored_id"
    stored_id = IntegerField(validators=[Optional(), NumberRange(1, LARGEST_ID)], widget=HiddenInput())
    keep_order = BooleanField(lazy_gettext("Do not shuffle the answers, as with “All of the above”"))

    @classmethod
    def data_for(cls, row: Question) -> Json:
        columns = {"text": row.text, "type": row.type, "answers": row.answers, "keep_order": row.keep_order}
        return cls.data_of(WrittenQuestion(**row.details, **columns)) | {"stored_id": row.id}

    @property
    def is_blank(self) -> bool:
        return not any((self.text.data, *self.answers.data, self.accept.data, self.value.data, self.comment.data))

    def right_answer(self) -> str:
        return " / ".join(right_answers(self.as_question().as_item())) if self.type.data in TYPE_NAMES else ""

    def summary(self) -> str:
        answers = [f"✓ {each.text}" if each.correct else each.text for each in self.as_question().answers]
        return f"{self.text.data} {' / '.join(answers) or self.right_answer()}"

    def validate_text(self, _: Field) -> None:
        if self.is_blank or self.type.data not in TYPE_NAMES or self.has_no_number():
            return
        if faults := list(written_faults(self.as_question())):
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
