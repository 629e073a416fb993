"""The one loop that wakes games by `due_at` and runs the server's periodic jobs. Every worker has its own."""

import logging
import time
from collections.abc import Callable
from dataclasses import dataclass

from peewee import chunked

from models import db
from runtime.database.room import unless_disk_full
from runtime.database.statements import run_sql
from runtime.database.transactions import DATABASE_ERRORS, connection
from runtime.engine.engine import Engine

log = logging.getLogger(__name__)

LONGEST_SLEEP_MS = 100
SLEEP_AFTER_FAILURE_MS = 500
LAG_WINDOW_MS = 60_000
GAMES_WOKEN_TOGETHER = 50


@dataclass(slots=True)
class _Job:
    every_ms: int
    run: Callable[[], None]
    last_period: int = -1


class Scheduler:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._jobs: list[_Job] = []
        self.lag_ms = 0  # the latest that it has woken within LAG_WINDOW_MS
        self._lag_at = 0

    def every(self, every_ms: int, run: Callable[[], None]) -> None:
        self._jobs.append(_Job(every_ms, run))

    def tick(self) -> None:
        with unless_disk_full():
            self._wake_games()
        for job in self._jobs:
            if (period := self._engine.clock() // job.every_ms) != job.last_period:
                job.last_period = period
                with unless_disk_full():
                    job.run()

    def _wake_games(self) -> None:
        engine = self._engine
        engine.clock_watch.check()
        engine.heartbeat.beat()
        due = run_sql("SELECT id FROM game WHERE due_at <= ? ORDER BY due_at, id", engine.clock())
        for games in chunked((game_id for (game_id,) in due.fetchall()), GAMES_WOKEN_TOGETHER):
            try:
                engine.wake(*games)
            except DATABASE_ERRORS:
                log.exception("Of the games %s, those that failed will be woken again", games)
            engine.clock_watch.check()
            engine.heartbeat.beat()  # a long queue of games is not an outage
            time.sleep(0)  # and keeps no command waiting

    def run_forever(self) -> None:
        clock = self._engine.clock
        while True:
            try:
                with connection():
                    self.tick()
                    (due_at,) = run_sql("SELECT MIN(due_at) FROM game").fetchone()
                sleep_ms = LONGEST_SLEEP_MS if due_at is None else min(LONGEST_SLEEP_MS, max(1, due_at - clock()))
                if db.ran_out_of_room:
                    log.error("The disk is full. Games stand still until there is room")
                    sleep_ms = SLEEP_AFTER_FAILURE_MS
            except Exception:
                log.exception("The scheduler will try again")
                sleep_ms = SLEEP_AFTER_FAILURE_MS
            wake_at = clock() + sleep_ms
            time.sleep(sleep_ms / 1000)
            if (lag_ms := clock() - wake_at) >= self.lag_ms or abs(wake_at - self._lag_at) > LAG_WINDOW_MS:
                self.lag_ms, self._lag_at = max(lag_ms, 0), wake_at
