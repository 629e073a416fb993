"""Shares the event loop between the games and long work, which has it for a slice at a time."""

from time import perf_counter

import eventlet
from eventlet import getcurrent, hubs, patcher
from eventlet.semaphore import Semaphore

from models import db
from runtime.server import garbage

FIRST_SLICE_S = 0.002  # an ordinary request ends within it
SLICE_S = 0.001
# A command is read, queued, committed and sent in separate turns of the loop. An idle turn takes microseconds.
TURNS_BETWEEN_SLICES = 6
# A loop that the games keep busy must not starve a page: after a long pause it gets a longer slice.
LONGEST_PAUSE_S = 0.02
SLICE_PER_PAUSE = 0.1
LONGEST_SLICE_S = 0.02
LONGEST_WAIT_IN_LINE_S = 0.1

_thread_id = patcher.original("_thread").get_ident


class LoopSharing:
    def __init__(self) -> None:
        self._thread = _thread_id()
        self._line = Semaphore()  # however many pause, the games wait for one slice
        self._holder: object = None
        self._due_at = 0.0

    def pause_if_due(self) -> None:
        if getcurrent() is not self._holder:
            if _thread_id() == self._thread:
                self._begin_slice(FIRST_SLICE_S)
        elif perf_counter() >= self._due_at and not db.in_transaction():
            self._pause()

    def _begin_slice(self, seconds: float) -> None:
        """It is timed from the first question, which spares every switch of green threads a hook."""
        if self._holder is None:
            hubs.get_hub().schedule_call_global(0, self.end_slice)
        self._holder, self._due_at = getcurrent(), perf_counter() + seconds

    def end_slice(self) -> None:
        """The loop has turned, so whoever had it has waited for something."""
        self._holder = None

    def _pause(self) -> None:
        db.step_aside()
        garbage.collect_portion()
        slice_s = LONGEST_SLICE_S
        # Not `acquire(timeout=…)`, which goes ahead of those who wait.
        with eventlet.Timeout(LONGEST_WAIT_IN_LINE_S, False), self._line:
            slice_s = min(max(SLICE_S, _let_the_loop_turn() * SLICE_PER_PAUSE), LONGEST_SLICE_S)
        self._begin_slice(slice_s)


def _let_the_loop_turn() -> float:
    """Returns how long it took."""
    began = perf_counter()
    for _ in range(TURNS_BETWEEN_SLICES):
        eventlet.sleep(0)
        if perf_counter() - began > LONGEST_PAUSE_S:
            break
    return perf_counter() - began
