"""What a backup and a restore need of a database, of either kind. The tables' own connection is not used."""

import os
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from playhouse.migrations import Runner

from runtime.backups import archive, tables
from runtime.database import opening
from runtime.database.opening import Database, migrate
from runtime.database.postgres import Postgres
from runtime.database.sqlite import Sqlite
from runtime.database.transactions import DATABASE_ERRORS
from scenarios.refusals import Conflict, Invalid, Text

CLOSING_TRIES = 10
FLUSH_EVERY_S = 0.01


@contextmanager
def connected(database: Database) -> Iterator[Database]:
    try:
        yield database
    finally:
        database.close_all()


def counts(database: Database) -> tuple[int, int]:
    """Of accounts and of games."""
    accounts, games = (
        database.execute_sql(f"SELECT COUNT(*) FROM {table}").fetchone()[0] if database.table_exists(table) else 0
        for table in ("account", "game")
    )
    return accounts, games


def holds_data(database: Database) -> bool:
    if isinstance(database, Postgres):
        return any(counts(database))
    try:
        return database.path.exists() and any(counts(database))
    except DATABASE_ERRORS:
        return True  # a damaged file may be all that somebody has
    finally:
        database.close_all()


def size_of(database: Database) -> int:
    query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
    if isinstance(database, Postgres):
        query = "SELECT pg_database_size(current_database())"
    size: int = database.execute_sql(query).fetchone()[0]
    return size


@contextmanager
def _flushed_as_it_grows(path: Path) -> Iterator[None]:
    """The system would otherwise write a large file out all at once, and a game's commit would wait behind it."""
    is_written = threading.Event()

    def keep_flushing() -> None:
        while not is_written.wait(FLUSH_EVERY_S):
            with suppress(OSError), path.open("r+b") as file:  # it may not be there yet
                os.fsync(file.fileno())

    (flusher := threading.Thread(target=keep_flushing)).start()
    try:
        yield
    finally:
        is_written.set()
        flusher.join()


def snapshot(database: Database, target: Path) -> None:
    """Writes a SQLite file of one moment. Writers do not wait for it."""
    if not _steps(database):
        migrate(database)
    if isinstance(database, Sqlite):
        # Unlike a copy of the pages, this leaves out what was deleted, such as erased names.
        with _flushed_as_it_grows(target):
            database.execute_sql("VACUUM INTO ?", (str(target),))
        return
    with connected(Sqlite(target)) as copy, database.atomic():
        database.execute_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        if None in (steps := _steps(database)).values():
            text = Text(
                "The database %(path)s was written by a newer Smena. Install that version.", path=database.place
            )
            raise Invalid("newer_database", text)
        Runner(copy, str(opening.MIGRATIONS)).up(list(steps)[-1])
        tables.to_sqlite(database, copy)


def bring_up_to_date(unpacked: Path) -> None:
    """Takes a backup's database through the migrations, and leaves it as one file."""
    with connected(Sqlite(unpacked)) as database:
        if not (steps := _steps(database)):
            raise archive.damaged()
        if None in steps.values():
            raise archive.newer()
        migrate(database)
        database.pragma("journal_mode", "delete")


def require_unused(database: Postgres) -> None:
    """A server on another machine holds no lock in this data folder."""
    others = (
        "SELECT COUNT(*) FROM pg_stat_activity WHERE datname = current_database() AND usename = current_user"
        " AND backend_type = 'client backend' AND pid <> pg_backend_pid()"
    )
    for _ in range(CLOSING_TRIES):
        if not database.execute_sql(others).fetchone()[0]:
            return
        time.sleep(0.1)
    text = Text("Smena or another program is using the database %(path)s. Stop it first.", path=database.place)
    raise Conflict("already_running", text)


@contextmanager
def replacing(database: Postgres, unpacked: Path, keep_as: Path) -> Iterator[None]:
    """One transaction, which commits when the block ends. Tables that are not Smena's stay."""
    ours = []
    if _steps(database):
        snapshot(database, keep_as)
        with connected(Sqlite(keep_as)) as kept:
            ours = tables.names(kept)
    with connected(Sqlite(unpacked)) as source, database.atomic():
        database.wait_for_other_writers()
        if ours:
            database.execute_sql(f"DROP TABLE {tables.quoted(ours)}")
        migrate(database)
        tables.to_postgres(source, database)
        yield


def _steps(database: Database) -> dict[str, str | None]:
    """The migrations that it has been through, each with its file if this release has it."""
    return {step.name: step.path for step in Runner(database, str(opening.MIGRATIONS)).status() if step.applied}
