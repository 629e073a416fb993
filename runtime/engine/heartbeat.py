"""Notices that the server was away (a crash, a power cut, a closed lid) before any deadline can fire."""

from collections.abc import Callable

from models import Game
from runtime.database.options import get_option, set_option
from runtime.database.room import require_writable
from runtime.database.transactions import transaction
from runtime.zones import Clock
from scenarios.lifecycle import OUTAGE_MS

BEAT_MS = 1_000


class Heartbeat:
    """Workers share one beat, so there is a gap only when all of them were away."""

    def __init__(self, clock: Clock, wake: Callable[[int], None]) -> None:
        self._clock = clock
        self._wake = wake
        self._last_beat = 0
        self._longest_silence_ms = BEAT_MS  # until its first beat, a process has just started

    def forget(self) -> None:
        """After a step of the clock, only the stored beat is to be trusted."""
        self._last_beat = 0

    def gap_began(self) -> int | None:
        """Asked on every command and read: after a sleep, a phone may get in ahead of the scheduler.

        A running server may only be busy, so its gap must be long. After a start, any missed beat is one.
        """
        if self._clock() - self._last_beat > self._longest_silence_ms:
            self._last_beat = max(self._last_beat, get_option("heartbeat", 0))
            if self._clock() - self._last_beat > self._longest_silence_ms:
                return self._last_beat
        return None

    def beat(self) -> None:
        """A gap ends only when every game with a clock has been woken, and so has got its time back."""
        if 0 <= self._clock() - self._last_beat < BEAT_MS:
            self._longest_silence_ms = OUTAGE_MS
            return
        require_writable()  # a beat may fit where a move does not, and the games must stand still
        with_clocks = Game.select(Game.id).where(Game.due_at.is_null(False))
        if self.gap_began() is not None:
            for row in list(with_clocks.clone()):
                self._wake(row.id)
        # An idle server leaves the disk alone.
        if with_clocks.exists():
            with transaction():  # the clock may be set back while this waits for its turn
                set_option("heartbeat", self._clock())
        self._last_beat, self._longest_silence_ms = self._clock(), OUTAGE_MS
