"""The one loop that wakes games by `due_at` and runs the server's periodic jobs."""

import logging
import time
from collections.abc import Callable
from dataclasses import dataclass

from peewee import fn

from models import Game
from runtime.database import connection
from runtime.engine import Engine

log = logging.getLogger(__name__)

LONGEST_SLEEP_MS = 100


@dataclass(slots=True)
class _Job:
    every_ms: int
    run: Callable[[], None]
    last_period: int = -1


class Scheduler:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._jobs: list[_Job] = []

    def every(self, every_ms: int, run: Callable[[], None]) -> None:
        self._jobs.append(_Job(every_ms, run))

    def tick(self) -> None:
        engine = self._engine
        engine.heartbeat.beat()
        for row in list(Game.select(Game.id).where(Game.due_at <= engine.clock()).order_by(Game.due_at)):
            engine.wake(row.id)
            engine.heartbeat.beat()  # a long queue of games is not an outage
        for job in self._jobs:
            if (period := engine.clock() // job.every_ms) != job.last_period:
                job.last_period = period
                job.run()

    def run_forever(self) -> None:
        while True:
            sleep_ms = LONGEST_SLEEP_MS
            try:
                with connection():
                    self.tick()
                    if (due_at := Game.select(fn.MIN(Game.due_at)).scalar()) is not None:
                        sleep_ms = min(sleep_ms, max(1, due_at - self._engine.clock()))
            except Exception:
                log.exception("The scheduler will try again")
                sleep_ms = 1_000
            time.sleep(sleep_ms / 1000)
