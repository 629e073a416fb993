"""The audit log: what staff did, stored as catalogue texts so that each reader gets their own language."""

from flask import g, has_request_context

from models import AuditEntry, Game
from runtime.accounts.names import find_account
from runtime.database.transactions import transaction
from scenarios.contract import Json
from scenarios.refusals import Text
from scenarios.state import Actor, Role


def record(at: int, actor: int | None, text: Text, *, game: int | None = None, person: int | None = None) -> None:
    """`%(person)s` in `text` stands for the account `person`, so that names can be erased.

    A command knows only logins, so a value named `person` that is a login is stored as its account.
    """
    with transaction():
        if person is None and (login := _login_in(text)) and (account := find_account(login)):
            person = account.id
        title = Game.select(Game.title).where(Game.id == game).scalar() if game else None
        AuditEntry.create(
            at=at,
            actor=actor,
            person=person,
            game=None if title is None else game,
            game_title=title or "",
            template=text.template,
            details=_details(text, without_person=person is not None),
        )
    if has_request_context():
        g.audited = True


def record_creation(at: int, author: Actor, game: int) -> None:
    """A game that is made outside the console. A player's own game is no staff action."""
    if author.role is not Role.PLAYER:
        record(at, author.account, Text("Created the game"), game=game)


def recorded_in_this_request() -> bool:
    return "audited" in g


def text_of(entry: AuditEntry) -> Text:
    return _text(entry.template, entry.details, entry.person.login if entry.person else "—")


def _login_in(text: Text) -> str | None:
    nested = (_login_in(value) for value in text.values.values() if isinstance(value, Text))
    return str(text.values["person"]) if "person" in text.values else next(filter(None, nested), None)


def _details(text: Text, *, without_person: bool) -> Json:
    return {
        name: {"template": value.template, "details": _details(value, without_person=without_person)}
        if isinstance(value, Text)
        else str(value)
        for name, value in text.values.items()
        if not (without_person and name == "person")
    }


def _text(template: str, details: Json, person: str) -> Text:
    values = {
        name: _text(value["template"], value["details"], person) if isinstance(value, dict) else value
        for name, value in details.items()
    }
    return Text(template, **{"person": person} | values)
