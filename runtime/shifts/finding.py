"""Finding a shift, and telling whether it is still on."""

from peewee import ModelSelect

from models import Shift
from runtime.database.transactions import LARGEST_ID
from scenarios.refusals import Conflict, Invalid, NotFound, Text


def has_ended(shift: Shift, now: int) -> bool:
    return shift.ends_at is not None and shift.ends_at <= now


def open_shifts(now: int) -> "ModelSelect[Shift]":
    """Newest first."""
    return Shift.select().where(Shift.ends_at.is_null() | (Shift.ends_at > now)).order_by(Shift.id.desc())


def current_shift(now: int) -> Shift | None:
    shift: Shift | None = open_shifts(now).first()
    return shift


def find_shift(shift_id: int) -> Shift:
    shift = Shift.get_or_none(Shift.id == shift_id) if 0 < shift_id <= LARGEST_ID else None
    if shift is None:
        raise NotFound("shift_not_found", Text("There is no such shift."))
    return shift


def require_open(shift: Shift, now: int) -> None:
    if has_ended(shift, now):
        raise Conflict("shift_over", Text("The shift “%(shift)s” is over.", shift=shift.name))


def no_roster() -> Invalid:
    return Invalid("no_shift", Text("A game can be limited to a roster only if it is in a shift."), field="roster_only")


def next_name() -> Text:
    return Text("Shift %(number)s", number=Shift.select().count() + 1)
