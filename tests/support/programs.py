"""PostgreSQL and Redis of the tests' own, on free loopback ports."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

import psycopg2
import pytest

from tests.support.server import eventually, free_port


class Program:
    """`stop` and `start` may be called again and again: the port and the data stay."""

    name = ""
    stop_signal = signal.SIGTERM

    @classmethod
    def find(cls):
        return shutil.which(cls.name)

    def __init__(self):
        self.port = free_port()
        # Not pytest's folder, which the account that PostgreSQL runs as cannot enter.
        self.folder = Path(tempfile.mkdtemp(prefix=f"smena-{self.name}-"))
        self.as_user = {}
        self.process = None

    def start(self):
        with (self.folder / "log").open("a") as log:
            self.process = subprocess.Popen(self.command(), stdout=log, stderr=log, cwd=self.folder, **self.as_user)
        eventually(self._ready)
        return self

    def _ready(self):
        assert self.process.poll() is None, (self.folder / "log").read_text()
        with suppress(psycopg2.OperationalError):
            return self.answers()

    def stop(self):
        self.process.send_signal(self.stop_signal)
        self.process.wait()

    def close(self):
        self.stop()
        shutil.rmtree(self.folder)


class Postgres(Program):
    name = "postgres"
    stop_signal = signal.SIGINT  # does not wait for its clients

    @classmethod
    def find(cls):
        return super().find() or max(Path("/usr/lib/postgresql").glob("*/bin/postgres"), default=None)

    def __init__(self, durable=False):
        super().__init__()
        self._durable, self._numbers = durable, count(1)
        if os.geteuid() == 0:  # it refuses to run as root
            shutil.chown(self.folder, "nobody")
            self.as_user = {"user": "nobody"}
        initdb = Path(self.find()).resolve().with_name("initdb")
        flags = ["--username=smena", "--auth=trust", "--encoding=UTF8", "--locale=C.UTF-8", "--no-sync"]
        subprocess.run([initdb, *flags, "data"], check=True, capture_output=True, cwd=self.folder, **self.as_user)

    def command(self):
        speed = [] if self._durable else ["-F"]
        return [self.find(), "-D", "data", "-h", "127.0.0.1", "-p", str(self.port), "-k", "", *speed]

    def url(self, database):
        return f"postgresql://smena@127.0.0.1:{self.port}/{database}"

    def run(self, sql):
        with closing(psycopg2.connect(self.url("postgres"))) as connection:
            connection.autocommit = True
            connection.cursor().execute(sql)

    def answers(self):
        self.run("SELECT 1")
        return True

    def new_database(self, copy_of=None):
        """The URL of an empty one, or of a copy of the one at the URL `copy_of`."""
        name = f"test{next(self._numbers)}"
        self.run(f"CREATE DATABASE {name} TEMPLATE {_database_in(copy_of) if copy_of else 'template1'}")
        return self.url(name)

    def drop(self, url):
        self.run(f"DROP DATABASE {_database_in(url)} WITH (FORCE)")


def _database_in(url):
    return url.rpartition("/")[2]


class Redis(Program):
    name = "redis-server"

    @property
    def url(self):
        return f"redis://127.0.0.1:{self.port}/0"

    def command(self):
        return [self.find(), "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]

    def answers(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0


def started(program):
    if program.find() is None:
        pytest.skip(f"{program.name} is not installed; Debian's packages are postgresql and redis-server")
    return closing(program().start())
