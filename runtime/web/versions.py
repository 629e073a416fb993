"""An edit form carries the version that it saw, so that a save never undoes a colleague's work unnoticed.

A version holds a digest of each part of the form as it was stored. A stale save is refused. The form comes back with
what was typed, and with the colleague's values in the parts that were not touched, so saving again keeps both.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from flask import Response, after_this_request, current_app, request
from itsdangerous import BadData, URLSafeSerializer

from models import Account, LastSave, Table
from runtime.database.transactions import DATABASE_ERRORS, transaction
from runtime.giving_way import giving_way
from runtime.web.form_parts import Part, parts_of
from runtime.web.forms import BaseForm, nothing_submitted
from runtime.web.identity import require_sign_in
from runtime.web.parts import web_parts
from scenarios.refusals import Conflict, Text

Form = TypeVar("Form", bound=BaseForm)

FIELD = "form_version"
MOST_NAMED = 10


def versioned(subject: str, build: Callable[[], Form]) -> Form:
    """`build` makes the form from `submitted_data()` and from what is stored now. `subject` names what it edits."""
    form = build()
    form.version = Version(subject, form, build)
    return form


def subject_of(row: Table) -> str:
    return f"{type(row).__name__}:{row.id}"


def note_save(subject: str) -> None:
    """A versioned form does this itself. Call it where the same thing is changed in another way."""
    last = {"subject": subject, "account": require_sign_in().account, "at": web_parts().clock()}
    with transaction():
        again = {"conflict_target": [LastSave.subject], "preserve": [LastSave.account, LastSave.at]}
        LastSave.insert(last).on_conflict(**again).execute()


class Version:
    def __init__(self, subject: str, form: BaseForm, build: Callable[[], BaseForm]) -> None:
        self._subject, self._form, self._build = subject, form, build
        self._seen: tuple[int, dict[str, str]] | None
        try:
            self._seen = _signer().loads(request.form.get(FIELD, ""))
        except BadData:
            self._seen = None  # a form that is being opened, or a program that sends no version

    @property
    def token(self) -> str:
        """A form that comes back for mending has seen no more than it had."""
        return _signer().dumps(self._seen or _seen_now(self._stored()))

    def require_current(self) -> None:
        if self._seen is None:
            return
        (seen_at, seen), stored, typed = self._seen, self._stored(), parts_of(self._form)
        now, sent = _digests(stored), _digests(typed)
        changed = [name for name in seen | now if now.get(name) not in (seen.get(name), sent.get(name))]
        if not (named := [name for name in changed if not (name in stored and stored[name].is_hidden)]):
            return
        touched = {name for name in changed if sent.get(name) != seen.get(name)}
        named.sort(key=lambda name: name not in touched)  # what saving would overwrite must not be cut off
        problems = [_change(stored.get(name), typed.get(name), name in touched) for name in named[:MOST_NAMED]]
        if len(named) > MOST_NAMED:
            problems.append(Text("Other changes: %(count)s.", count=len(named) - MOST_NAMED))
        for name in changed:
            if name not in touched:
                self._follow(typed.get(name), stored.get(name))
        self._seen = _seen_now(stored)
        raise Conflict("changed_meanwhile", self._who_changed(seen_at), problems=problems)

    def note_when_saved(self) -> None:
        @after_this_request
        def note(response: Response) -> Response:
            if response.location and not self._form.errors:
                with suppress(*DATABASE_ERRORS):  # the save itself is done, and must be reported so
                    note_save(self._subject)
            return response

    def _stored(self) -> dict[str, Part]:
        with nothing_submitted():
            return parts_of(self._build())

    def _follow(self, typed: Part | None, stored: Part | None) -> None:
        if typed and stored:
            typed.take(stored)
        elif typed:
            typed.drop()
        elif stored:
            stored.add_to(self._form)

    def _who_changed(self, since: int) -> Text:
        saved = LastSave.select(LastSave.account).where(LastSave.subject == self._subject, LastSave.at >= since)
        if (editor := Account.get_or_none(Account.id.in_(saved))) is None:
            return Text("Not saved yet: this was changed while you had it open. Check it, and save again.")
        if editor == require_sign_in().account:
            return Text("Not saved yet: you have changed this in another window. Check it, and save again.")
        return Text(
            "Not saved yet: %(login)s changed this while you had it open. Check it, and save again.", login=editor.login
        )


def _change(stored: Part | None, typed: Part | None, touched: bool) -> Text:
    if stored is None:
        assert typed is not None
        return Text("%(field)s: “%(value)s” was removed.", field=typed.label, value=typed.shown)
    values = {"field": stored.label, "value": stored.shown}
    if typed is None and not touched:
        return Text("%(field)s: “%(value)s” was added.", **values)
    if touched:
        return Text("%(field)s: now “%(value)s”. Saving puts yours in its place.", **values)
    return Text("%(field)s: now “%(value)s”. This stays.", **values)


def _digests(parts: dict[str, Part]) -> dict[str, str]:
    return {name: part.digest for name, part in giving_way(parts.items())}


def _seen_now(stored: dict[str, Part]) -> tuple[int, dict[str, str]]:
    return web_parts().clock(), _digests(stored)


def _signer() -> URLSafeSerializer:
    return URLSafeSerializer(current_app.config["SECRET_KEY"], salt=FIELD)
