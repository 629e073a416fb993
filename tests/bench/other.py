"""Another installed Smena, which `--against` measures in the same run."""

import argparse
import os
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from tests.bench import seed
from tests.support.api import PASSWORD
from tests.support.forking import ROOT
from tests.support.server import environment

MEASURES = {"moves", "restart", "matching", "http"}  # `moves` is part of the game that `restart` replays
CACHE = ROOT / ".bench_cache"
# An installed Smena must not find this tree's code in place of its own.
APART = {"PYTHONPATH": "", "PYTHONSAFEPATH": "1"}


def program(name):
    """The `smena` that `--against` names: an executable, or a git revision, which is installed once."""
    if Path(name).is_file() and os.access(name, os.X_OK):
        return Path(name).absolute()
    found = subprocess.run(["git", "-C", ROOT, "rev-parse", "--verify", f"{name}^{{commit}}"], capture_output=True)
    if found.returncode:
        raise argparse.ArgumentTypeError(f"{name} is neither a program nor a git revision")
    commit = found.stdout.decode().strip()
    return install(commit, CACHE / commit)


def install(revision, folder):
    smena = folder / "bin" / "smena"
    if not smena.exists():
        print(f"Installing {revision} into {folder}. This needs the internet, once.", file=sys.stderr)
        with tempfile.TemporaryDirectory() as scratch:
            source = Path(scratch) / "smena.tar"
            subprocess.run(["git", "-C", ROOT, "archive", "--prefix=smena/", "--output", source, revision], check=True)
            subprocess.run([sys.executable, "-m", "venv", folder], check=True)
            subprocess.run([folder / "bin" / "python", "-I", "-m", "pip", "install", "--quiet", source], check=True)
    return smena


def take_over(smena, data):
    """Replaces a seeded data folder with one that `smena` has made in its own format, holding the same rows."""
    ours = data.rename(data.with_name("seeded"))
    # Any command that writes creates the tables. The first player then replaces this account.
    command = [smena, "user", "add", "placeholder", "--role", "player", "--password-stdin", "--data", data]
    given = {"input": PASSWORD.encode(), "env": environment(**APART), "cwd": data.parent}
    subprocess.run(command, **given, stdout=subprocess.DEVNULL, check=True)
    with closing(sqlite3.connect(seed.database_in(data))) as database, database:
        database.execute("ATTACH ? AS ours", [str(seed.database_in(ours))])
        for table in ("account", "token"):
            shared = ", ".join(_columns(database, "main", table) & _columns(database, "ours", table))
            database.execute(f"REPLACE INTO main.{table} ({shared}) SELECT {shared} FROM ours.{table}")
        database.execute("REPLACE INTO main.option (key, value) SELECT key, value FROM ours.option")


def _columns(database, schema, table):
    return {name for (name,) in database.execute("SELECT name FROM pragma_table_info(?, ?)", [table, schema])}
