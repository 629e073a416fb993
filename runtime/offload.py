"""Runs slow work where it cannot hold up the games."""

import threading
from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Value = TypeVar("Value")

_run_in_thread: Callable[..., Any] | None = None


def use_threads(run_in_thread: Callable[..., Any]) -> None:
    global _run_in_thread
    _run_in_thread = run_in_thread


def offload(work: Callable[Arguments, Value], *args: Arguments.args, **kwargs: Arguments.kwargs) -> Value:
    """`work` must not touch the database, a socket or the request. Without a server it runs in place."""
    if _run_in_thread is None:
        return work(*args, **kwargs)
    value: Value = _run_in_thread(work, *args, **kwargs)
    return value


def in_background(work: Callable[[], None]) -> None:
    """For a long job of the scheduler, which must go on firing deadlines. Without a server it runs in place."""
    if _run_in_thread is None:
        work()
    else:
        threading.Thread(target=work, daemon=True).start()  # a green one
