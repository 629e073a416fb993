"""The secret in a projector's link. It opens one page, of public data, with no sign-in."""

import secrets

from flask import url_for

from models import Game, Shift
from runtime.database.room import unless_disk_full
from runtime.database.transactions import transaction

# Lower case only, since the link is often typed on the hall's computer. 16 characters are 79 bits.
_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"
_LENGTH = 16


def _new_key() -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(_LENGTH))


def projector_path(row: Game | Shift) -> str:
    """The key is made when it is first needed. With no room on the disk for it, the path is empty."""
    table = type(row)
    if row.projector_key is None:
        with unless_disk_full(), transaction():
            table.update(projector_key=_new_key()).where(table.id == row.id, table.projector_key.is_null()).execute()
    key = table.select(table.projector_key).where(table.id == row.id).scalar()
    return url_for("projector.page", key=key) if key else ""


def shift_room(shift_id: int) -> str:
    """The sockets of a shift's projectors."""
    return f"projector:shift:{shift_id}"


def renew(row: Game | Shift) -> None:
    with transaction():
        row.projector_key = _new_key()
        row.save()


def find(key: str) -> Game | Shift | None:
    if not set(key) <= set(_LETTERS):
        return None
    return Game.get_or_none(Game.projector_key == key) or Shift.get_or_none(Shift.projector_key == key)
