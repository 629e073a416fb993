"""Notices that the machine's clock was set back, and moves every live game back with it, so that time left stays.

A step forward needs nothing of the kind: it looks like an outage, and the heartbeat gives the time back.
"""

import logging
from collections.abc import Callable

from models import db
from runtime.database.options import get_option, set_option
from runtime.database.statements import run_sql
from runtime.database.transactions import transaction
from runtime.engine import journal
from runtime.engine.journal import Change, Record
from runtime.zones import Clock
from scenarios.events import ClockSetBack
from scenarios.lifecycle import OUTAGE_MS
from scenarios.state import LIVE

log = logging.getLogger(__name__)

_IS_LIVE = f"game.status IN ({', '.join(repr(status.value) for status in LIVE)})"
_LAST_ENTRIES = f"""
    SELECT game.id, game.seq, entry.at FROM game
    JOIN journal_entry entry ON entry.game_id = game.id AND entry.seq = game.seq WHERE {_IS_LIVE}
"""


def is_ahead(instant: int, now: int) -> bool:
    """By more than workers' clocks differ."""
    return instant - now > OUTAGE_MS


class ClockWatch:
    def __init__(self, clock: Clock, on_step: Callable[[], None]) -> None:
        self._clock = clock
        self._on_step = on_step
        self._seen_at: int | None = None

    def check(self) -> None:
        """Asked before every command, read and beat, outside any transaction. Only a start or a step costs a query."""
        now, seen_at = self._clock(), self._seen_at
        if is_ahead(_latest_stored() if seen_at is None else seen_at, now):
            self._follow(seen_at or 0)
            self._on_step()
        self._seen_at = now

    def check_idle_game(self, change: Change) -> None:
        """A draft or a finished game follows only when it is changed: a dead battery must not move all history."""
        replica = change.replica
        if replica.game.status not in LIVE and is_ahead(replica.last_at, now := self._clock()):
            by_ms = replica.last_at - now
            change.add(Record(ClockSetBack(by_ms=by_ms), now))
            _set_rows_back(replica.id, by_ms)

    def _follow(self, seen_at: int) -> None:
        """One transaction for all games, after which nothing stored is ahead: a second worker finds nothing to do."""
        with transaction():
            run_sql(f"SELECT id FROM game WHERE {_IS_LIVE} ORDER BY id{db.lock_row}")
            latest, now = _latest_stored(), self._clock()
            by_ms = max(latest, seen_at) - now
            if is_ahead(latest, now):
                for game_id, seq, at in run_sql(_LAST_ENTRIES).fetchall():
                    _append_step(game_id, seq, at, by_ms)
            if is_ahead(beat := get_option("heartbeat", 0), now):
                set_option("heartbeat", beat - by_ms)
            run_sql("UPDATE account SET seen_at = seen_at - ? WHERE seen_at > ?", by_ms, now + OUTAGE_MS)
        log.warning(
            "The machine's clock was set back by %d s. Games keep the time that they had left", round(by_ms / 1000)
        )


def _latest_stored() -> int:
    beat: int = get_option("heartbeat", 0)
    return max([beat, *(at for _, _, at in run_sql(_LAST_ENTRIES).fetchall())])


def _append_step(game_id: int, seq: int, last_at: int, by_ms: int) -> None:
    """As another worker would: the copies in memory catch up. A planned start gets its `due_at` back on waking."""
    journal.append(game_id, seq, [Record(ClockSetBack(by_ms=by_ms), last_at - by_ms)])
    run_sql("UPDATE game SET seq = seq + 1, due_at = due_at - ? WHERE id = ?", by_ms, game_id)
    _set_rows_back(game_id, by_ms)


def _set_rows_back(game_id: int, by_ms: int) -> None:
    times = "finished_at = finished_at - ?, suspended_at = suspended_at - ?"
    run_sql(f"UPDATE game SET {times} WHERE id = ?", by_ms, by_ms, game_id)
    run_sql("UPDATE refused_command SET at = at - ? WHERE game_id = ?", by_ms, game_id)
