"""The parts of a form that two people can change apart from each other: its fields, and the lines of its lists."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from flask_babel import gettext
from wtforms import BooleanField, FieldList, FormField, HiddenField, SelectMultipleField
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
    def value(self) -> object:
        return self.field.data

    @property
    def digest(self) -> str:
        return digest_of([json.dumps(_plain(self.value), sort_keys=True)])[:DIGEST_LENGTH]

    @property
    def label(self) -> str:
        return str((self.field if self.within is None else self.within).label.text)

    @property
    def is_hidden(self) -> bool:
        return _is_hidden(self.field)

    @property
    def shown(self) -> str:
        """Its value, as a person would read it off the form. A line's form may word that in a `summary()`."""
        text = _shown(self.field) or "—"
        return text if len(text) <= LONGEST_SHOWN else f"{text[:LONGEST_SHOWN]}…"

    def take(self, other: "Part") -> None:
        _forget_typing(self.field)
        self.field.process(None, other.field.data)

    def drop(self) -> None:
        if self.within is not None:
            self.within.entries.remove(self.field)

    def add_to(self, form: Any) -> None:
        """`form` is another of the same kind, which lacks this part."""
        if self.within is not None:
            _field_named(form, self.within.name).append_entry(self.value)


@dataclass(frozen=True)
class Tick(Part):
    """A ticked option of a field that takes several."""

    option: object = None

    @property
    def value(self) -> object:
        return self.option

    @property
    def shown(self) -> str:
        return next((str(each.label.text) for each in self.field if str(each.data) == str(self.option)), "—")

    def drop(self) -> None:
        self.field.data.remove(self.option)

    def add_to(self, form: Any) -> None:
        _field_named(form, self.field.name).data.append(self.option)


def parts_of(form: Any) -> dict[str, Part]:
    """A list is one part, unless its lines' form names the field that tells them apart in `line_key`."""
    parts: dict[str, Part] = {}
    for field in _versioned_fields(form):
        if key := _line_key(field):
            parts |= {f"{field.name}:{line[key].data}": Part(line, field) for line in field if line[key].data}
        elif isinstance(field, SelectMultipleField):
            parts |= {f"{field.name}:{option}": Tick(field, option=option) for option in field.data or ()}
        else:
            parts[field.name] = Part(field)
    return parts


def _versioned_fields(form: Any) -> Iterator[Any]:
    for field in form:
        if field.short_name not in getattr(form, "unversioned", ()):
            yield from _versioned_fields(field.form) if isinstance(field, FormField) else [field]


def _field_named(form: Any, name: str) -> Any:
    return next(field for field in _versioned_fields(form) if field.name == name)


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
    if isinstance(field, FormField) and hasattr(field.form, "summary"):
        return str(field.form.summary())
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
