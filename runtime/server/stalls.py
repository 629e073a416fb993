"""Logs each time that the event loop is held for long, with what was running.

A green thread beats on the loop. A real thread looks at the loop's stack only while a beat is late, so a command pays
nothing for this.
"""

import logging
import sys
from collections import Counter
from pathlib import Path
from types import FrameType
from typing import NamedTuple

import eventlet
from eventlet import patcher
from flask import Flask

from runtime.engine.scheduler import Scheduler

threading = patcher.original("threading")
time = patcher.original("time")

log = logging.getLogger(__name__)

BEAT_S = 0.05
STALL_S = 0.25
HANG_S = 10  # told at once, since it may never end
LINES_APART_S = 10
OUTER_FRAMES, INNER_FRAMES = 4, 8

ROOT = Path(__file__).parents[2]
OURS = tuple(str(ROOT / name) for name in ("console", "player", "runtime", "scenarios", "templates", "models.py"))
HANDLERS = tuple(str(ROOT / name) for name in ("console", "player"))


class Sighting(NamedTuple):
    task: str
    frames: str


UNSEEN = Sighting("work that was not seen", "no frames")


class Stall(NamedTuple):
    seconds: float
    sighting: Sighting


class StallLog:
    def __init__(self) -> None:
        self._thread_id = threading.get_ident()
        self._beat_at = time.monotonic()
        self._sightings: list[Sighting] = []
        self._unwritten: list[Stall] = []
        self._next_line_at = 0.0

    def start(self) -> None:
        eventlet.spawn(self._beat)
        threading.Thread(target=self._watch, name="stalls", daemon=True).start()

    def note(self, stall: Stall | None, now: float) -> None:
        """Stalls in a row share a line, which tells the longest."""
        if stall:
            self._unwritten.append(stall)
        if self._unwritten and now >= self._next_line_at:
            _write(max(self._unwritten), others=len(self._unwritten) - 1)
            self._unwritten, self._next_line_at = [], now + LINES_APART_S

    def _beat(self) -> None:
        while True:
            self._beat_at, self._sightings, cpu_s = time.monotonic(), [], time.thread_time()
            eventlet.sleep(BEAT_S)
            late_s = time.monotonic() - self._beat_at - BEAT_S
            # A computer that sleeps neither watches nor computes. A call that keeps the interpreter only computes.
            awake_s = max((len(self._sightings) + 2) * BEAT_S, time.thread_time() - cpu_s)
            held_s = min(late_s, awake_s)
            self.note(Stall(held_s, _most_seen(self._sightings)) if held_s >= STALL_S else None, time.monotonic())

    def _watch(self) -> None:
        while True:
            time.sleep(BEAT_S)
            sightings = self._sightings
            if time.monotonic() - self._beat_at > 2 * BEAT_S:
                # Private by name, but documented, and the only way to see another thread's stack.
                sightings.append(_sighting_of(sys._current_frames().get(self._thread_id)))
                if len(sightings) == round(HANG_S / BEAT_S):
                    log.warning(
                        "The server has stood still for %s s, and still does, in %s: %s", HANG_S, *sightings[-1]
                    )


def _write(stall: Stall, others: int) -> None:
    more = f" (and {others} shorter since the last such line)" if others else ""
    log.warning("Every game waited %s ms%s for %s: %s", round(stall.seconds * 1000), more, *stall.sighting)


def _most_seen(sightings: list[Sighting]) -> Sighting:
    if not sightings:
        return UNSEEN
    [(task, _)] = Counter(each.task for each in sightings).most_common(1)
    return Counter(each for each in sightings if each.task == task).most_common(1)[0][0]


def _sighting_of(innermost: FrameType | None) -> Sighting:
    """It holds only names from the source: no value, address or query."""
    stack: list[FrameType] = []
    while innermost is not None:
        stack.insert(0, innermost)
        innermost = innermost.f_back
    places = [_place(frame) for frame in stack if _is_ours(frame) or frame is stack[-1]]
    if len(places) > OUTER_FRAMES + INNER_FRAMES:
        places[OUTER_FRAMES:-INNER_FRAMES] = ["..."]
    return Sighting(_task(stack), " > ".join(places))


def _task(stack: list[FrameType]) -> str:
    """A request's route, a job's name, or the handler of a socket's event."""
    ours = [frame.f_code for frame in stack if _is_ours(frame)]
    if Scheduler.tick.__code__ in ours[:-1]:
        return f"the job {ours[ours.index(Scheduler.tick.__code__) + 1].co_qualname}"
    for frame in stack:
        if frame.f_code is Flask.wsgi_app.__code__:
            request = frame.f_locals["environ"].get("werkzeug.request")
            return f"{request.method} {request.url_rule.rule}" if request and request.url_rule else "a request"
    # Every connection passes through a middleware's `__call__`, which names nothing.
    handlers = [code for code in ours if code.co_filename.startswith(HANDLERS) and code.co_name != "__call__"]
    return f"the handler {handlers[-1].co_name}" if handlers else "the server's own work"


def _is_ours(frame: FrameType) -> bool:
    return frame.f_code.co_filename.startswith(OURS)


def _place(frame: FrameType) -> str:
    path = Path(frame.f_code.co_filename)
    name = path.relative_to(ROOT).as_posix() if _is_ours(frame) else path.name
    return f"{name}:{frame.f_lineno} {frame.f_code.co_qualname.replace('<locals>.', '')}"
