"""The audit log: what staff did, as keys and values, so that it reads in today's words and in any language."""

from collections.abc import Callable, Iterator

from flask import g, has_request_context

from models import AuditEntry, Game
from runtime.accounts.names import find_account
from runtime.database.transactions import transaction
from scenarios.contract import Json
from scenarios.refusals import Text
from scenarios.state import Actor, Role
from scenarios.wording import PHRASES, Action, KeyedText, Phrase

PERSON = "person"

GAME_CREATED = Action("game.created", "Created the game")
GAME_COPIED = Action("game.copied", "Copied the game from “%(title)s”")
A_GAME = Phrase("record.game", "game “%(name)s”")


def record(at: int, actor: int | None, text: Text, *, game: int | None = None, person: int | None = None) -> None:
    """`text` comes from an `Action`. A plain Text has no key, so it will always read as it does now.

    `%(person)s` stands for the account `person`, so that names can be erased. A command knows only logins, so a value
    named `person` that is a login is stored as its account.
    """
    parts = list(parts_of(text))
    login = next((str(part.values[PERSON]) for part in parts if PERSON in part.values), None)
    action = next((part for part in parts if isinstance(part, KeyedText) and isinstance(part.phrase, Action)), text)
    with transaction():
        if person is None and login and (account := find_account(login)):
            person = account.id
        title = Game.select(Game.title).where(Game.id == game).scalar() if game else None
        AuditEntry.create(
            at=at,
            actor=actor,
            person=person,
            game=None if title is None else game,
            game_title=title or "",
            key=_key(action),
            wording=_key(text),
            template=text.template,
            details=_details(text, without_person=person is not None),
        )
    if has_request_context():
        g.audited = True


def record_creation(at: int, author: Actor, game: int) -> None:
    """A game that is made outside the console. A player's own game is no staff action."""
    if author.role is not Role.PLAYER:
        record(at, author.account, GAME_CREATED(), game=game)


def recorded_in_this_request() -> bool:
    return "audited" in g


def text_of(entry: AuditEntry) -> Text:
    return _text(entry.wording, entry.template, entry.details, entry.person.login if entry.person else "—")


def with_values_changed(details: Json, change: Callable[[str, str], object]) -> Json:
    """An entry's `details`, with each value at any depth put through `change(name, value)`."""
    return {
        name: value | {"details": with_values_changed(value["details"], change)}
        if isinstance(value, dict)
        else change(name, value)
        for name, value in details.items()
    }


def parts_of(text: Text) -> Iterator[Text]:
    """The text, and those inside it."""
    yield text
    for value in text.values.values():
        if isinstance(value, Text):
            yield from parts_of(value)


def _key(text: Text) -> str | None:
    return text.phrase.key if isinstance(text, KeyedText) else None


def _details(text: Text, *, without_person: bool) -> Json:
    def stored(value: object) -> Json | str:
        if not isinstance(value, Text):
            return str(value)
        details = _details(value, without_person=without_person)
        return {"wording": _key(value), "template": value.template, "details": details}

    return {name: stored(value) for name, value in text.values.items() if not (without_person and name == PERSON)}


def _text(wording: str | None, template: str, details: Json, person: str) -> Text:
    """The stored sentence serves where no key is known, as after a game was taken out of the server."""
    values = {PERSON: person} | {
        name: _text(value.get("wording"), value["template"], value["details"], person)
        if isinstance(value, dict)
        else value
        for name, value in details.items()
    }
    return PHRASES[wording](**values) if wording in PHRASES else Text(template, **values)
