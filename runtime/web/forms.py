"""What the console's and the players' forms share."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, ClassVar, Protocol

from flask import abort, g, request
from flask_babel import lazy_gettext
from werkzeug.datastructures import CombinedMultiDict
from wtforms import FileField, Form, HiddenField, StringField, TextAreaField, ValidationError
from wtforms.meta import DefaultMeta
from wtforms.validators import DataRequired, Length

from runtime.giving_way import give_way
from runtime.web.form_messages import FormMessages
from runtime.web.language import explain, say
from scenarios.legible import legible
from scenarios.refusals import Refusal

LINE_LENGTH = 2000


class SeenVersion(Protocol):
    """What `runtime.web.versions.versioned` gives a form."""

    def require_current(self) -> None: ...

    def note_when_saved(self) -> None: ...


class BaseForm(Form):
    """CSRF is checked for the whole request, so forms carry no field for it."""

    version: SeenVersion | None = None
    unversioned: ClassVar[tuple[str, ...]] = ()  # fields whose saving keeps a colleague's changes by itself
    line_key: ClassVar[str | None] = None  # in a line of a list: the field that says which stored thing it is
    changes: Sequence[str] = ()  # what a colleague has changed meanwhile

    class Meta:
        def get_translations(self, form: Form) -> Any:
            return FormMessages()

        def bind_field(self, form: Form, unbound_field: Any, options: Any) -> Any:
            """Text cannot come as a file, and a line of it has a limit even if its form names none."""
            give_way()  # a list of lines may have thousands of fields
            field: Any = DefaultMeta().bind_field(form, unbound_field, options)
            if field.name in request.files and not isinstance(field, FileField):
                abort(400)
            is_line = isinstance(field, StringField) and not isinstance(field, HiddenField | TextAreaField)
            if is_line and not any(isinstance(check, Length) for check in field.validators):
                field.validators = [*field.validators, Length(max=LINE_LENGTH)]
            return field

    def submitted(self) -> bool:
        """Whether it was sent, is valid, and is not stale."""
        if request.method != "POST":
            return False
        if not self.validate():
            g.form_refused = True
            return False
        if self.version:
            try:
                self.version.require_current()
            except Refusal as refusal:
                self.show(refusal)
                return False
            self.version.note_when_saved()
        return True

    def show(self, refusal: Refusal) -> None:
        """Puts a refusal beside the field that it names, or else above the form."""
        g.form_refused = True
        if refusal.code == "changed_meanwhile":
            self.form_errors.append(say(refusal.text))
            self.changes = [say(change) for change in refusal.problems]
        elif (name := refusal.details.get("field")) in self._fields:
            self[name].errors = [*self[name].errors, explain(refusal)]
        else:
            self.form_errors.append(explain(refusal))


def submitted_data() -> Any:
    is_sent = request.method == "POST" and not g.get("nothing_submitted")
    return CombinedMultiDict([request.form, request.files]) if is_sent else None


@contextmanager
def nothing_submitted() -> Iterator[None]:
    """A form that is built inside shows what is stored, as if it were being opened."""
    before, g.nothing_submitted = g.get("nothing_submitted"), True
    try:
        yield
    finally:
        g.nothing_submitted = before


def clean(text: str | None) -> str:
    """A filter for text fields."""
    return legible((text or "").replace("\x00", "").replace("\r\n", "\n"))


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
