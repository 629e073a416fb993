"""The lines of the editor's lists: a station, an act, and a team's name."""

from collections.abc import Iterable
from typing import Any

from flask_babel import gettext, lazy_gettext
from wtforms import Field, IntegerField, SelectField, StringField, ValidationError
from wtforms.validators import Length, Optional
from wtforms.widgets import HiddenInput, TextInput

from console.fields import name_field, text_field
from runtime.kinds.judged.file import StationFile
from runtime.validation import parse
from runtime.web.forms import BaseForm, clean
from runtime.web.language import explain
from scenarios.commands import NAME_LENGTH
from scenarios.judged.contest import TASK_LENGTH
from scenarios.judged.values import hundredths, number
from scenarios.refusals import Refusal

LONGEST_AMOUNT = 40


class AmountField(Field):
    """Takes a number as a mark is typed. Left empty, it holds its default."""

    widget = TextInput()

    def __init__(self, label: str, **options: Any) -> None:
        super().__init__(label, render_kw={"inputmode": "decimal", "autocomplete": "off"}, **options)

    def _value(self) -> str:
        """WTForms' widgets ask for the text by this name, as its manual on custom fields says."""
        return str(self.raw_data[0]) if self.raw_data else "" if self.data is None else str(self.data)

    def process_formdata(self, valuelist: list[Any]) -> None:
        typed = clean("".join(valuelist[:1]))[:LONGEST_AMOUNT]
        try:
            self.data = number(hundredths(typed, "time" if ":" in typed else "points")) if typed else self.default
        except Refusal as refusal:
            raise ValueError(explain(refusal)) from None


class Line(BaseForm):
    """One that was added and left empty is passed over."""

    id = IntegerField(validators=[Optional()], widget=HiddenInput())  # which stored thing it is
    title = name_field(lazy_gettext("Title"))

    @property
    def is_blank(self) -> bool:
        return not (self.id.data or self.title.data)

    def validate(self, extra_validators: Any = None) -> bool:
        return self.is_blank or super().validate(extra_validators)


class StationLine(Line):
    min = AmountField(lazy_gettext("Lowest mark"), default=0)
    max = AmountField(lazy_gettext("Highest mark"))
    weight = AmountField(
        lazy_gettext("Weight"), default=1, description=lazy_gettext("2 doubles its marks, and 0 leaves them out.")
    )
    task = text_field(lazy_gettext("Task"), TASK_LENGTH, description=lazy_gettext("Only its judges and staff see it."))
    judge = StringField(lazy_gettext("Judge"), [Length(max=NAME_LENGTH)], [clean])
    line_key = "id"

    @property
    def is_blank(self) -> bool:
        return super().is_blank and not (self.task.data or self.judge.data)

    def validate(self, extra_validators: Any = None) -> bool:
        if super().validate(extra_validators) and not self.is_blank:
            try:
                self.station()
            except Refusal as refusal:
                self[refusal.details.get("field", "title")].errors = [explain(refusal)]
        return not self.errors

    def station(self) -> StationFile:
        return parse(StationFile, {name: self[name].data for name in StationFile.model_fields})


class ActLine(Line):
    team = SelectField(lazy_gettext("Team"), coerce=lambda value: int(value) if value else None)


class NameLine(Line):
    line_key = "id"


def filled(lines: Iterable[Any]) -> list[Any]:
    return [line.form for line in lines if not line.form.is_blank]


def refuse_repeats(lines: Iterable[Any], taken: Iterable[str] = ()) -> None:
    """A validator's part: marks each line whose title stands above it, or is `taken`."""
    seen, has_repeats = {title.casefold() for title in taken}, False
    for line in filled(lines):
        if line.title.data and line.title.data.casefold() in seen:
            line.title.errors = [gettext("“%(title)s” is here twice. Tell the two apart.", title=line.title.data)]
            has_repeats = True
        seen.add(line.title.data.casefold())
    if has_repeats:
        raise ValidationError("")  # the lines say it
