"""Notices that the server was away (a crash, a power cut, a closed lid) before any deadline can fire."""

import threading
from collections.abc import Callable

from models import Game
from runtime.database import get_option, set_option
from runtime.zones import Clock
from scenarios.lifecycle import OUTAGE_MS

BEAT_MS = 1_000


class Heartbeat:
    def __init__(self, clock: Clock, return_time: Callable[[int, int], None]) -> None:
        self._clock = clock
        self._return_time = return_time
        self._last_beat = 0
        self._recovering = threading.RLock()

    def check(self) -> None:
        """Runs before every command and read: after a sleep, a phone may get in ahead of the scheduler."""
        if self._clock() - self._last_beat > OUTAGE_MS:
            with self._recovering:
                if self._clock() - self._last_beat > OUTAGE_MS:
                    self._recover()

    def beat(self) -> None:
        self.check()
        if self._clock() - self._last_beat >= BEAT_MS or self._clock() < self._last_beat:
            self._write()

    def _recover(self) -> None:
        since = max(self._last_beat, get_option("heartbeat", 0))
        if self._clock() - since > OUTAGE_MS:
            for row in list(Game.select(Game.id).where(Game.due_at.is_null(False))):
                self._return_time(row.id, since)
        self._write()

    def _write(self) -> None:
        now = self._clock()
        # An idle server leaves the disk alone.
        if Game.select().where(Game.due_at.is_null(False)).exists():
            set_option("heartbeat", now)
        self._last_beat = now
