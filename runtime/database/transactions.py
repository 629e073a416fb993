"""Connections and write transactions."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from peewee import PeeweeException
from playhouse.pool import MaxConnectionsExceeded

from models import db
from runtime.database.full_disk import is_disk_full
from runtime.giving_way import note_lock_released, note_lock_taken

LARGEST_ID = 2**31 - 1
DATABASE_ERRORS = (PeeweeException, sqlite3.Error, MaxConnectionsExceeded)


class Turn:
    """A lock that its holder may take again. Nobody waits for it while keeping a connection from the holder."""

    def __init__(self, *, gives_way: bool = False) -> None:
        """`gives_way` is for a lock that no command waits for: its holder may pause for the games."""
        self._gives_way = gives_way
        self._lock = threading.RLock()
        self._takers = 0

    def __enter__(self) -> None:
        if self._takers:
            db.step_aside()
        self._takers += 1
        self._lock.acquire()
        self._note_taken()

    def __exit__(self, *_: object) -> None:
        self.give_back()

    @property
    def is_wanted(self) -> bool:
        """Someone holds it, or waits for it."""
        return self._takers > 0

    def take_at_once(self) -> bool:
        """False if that would mean waiting."""
        if taken := self._lock.acquire(blocking=False):
            self._takers += 1
            self._note_taken()
        return taken

    def give_back(self) -> None:
        if not self._gives_way:
            note_lock_released()
        self._takers -= 1
        self._lock.release()

    def _note_taken(self) -> None:
        if not self._gives_way:
            note_lock_taken()


# SQLite waits for a writer by blocking the whole process, so green threads must queue here instead.
writers_turn = Turn()


@contextmanager
def connection() -> Iterator[None]:
    """Gives back the connection that the first query inside takes."""
    had_none = db.is_closed()
    try:
        yield
    finally:
        if had_none:
            release_connection()


def release_connection() -> None:
    """Called after each request and socket event, so that an idle client holds none."""
    if not db.obj.is_closed():
        db.close()


@contextmanager
def transaction(*, one_game: bool = False) -> Iterator[None]:
    """Every write goes through here. Nothing inside may emit, hash a password or call the engine.

    Transactions run one after another across all processes. With `one_game` the caller locks games' rows instead.
    """
    with writers_turn:
        outermost = not db.in_transaction()
        try:
            with db.atomic():
                if outermost and not one_game:
                    db.wait_for_other_writers()
                yield
        except DATABASE_ERRORS as error:
            db.obj.ran_out_of_room |= is_disk_full(error)
            raise
