"""The parts of a form that two people can change apart from each other: its fields, and the lines of its lists."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from flask_babel import gettext
from wtforms import BooleanField, FieldList, FormField, HiddenField
from wtforms.fields.choices import SelectFieldBase
from wtforms.widgets import HiddenInput

from scenarios.plans import digest_of

DIGEST_LENGTH = 8
LONGEST_SHOWN = 200


@dataclass(frozen=True)
class Part:
    field: Any
    within: Any = None  # the list, for one of its lines

    @property
    def digest(self) -> str:
        return digest_of([json.dumps(_plain(self.field.data), sort_keys=True)])[:DIGEST_LENGTH]

    @property
    def label(self) -> str:
        return str((self.field if self.within is None else self.within).label.text)

    @property
    def is_hidden(self) -> bool:
        return _is_hidden(self.field)

    @property
    def shown(self) -> str:
        """Its value, as a person would read it off the form."""
        text = _shown(self.field) or "—"
        return text if len(text) <= LONGEST_SHOWN else f"{text[:LONGEST_SHOWN]}…"

    def take(self, other: "Part") -> None:
        _forget_typing(self.field)
        self.field.process(None, other.field.data)

    def drop(self) -> None:
        if self.within is not None:
            self.within.entries.remove(self.field)


def parts_of(form: Any) -> dict[str, Part]:
    """A list is one part, unless its lines' form names the field that tells them apart in `line_key`."""
    return dict(_parts(form))


def _parts(form: Any) -> Iterator[tuple[str, Part]]:
    for field in form:
        if field.short_name in getattr(form, "unversioned", ()):
            continue
        if isinstance(field, FormField):
            yield from _parts(field.form)
        elif key := _line_key(field):
            yield from ((f"{field.name}:{line[key].data}", Part(line, field)) for line in field if line[key].data)
        else:
            yield field.name, Part(field)


def add_line(form: Any, line: Part) -> None:
    """Gives `form` a line of another form of its kind."""
    form[line.within.short_name].append_entry(line.field.data)


def _line_key(field: Any) -> str | None:
    line_form = field.unbound_field.args[0] if isinstance(field, FieldList) and field.unbound_field.args else None
    return getattr(line_form, "line_key", None)


def _plain(data: Any) -> Any:
    """The same for a value that was stored and for that value sent back untouched."""
    if isinstance(data, dict):
        return {name: _plain(value) for name, value in data.items()}
    if isinstance(data, list):
        return [_plain(value) for value in data]
    return "" if data is None or data is False else str(data).replace("\r\n", "\n").strip()


def _is_hidden(field: Any) -> bool:
    return isinstance(field, HiddenField) or isinstance(field.widget, HiddenInput)


def _shown(field: Any) -> str:
    if isinstance(field, FieldList):
        return "; ".join(filter(None, map(_shown, field)))
    if isinstance(field, FormField):
        return ", ".join(filter(None, (_shown_in_line(each) for each in field if not _is_hidden(each))))
    if isinstance(field, BooleanField):
        return str(gettext("ticked") if field.data else gettext("not ticked"))
    if isinstance(field, SelectFieldBase):
        return ", ".join(str(choice.label.text) for choice in field if choice.checked)
    if field.data in (None, ""):
        return ""
    if hasattr(field, "_value"):  # WTForms' widgets ask for a field's text by this name
        return str(field._value())
    return str(gettext("another file"))


def _shown_in_line(field: Any) -> str:
    if isinstance(field, BooleanField):
        return str(field.label.text) if field.data else ""
    return _shown(field)


def _forget_typing(field: Any) -> None:
    field.raw_data = None
    for inner in field if isinstance(field, FieldList | FormField) else ():
        _forget_typing(inner)
