"""Writes what is done in the console to the audit log. No field of a form is ever copied into it."""

from typing import Any

from models import Account, DozorPoint, Game, QuestionSet, Shift, Table, Team
from runtime import audit
from runtime.accounts.names import find_account
from runtime.services import services
from runtime.web.identity import require_sign_in
from scenarios.refusals import Text
from scenarios.state import Role

ROLE_NAMES = {Role.PLAYER: Text("Player"), Role.MODERATOR: Text("Moderator"), Role.ORGANISER: Text("Organiser")}


def note(text: Text, *, game: int | None = None, person: int | None = None) -> None:
    """Records an action of whoever sent this request."""
    audit.record(services().clock(), require_sign_in().account.id, text, game=game, person=person)


def note_save(row: Table, form: Any, *, created: bool) -> None:
    """For a list of records that has not written a line of its own."""
    if audit.recorded_in_this_request():
        return
    if isinstance(row, Account):
        # The accounts service has saved it, so `row` is out of date.
        row = find_account(form.login.data if created else row.login) or row
        if not created and form.data.get("password"):
            note(Text("Set a new password for %(person)s"), person=row.id)
    thing = _name(row)
    _note_about(row, Text("Created: %(thing)s", thing=thing) if created else Text("Changed: %(thing)s", thing=thing))


def note_removal(row: Table) -> None:
    if not audit.recorded_in_this_request():
        _note_about(row, Text("Deleted: %(thing)s", thing=_name(row)))


def _note_about(row: Table, text: Text) -> None:
    game = row.id if isinstance(row, Game) else getattr(row, "game_id", None)
    note(text, game=game, person=row.id if isinstance(row, Account) else None)


def _name(row: Table) -> Text:
    match row:
        case Account():
            role = Text("Blocked") if row.blocked else ROLE_NAMES[Role(row.role)]
            return Text("account %(person)s (%(role)s)", role=role)
        case Game():
            return Text("game “%(name)s”", name=row.title)
        case DozorPoint():
            return Text("point “%(name)s”", name=row.title)
        case QuestionSet():
            return Text("question set “%(name)s”", name=row.title)
        case Team():
            return Text("team “%(name)s”", name=row.name)
        case Shift():
            return Text("shift “%(name)s”", name=row.name)
    return Text("record %(number)s", number=row.id)
