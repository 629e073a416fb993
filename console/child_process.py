"""Runs a reader or a writer in a process of its own.

A thread would not do: parsing is pure Python, and a game's command would queue for the interpreter behind it at
every query. A process can also be stopped when a file takes too long.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryFile
from typing import ParamSpec, TypeVar

from scenarios.refusals import Text, TooLarge

Arguments = ParamSpec("Arguments")
Value = TypeVar("Value")

PATIENCE_S = 90
ROOT = Path(__file__).parents[1]


def run_in_child(work: Callable[Arguments, Value], *args: Arguments.args, **kwargs: Arguments.kwargs) -> Value:
    """`work` is a module's function that needs no database and no request."""
    command = [sys.executable, "-c", f"from {__name__} import serve; serve()"]
    # Files, since on Windows reading a pipe would block the whole server.
    with TemporaryFile() as job, TemporaryFile() as result:
        pickle.dump((work, args, kwargs), job)
        job.seek(0)
        try:
            subprocess.run(command, stdin=job, stdout=result, cwd=ROOT, timeout=PATIENCE_S, check=True)
        except subprocess.TimeoutExpired:
            raise TooLarge("too_large", Text("The file takes too long to process. Split it into several.")) from None
        result.seek(0)
        value: Value = pickle.load(result)
    return value


def serve() -> None:
    if hasattr(os, "nice"):
        os.nice(5)  # on a busy machine the games come first
    work, args, kwargs = pickle.load(sys.stdin.buffer)
    pickle.dump(work(*args, **kwargs), sys.stdout.buffer)
