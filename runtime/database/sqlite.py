"""The embedded database."""

import glob
import re
import sqlite3
import time
from contextlib import closing
from functools import lru_cache
from pathlib import Path
from typing import Any

from playhouse.pool import PooledSqliteDatabase

from runtime.database.rows import FetchedRows, is_patient_read
from runtime.database.transactions import writers_turn
from runtime.giving_way import give_way
from runtime.offload import offload

LOG_TRY_EVERY_MS = 100
STEPS_BETWEEN_PAUSES = 1000  # of SQLite's virtual machine: a few tenths of a millisecond at most


class Sqlite(PooledSqliteDatabase):
    lock_row = lock_free_rows = ""  # a write transaction already has the whole file
    ran_out_of_room = False

    def __init__(self, path: Path) -> None:
        super().__init__(
            str(path),
            max_connections=None,
            check_same_thread=False,
            lock_type="IMMEDIATE",
            # Without `fullfsync`, a Mac leaves a commit in the drive's cache. Other systems ignore it.
            pragmas={"synchronous": "FULL", "fullfsync": 1, "foreign_keys": 1, "busy_timeout": 10_000},
        )
        self.register_function(_like, "like")
        self.path = path
        self.place = str(path)

    def execute_sql(self, sql: str, params: Any = None) -> Any:
        if not is_patient_read(sql):
            return super().execute_sql(sql, params)
        give_way()
        connection = self.connection()
        connection.set_progress_handler(give_way, STEPS_BETWEEN_PAUSES)
        try:
            return FetchedRows(super().execute_sql(sql, params))
        finally:
            connection.set_progress_handler(None, 0)

    def wait_for_other_writers(self) -> None:
        """BEGIN IMMEDIATE has done it."""

    def step_aside(self) -> None:
        """There are connections for all."""

    def size_bytes(self) -> int:
        return int(self.pragma("page_count") * self.pragma("page_size"))

    def rewrite(self) -> bool:
        """Leaves nothing of deleted text in the free pages or the log. False if a reader still needs the log.

        `secure_delete` would not do: a page that splits or merges keeps stray copies of rows in its unused part.
        """
        if not self._empty_log():
            return False  # and the games are spared a wait that would be in vain
        with writers_turn:
            self._run_apart("VACUUM")
        return self._empty_log()

    def catch_up_with_log(self) -> None:
        """Otherwise the commit that finds the log long would copy it into the file, with the event loop held."""
        self._run_apart("PRAGMA wal_checkpoint(PASSIVE)")

    def _empty_log(self) -> bool:
        """Waits for a reader without the writers' turn, and so in short tries."""
        patience_ms = self.pragma("busy_timeout")
        self.pragma("busy_timeout", 0)
        try:
            for _ in range(1 + patience_ms // LOG_TRY_EVERY_MS):
                self.catch_up_with_log()
                with writers_turn:
                    is_busy, *_ = self._run_apart("PRAGMA wal_checkpoint(TRUNCATE)")
                if not is_busy:
                    return True
                time.sleep(LOG_TRY_EVERY_MS / 1000)
            return False
        finally:
            self.pragma("busy_timeout", patience_ms)

    def _run_apart(self, sql: str) -> Any:
        """SQLite lets go of the interpreter, and the connection is this green thread's alone. Returns the first row."""
        connection = self.connection()
        return offload(lambda: connection.execute(sql).fetchone())

    def copies_before_upgrades(self) -> list[Path]:
        return sorted(self.path.parent.glob(f"{glob.escape(self.path.name)}.before-*"))

    def copy_aside(self, suffix: str) -> None:
        with closing(sqlite3.connect(f"{self.path}.{suffix}")) as copy:
            self.connection().backup(copy)


@lru_cache(maxsize=64)
def _like_pieces(pattern: str, escape: str | None) -> list[re.Pattern[str]]:
    pieces = [""]
    characters = iter(pattern.casefold())
    for character in characters:
        if character == escape:
            pieces[-1] += re.escape(next(characters, ""))
        elif character == "%":
            pieces.append("")
        else:
            pieces[-1] += "." if character == "_" else re.escape(character)
    pieces[0], pieces[-1] = (rf"\A{pieces[0]}", rf"{pieces[-1]}\Z") if pieces[1:] else ("", rf"\A{pieces[0]}\Z")
    return [re.compile(piece, re.DOTALL) for piece in pieces]


def _like(pattern: str | None, value: object, escape: str | None = None) -> bool:
    """SQLite's own LIKE ignores the case of ASCII letters only. Piece by piece, so that no pattern backtracks."""
    if pattern is None or value is None:
        return False
    text, position = str(value).casefold(), 0
    for piece in _like_pieces(pattern, escape):
        if not (found := piece.search(text, position)):
            return False
        position = found.end()
    return True
