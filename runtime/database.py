"""Opens and migrates the database, and hands out write transactions."""

import re
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any

from peewee import DatabaseError
from playhouse.migrations import Runner
from playhouse.pool import PooledSqliteDatabase

from models import Option, db
from runtime.settings import Settings
from scenarios.refusals import Invalid, Text

MIGRATIONS = Path(__file__).parent / "migrations"
LARGEST_ID = 2**31 - 1

# SQLite waits for a writer by blocking the whole process, so green threads must queue here instead.
_write_lock = threading.RLock()


def open_database(settings: Settings) -> None:
    path = _sqlite_path(settings)
    database = PooledSqliteDatabase(
        str(path),
        max_connections=None,
        check_same_thread=False,
        lock_type="IMMEDIATE",
        pragmas={"synchronous": "FULL", "foreign_keys": 1, "busy_timeout": 10_000},
    )
    database.register_function(_like, "like")
    db.initialize(database)
    try:
        with connection():
            _migrate(database, path)
    except DatabaseError as error:
        text = Text("Cannot open the database %(path)s: %(cause)s", path=path, cause=error)
        raise Invalid("bad_database", text) from error


def _sqlite_path(settings: Settings) -> Path:
    url = settings.database_url or f"sqlite:///{settings.data / 'smena.db'}"
    if not url.startswith("sqlite:///") or settings.redis_url:
        text = Text("This version runs on SQLite alone. Unset SMENA_DATABASE_URL and SMENA_REDIS_URL.")
        raise Invalid("bad_setting", text)
    return Path(url.removeprefix("sqlite:///"))


def _migrate(database: PooledSqliteDatabase, path: Path) -> None:
    runner = Runner(database, str(MIGRATIONS))
    steps = runner.status()
    if any(step.path is None for step in steps):
        text = Text("The database %(path)s was written by a newer Smena. Install that version.", path=path)
        raise Invalid("newer_database", text)
    database.pragma("journal_mode", "wal")
    pending = [step for step in steps if not step.applied]
    if pending and len(pending) < len(steps):
        with closing(sqlite3.connect(path.with_name(f"{path.name}.before-{pending[0].name}"))) as copy:
            database.connection().backup(copy)
    runner.up()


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


@contextmanager
def connection() -> Iterator[None]:
    """Gives the connection back afterwards, so that an idle socket holds none."""
    opened = db.connect(reuse_if_open=True)
    try:
        yield
    finally:
        if opened:
            db.close()


@contextmanager
def transaction() -> Iterator[None]:
    """Every write goes through here. Nothing inside may emit, hash a password or call the engine."""
    with _write_lock, db.atomic():
        yield


def get_option(key: str, default: Any = None) -> Any:
    option = Option.get_or_none(Option.key == key)
    return default if option is None else option.value


def set_option(key: str, value: object) -> None:
    with transaction():
        Option.insert(key=key, value=value).on_conflict(conflict_target=[Option.key], preserve=[Option.value]).execute()
