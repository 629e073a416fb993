"""Finding a shift, and telling whether it is still on."""

from peewee import ModelSelect, fn

from models import Account, Game, RosterEntry, Shift, Team, Token
from runtime.database.transactions import LARGEST_ID
from scenarios.refusals import Conflict, Invalid, NotFound, Text
from scenarios.state import Status

HOUR_MS = 3_600_000
CARDS_OUTLAST_MS = 12 * HOUR_MS  # past the last day's midnight, since its evening game may well run late
QUIET_MS = 72 * HOUR_MS
CARDS_TRIED = 2  # an organiser tries a card or two before the children come


def has_ended(shift: Shift, now: int) -> bool:
    return shift.ends_at is not None and shift.ends_at <= now


def open_shifts(now: int) -> "ModelSelect[Shift]":
    """Newest first."""
    return Shift.select().where(Shift.ends_at.is_null() | (Shift.ends_at > now)).order_by(Shift.id.desc())


def newest_open_shift(now: int) -> Shift | None:
    shift: Shift | None = open_shifts(now).first()
    return shift


def current_shift(now: int) -> Shift | None:
    """The one that is on now. The next one is usually prepared while this one still runs."""
    shifts = list(open_shifts(now))[::-1]
    for number, shift in enumerate(shifts, start=1):
        if not (later := shifts[number:]) or not _has_given_way(shift, later, now):
            return shift
    return None


def _has_given_way(shift: Shift, later: list[Shift], now: int) -> bool:
    if (end := shift.ends_at) is not None:
        return now >= end - CARDS_OUTLAST_MS or any(each.ends_at and each.ends_at < end for each in later)
    # With no last day, it may be over without anybody having ended it.
    is_empty = not any(table.select().where(table.shift == shift).exists() for table in (RosterEntry, Team, Game))
    return is_empty or _last_sign_of_life(shift) < now - QUIET_MS or any(map(_has_begun, later))


def _last_sign_of_life(shift: Shift) -> int:
    games = Game.select(fn.MAX(fn.COALESCE(Game.finished_at, Game.created_at))).where(Game.shift == shift)
    contacts = Account.select(fn.MAX(Account.seen_at)).join(RosterEntry).where(RosterEntry.shift == shift)
    return int(max(shift.created_at, games.scalar() or 0, contacts.scalar() or 0))


def _has_begun(shift: Shift) -> bool:
    cards = Token.select(Token.card).join(RosterEntry).where(RosterEntry.shift == shift).distinct()
    played = Game.select().where(Game.shift == shift, Game.status.in_([Status.ACTIVE, Status.FINISHED]))
    return bool(cards.count() > CARDS_TRIED or played.exists())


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
