"""Gives each seed a new database, plays its evening, and reports."""

import shutil
import tempfile
import traceback
from collections import Counter
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from random import Random

from runtime.database.opening import database_of
from runtime.settings import Settings
from tests.simulator.evening import Evening
from tests.simulator.promises import Broken, Promise
from tests.simulator.stage import Stage
from tests.support.table import T0

MEMORY = Path("/dev/shm")


@dataclass
class Outcome:
    seed: int
    tally: Counter
    digest: str
    broken: Promise | None = None
    report: str = ""


@contextmanager
def open_directly(settings):
    """A connection that the server knows nothing of."""
    database = database_of(settings)
    try:
        yield database
    finally:
        database.close_all()


def play(seed, settings):
    """`settings` name a database with no accounts or games."""
    workers = 2 if seed % 3 == 2 else 1
    with Stage(settings, Random(f"server {seed}"), workers) as stage, open_directly(settings) as database:
        evening = Evening(seed, stage, database)
        try:
            evening.play()
        except Broken as broken:
            return _failure(seed, settings, evening.venue, broken.promise, str(broken))
        except Exception:
            return _failure(seed, settings, evening.venue, Promise.ERRORS, traceback.format_exc())
        return Outcome(seed, evening.venue.tally, evening.venue.network.digest.hexdigest())


def _failure(seed, settings, venue, promise, cause):
    flags = " --postgres" if settings.on_postgres else ""
    steps = (f"  {(at - T0) / 1000:9.3f}  {' '.join(map(str, words)):.300}" for at, *words in venue.network.recent)
    repeat = f"Repeat it: make simulate ARGS='--seed {seed}{flags}'"
    lines = [f"Seed {seed} failed. Its last steps:", *steps, cause, repeat]
    return Outcome(seed, venue.tally, venue.network.digest.hexdigest(), promise, "\n".join(lines))


@contextmanager
def blank_folder():
    """A data folder to copy, since migrating takes longer than an evening. In memory, where the system allows."""
    with tempfile.TemporaryDirectory(prefix="smena-", dir=MEMORY if MEMORY.is_dir() else None) as parent:
        blank = Path(parent) / "blank"
        with Stage(Settings(blank, language="en"), Random(0)):
            pass
        yield blank


@contextmanager
def copy_of(blank):
    with tempfile.TemporaryDirectory(dir=blank.parent) as folder:
        shutil.copytree(blank, folder, dirs_exist_ok=True)
        yield Path(folder)


def play_on_sqlite(blank, seed):
    with copy_of(blank) as folder:
        return play(seed, Settings(folder, language="en"))


def play_on_postgres(postgres, seed):
    url = postgres.new_database()
    try:
        with tempfile.TemporaryDirectory(prefix="smena-") as folder:
            return play(seed, Settings(Path(folder), language="en", database_url=url))
    finally:
        postgres.drop(url)
