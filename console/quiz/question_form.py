"""A question's form in a hall quiz, with each fault beside the field that it is in."""

from flask_babel import gettext, lazy_gettext
from wtforms import Field, SelectField, ValidationError

from console.fields import MediaField, VideoField
from console.questions.question_fields import QuestionFields
from console.questions.type_names import TYPE_NAMES
from runtime.web.language import say
from scenarios.questions import WrittenQuestion, written_faults

_FAULTLESS = WrittenQuestion(type="number", text="?", value=0)


class QuestionForm(QuestionFields):
    round_id = SelectField(lazy_gettext("Its round"), coerce=int)
    image = MediaField(lazy_gettext("Picture"))
    sound = MediaField(lazy_gettext("Sound"), sound=True)
    video = VideoField(lazy_gettext("Video"))
    comment_image = MediaField(lazy_gettext("Picture for the answer"))

    def validate_text(self, _: Field) -> None:
        self._check("text")

    def validate_comment(self, _: Field) -> None:
        self._check("comment")

    def validate_right(self, field: Field) -> None:
        if self.type.data in ("choice", "several"):
            if any(str(index) in (field.data or ()) and not text for index, text in enumerate(self.answers.data)):
                raise ValidationError(gettext("An empty answer is marked as right."))
            self._check("type", "answers", "value")

    def validate_accept(self, _: Field) -> None:
        if self.type.data == "typed":
            self._check("type", "accept", "reject", "value")

    def validate_value(self, field: Field) -> None:
        super().validate_value(field)
        if self.type.data == "number":
            self._check("value")

    def _check(self, *parts: str) -> None:
        """The faults of a question that has these parts as typed, and is sound in all else."""
        if self.type.data not in TYPE_NAMES:
            return
        typed = self.as_question()
        question = _FAULTLESS.model_copy(update={part: getattr(typed, part) for part in parts})
        if faults := list(written_faults(question)):
            raise ValidationError(" ".join(map(say, faults)))
