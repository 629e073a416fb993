"""What the console's and the players' forms share."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from flask import request
from flask_babel import lazy_gettext
from wtforms import Form, ValidationError
from wtforms.i18n import get_translations
from wtforms.validators import DataRequired

from runtime.web.language import explain, language
from scenarios.refusals import Refusal


@cache
def _wtforms_messages(code: str) -> Any:
    return get_translations([code])


class BaseForm(Form):
    """CSRF is checked for the whole request, so forms carry no field for it."""

    class Meta:
        def get_translations(self, form: Form) -> Any:
            return _wtforms_messages(language())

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
