"""Runs a reader, a writer or a decoder in a process of its own.

A thread would not do: parsing is pure Python, and a game's command would queue for the interpreter behind it at
every query. A process can also be capped, be stopped when a file takes too long, and gives all its memory back.
"""

import pickle
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, ParamSpec, Protocol, TypeVar

from models import db
from runtime.child_main import serve
from runtime.giving_way import give_way
from scenarios.refusals import Refusal, Text, TooLarge, TooMany

Arguments = ParamSpec("Arguments")
Value = TypeVar("Value")

PATIENCE_S = 90
TURN_WAIT_S = 45
WINDOWS_CRASHES = 0xC000_0000  # exit statuses from here on stand for what is a signal elsewhere
ROOT = Path(__file__).parents[1]


class Run(Protocol):
    def __call__(self, work: Callable[Arguments, Value], /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Value:
        """`work` is a module's function that needs no database and no request. The child imports only its module."""


class _GivingWay:
    """A file for pickle, which would otherwise hold the loop for all of a large value. It moves 64 KB at a time."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file, self.readline = file, file.readline

    def read(self, size: int) -> bytes:
        give_way()
        return self._file.read(size)

    def write(self, content: bytes) -> int:
        give_way()
        return self._file.write(content)


class Children:
    """One sort of work: so many processes at once, each under a cap. The rest wait their turn."""

    def __init__(self, at_once: int, memory_mb: int) -> None:
        self._turns = threading.BoundedSemaphore(at_once)
        self._memory_mb = memory_mb

    @contextmanager
    def turn(self) -> Iterator[Run]:
        """Read a large input inside it, so that those who wait hold none."""
        if db.obj is not None:
            db.step_aside()
        if not self._turns.acquire(timeout=TURN_WAIT_S):
            text = Text("The server is busy with other files. Try again in a minute.")
            raise TooMany("too_many_files", text, retry_after_s=60)
        try:
            yield self._run
        finally:
            self._turns.release()

    def _run(self, work: Callable[Arguments, Value], /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Value:
        command = [sys.executable, "-c", f"from {serve.__module__} import serve; serve({self._memory_mb})"]
        # Files, since on Windows reading a pipe would block the whole server.
        with TemporaryFile() as job, TemporaryFile() as result:
            pickle.dump((work, args, kwargs), _GivingWay(job))
            job.seek(0)
            try:
                ended = subprocess.run(command, stdin=job, stdout=result, cwd=ROOT, timeout=PATIENCE_S)
            except subprocess.TimeoutExpired:
                raise TooLarge(
                    "too_large", Text("The file takes too long to process. Split it into several.")
                ) from None
            # A decoder crashes both on a damaged file and when it finds no memory, and the status does not say which.
            if not 0 <= ended.returncode < WINDOWS_CRASHES:
                text = Text("The file is damaged, or needs too much memory. Save it again, or use a smaller one.")
                raise TooLarge("too_large", text)
            ended.check_returncode()
            result.seek(0)
            value: Value | Refusal = pickle.load(_GivingWay(result))
        if isinstance(value, Refusal):
            raise value
        return value


_DOCUMENTS = Children(at_once=2, memory_mb=2048)


def run_in_child(work: Callable[Arguments, Value], *args: Arguments.args, **kwargs: Arguments.kwargs) -> Value:
    """For imports, exports and rehearsals. A refusal that `work` raises is raised here."""
    with _DOCUMENTS.turn() as run:
        return run(work, *args, **kwargs)
