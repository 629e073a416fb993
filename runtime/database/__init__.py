"""Opens and migrates the database, and hands out write transactions."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from peewee import PeeweeException
from playhouse.migrations import Runner
from playhouse.pool import MaxConnectionsExceeded

from models import Option, db
from runtime.database.postgres import Postgres
from runtime.database.sqlite import Sqlite
from runtime.settings import Settings
from scenarios.refusals import Invalid, Text

MIGRATIONS = Path(__file__).parents[1] / "migrations"
LARGEST_ID = 2**31 - 1
DATABASE_ERRORS = (PeeweeException, sqlite3.Error, MaxConnectionsExceeded)

Database = Sqlite | Postgres


class Turn:
    """A lock that its holder may take again. Nobody waits for it while keeping a connection from the holder."""

    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._takers = 0

    def __enter__(self) -> None:
        if self._takers:
            db.step_aside()
        self._takers += 1
        self._lock.acquire()

    def __exit__(self, *_: object) -> None:
        self._takers -= 1
        self._lock.release()


# SQLite waits for a writer by blocking the whole process, so green threads must queue here instead.
_writing = Turn()


def database_of(settings: Settings) -> Database:
    """Touches nothing yet."""
    url = settings.database_url or f"sqlite:///{settings.data / 'smena.db'}"
    if url.startswith("sqlite:///"):
        return Sqlite(Path(url.removeprefix("sqlite:///")))
    if settings.on_postgres:
        return Postgres(url)
    raise Invalid("bad_setting", Text("SMENA_DATABASE_URL must begin with postgresql:// or sqlite:///."))


def open_database(settings: Settings) -> None:
    database = database_of(settings)
    db.initialize(database)
    try:
        with connection():
            migrate(database)
    except DATABASE_ERRORS as error:
        text = Text("Cannot open the database %(path)s: %(cause)s", path=database.place, cause=str(error).strip())
        raise Invalid("bad_database", text) from error


def migrate(database: Database) -> None:
    runner = Runner(database, str(MIGRATIONS))
    steps = runner.status()
    if any(step.path is None for step in steps):
        text = Text("The database %(path)s was written by a newer Smena. Install that version.", path=database.place)
        raise Invalid("newer_database", text)
    pending = [step for step in steps if not step.applied]
    if isinstance(database, Sqlite):
        database.pragma("journal_mode", "wal")
        if 0 < len(pending) < len(steps):
            database.copy_aside(f"before-{pending[0].name}")
        runner.up()
    elif pending:
        with database.atomic():
            database.wait_for_other_writers()  # another server may be starting too
            runner.up()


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

    Transactions run one after another across all processes. With `one_game` the caller locks a game's row instead.
    """
    with _writing:
        outermost = not db.in_transaction()
        with db.atomic():
            if outermost and not one_game:
                db.wait_for_other_writers()
            yield


def get_option(key: str, default: Any = None) -> Any:
    option = Option.get_or_none(Option.key == key)
    return default if option is None else option.value


def set_option(key: str, value: object) -> None:
    with transaction():
        Option.insert(key=key, value=value).on_conflict(conflict_target=[Option.key], preserve=[Option.value]).execute()
