"""Players' own tables: how many one may keep open, and the end of those that were left."""

from contextlib import suppress

from peewee import ModelSelect

from models import Account, Game, JournalEntry
from runtime.engine.engine import Engine
from scenarios.commands import SetStatus
from scenarios.refusals import Conflict, Refusal, Text
from scenarios.state import LIVE, SERVER, Role, Status

MOST_OPEN = 50
ABANDONED_AFTER_MS = 24 * 3600 * 1000
SWEEP_EVERY_MS = 60_000
CANCELLED_AT_ONCE = 20  # so that a sweep holds up no deadline


def _open_tables() -> "ModelSelect[Game]":
    """An organiser's quiz is no table: it may be announced weeks ahead."""
    games = Game.select(Game.id).join(Account, on=Game.host == Account.id)
    return games.where(Game.kind == "boom", Game.status.in_(LIVE), Account.role != Role.ORGANISER)


def require_room_for(row: Game) -> None:
    if row.host_id and _open_tables().where(Game.host == row.host_id, Game.id != row.id).count() >= MOST_OPEN:
        text = Text("The most open games for one player is %(limit)s. Finish or cancel one first.", limit=MOST_OPEN)
        raise Conflict("too_many_open_games", text)


def cancel_abandoned(engine: Engine) -> None:
    """A running table ends by its own clocks, so these are the ones that wait or are paused."""
    since = engine.clock() - ABANDONED_AFTER_MS
    last_event = (JournalEntry.game == Game.id) & (JournalEntry.seq == Game.seq)
    idle = _open_tables().join_from(Game, JournalEntry, on=last_event).where(JournalEntry.at <= since)
    idle = idle.where(Game.starts_at.is_null() | (Game.starts_at <= since), Game.suspended_at.is_null())
    for row in list(idle.limit(CANCELLED_AT_ONCE)):
        with suppress(Refusal):
            engine.execute(row.id, SERVER, SetStatus(status=Status.CANCELLED))
