"""What a backup and a restore share: a turn, a scratch folder, room on the disk, and plain words for failure."""

import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from math import ceil
from pathlib import Path

from filelock import FileLock, Timeout

from runtime.backups.archive import FOLDERS, Progress, may_hold
from runtime.database.opening import Database
from runtime.database.transactions import DATABASE_ERRORS
from runtime.media import MEGABYTE
from scenarios.refusals import Conflict, Invalid, Refusal, Text

LOCK = "backup.lock"
PATIENCE_S = 60
SPARE_MB = 50  # left for the running games

OnPercent = Callable[[int], None]


@dataclass(frozen=True, slots=True)
class Contents:
    made_at: int
    accounts: int
    games: int
    media_files: int


@contextmanager
def turn(data: Path) -> Iterator[None]:
    lock = FileLock(data / LOCK)
    try:
        lock.acquire(timeout=PATIENCE_S)
    except Timeout:
        raise busy() from None
    try:
        yield
    finally:
        lock.release()


def is_busy(data: Path) -> bool:
    try:
        with FileLock(data / LOCK, blocking=False):
            return False
    except Timeout:
        return True


def busy() -> Refusal:
    return Conflict("backup_running", Text("Another backup is being made. Wait until it is ready."))


@contextmanager
def scratch(folder: Path) -> Iterator[Path]:
    """The caller has the turn, so whatever is there was left by a run that was killed."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(mode=0o700)
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def media_in(data: Path) -> dict[str, Path]:
    """By their names in a backup. Uploads that are still being written are left out."""
    paths = (Path(folder, name) for top in FOLDERS for folder, _, names in os.walk(data / top) for name in names)
    named = ((path.relative_to(data).as_posix(), path) for path in paths if path.suffix != ".part" and path.is_file())
    return {name: path for name, path in sorted(named) if may_hold(name)}


def has_room(folder: Path, size: int) -> bool:
    needed, free = _needed_and_free_mb(folder, size)
    return free >= needed


def _needed_and_free_mb(folder: Path, size: int) -> tuple[int, int]:
    return ceil(size / MEGABYTE) + SPARE_MB, shutil.disk_usage(folder).free // MEGABYTE


def require_room(folder: Path, size: int) -> None:
    needed, free = _needed_and_free_mb(folder, size)
    if free < needed:
        text = Text(
            "The disk with %(path)s has %(free)s MB free, and %(needed)s MB are needed. Nothing was changed.",
            path=folder,
            free=free,
            needed=needed,
        )
        raise Conflict("disk_full", text)


def in_percent(total: int, on_percent: OnPercent) -> Progress:
    done, told = 0, -1

    def advance(size: int) -> None:
        nonlocal done, told
        done += size
        if (percent := min(99, done * 100 // max(1, total))) != told:
            on_percent(told := percent)

    return advance


def flush_folder(folder: Path) -> None:
    """Makes renames in it outlast a power cut, where the system can."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


@contextmanager
def failing_plainly(file: Path, database: Database) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        text = Text(
            "Cannot read or write %(path)s: %(cause)s. Nothing was changed.",
            path=error.filename or file,
            cause=error.strerror,
        )
        raise Conflict("disk_failure", text) from error
    except DATABASE_ERRORS as error:
        cause = str(error).partition("\n")[0]  # PostgreSQL's further lines quote the row
        text = Text("The database %(path)s failed: %(cause)s. Nothing was changed.", path=database.place, cause=cause)
        raise Invalid("bad_database", text) from error
