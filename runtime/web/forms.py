"""What the console's and the players' forms share."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from flask import abort, request
from flask_babel import lazy_gettext
from wtforms import FileField, Form, HiddenField, StringField, TextAreaField, ValidationError
from wtforms.meta import DefaultMeta
from wtforms.validators import DataRequired, Length

from runtime.web.form_messages import FormMessages
from runtime.web.language import explain
from scenarios.refusals import Refusal

LINE_LENGTH = 2000


class BaseForm(Form):
    """CSRF is checked for the whole request, so forms carry no field for it."""

    class Meta:
        def get_translations(self, form: Form) -> Any:
            return FormMessages()

        def bind_field(self, form: Form, unbound_field: Any, options: Any) -> Any:
            """Text cannot come as a file, and a line of it has a limit even if its form names none."""
            field: Any = DefaultMeta().bind_field(form, unbound_field, options)
            if field.name in request.files and not isinstance(field, FileField):
                abort(400)
            is_line = isinstance(field, StringField) and not isinstance(field, HiddenField | TextAreaField)
            if is_line and not any(isinstance(check, Length) for check in field.validators):
                field.validators = [*field.validators, Length(max=LINE_LENGTH)]
            return field

    def submitted(self) -> bool:
        return request.method == "POST" and self.validate()

    def show(self, refusal: Refusal) -> None:
        """Puts a refusal beside the field that it names, or else above the form."""
        if (name := refusal.details.get("field")) in self._fields:
            self[name].errors = [*self[name].errors, explain(refusal)]
        else:
            self.form_errors.append(explain(refusal))


def clean(text: str | None) -> str:
    """A filter for text fields."""
    return (text or "").replace("\x00", "").replace("\r\n", "\n").strip()


def required() -> DataRequired:
    return DataRequired(lazy_gettext("This value is required."))


@contextmanager
def as_field_error() -> Iterator[None]:
    """Lets a validator reuse a check that refuses."""
    try:
        yield
    except Refusal as refusal:
        raise ValidationError(explain(refusal)) from None


def local_target(target: str | None) -> str | None:
    """`target`, if a redirect to it stays on this server."""
    is_local = target and target.startswith("/") and not target.startswith("//") and target.isprintable()
    return target if is_local and "\\" not in (target or "") else None
