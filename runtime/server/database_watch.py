"""Waits for PostgreSQL, and tells one that is busy from one that hangs.

No statement has a time limit, since an erasure may take minutes. When an answer is late, a second connection asks what
the first is doing. If that gets no answer either, every query fails at once until the database speaks again.
"""

import logging
from contextlib import closing, suppress

import eventlet
import psycopg2
from eventlet.hubs import trampoline
from psycopg2.extensions import POLL_OK, POLL_READ, STATUS_READY, set_wait_callback
from psycopg2.extensions import connection as Connection  # noqa: N812

from runtime.database.postgres import NO_ANSWER, Postgres

log = logging.getLogger(__name__)

# Time is counted in short waits, so that a stall of this process is not taken for the database's silence.
SLICE_S = 0.25
ASK_AFTER_S = 1
ANSWER_WITHIN_S = 3


class _Silence(Exception):
    pass


class DatabaseWatch:
    def __init__(self, database: Postgres, silence_s: int) -> None:
        """`silence_s` is for one connection that is late while the database answers, but is not at work for it."""
        self._database = database
        self._silence_s = silence_s

    def install(self) -> None:
        set_wait_callback(self._wait)

    def _wait(self, connection: Connection) -> None:
        """psycopg2 closes the connection if this raises, so a transaction that was cut off cannot go on."""
        while (state := connection.poll()) != POLL_OK:
            unexplained_s = 0
            while self._database.hangs or not _is_ready(connection, state, ASK_AFTER_S):
                if self._database.hangs or unexplained_s >= self._silence_s:
                    raise psycopg2.OperationalError(NO_ANSWER)
                unexplained_s = 0 if self._is_at_work(connection) else unexplained_s + ASK_AFTER_S

    def _is_at_work(self, connection: Connection) -> bool:
        try:
            return self._is_active(connection.get_backend_pid() if connection.status == STATUS_READY else 0)
        except _Silence:
            if not self._database.hangs:
                self._database.hangs = True
                log.error("PostgreSQL does not answer. Requests are refused until it does")
                eventlet.spawn(self._await_recovery)
        except psycopg2.Error:
            pass  # it may have no connection to spare
        return False

    def _await_recovery(self) -> None:
        while self._database.hangs:
            # A refusal is an answer too: it keeps nobody waiting.
            with suppress(_Silence):
                with suppress(psycopg2.Error):
                    self._is_active(0)
                self._database.hangs = False
        log.warning("PostgreSQL no longer hangs")

    def _is_active(self, backend: int) -> bool:
        database = self._database
        with closing(psycopg2.connect(database.database, async_=True, **database.connect_params)) as second:
            _finish(second)
            cursor = second.cursor()
            cursor.execute("SELECT 1 FROM pg_stat_activity WHERE pid = %s AND state = 'active'", (backend,))
            _finish(second)
            return cursor.fetchone() is not None


def _finish(connection: Connection) -> None:
    while (state := connection.poll()) != POLL_OK:
        if not _is_ready(connection, state, ANSWER_WITHIN_S):
            raise _Silence


def _is_ready(connection: Connection, state: int, within_s: float) -> bool:
    reading = state == POLL_READ
    for _ in range(round(within_s / SLICE_S)):
        try:
            trampoline(connection.fileno(), read=reading, write=not reading, timeout=SLICE_S, timeout_exc=_Silence)
        except _Silence:
            continue
        return True
    return False
