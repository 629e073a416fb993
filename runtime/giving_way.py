"""Lets the games in while long work runs on the event loop.

Queries, their rows and templates call `give_way` themselves. A loop that does none of these calls it once a pass.
"""

from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar
from typing import TypeVar

Item = TypeVar("Item")

_pause_if_due: Callable[[], None] | None = None
_end_slice: Callable[[], None] | None = None
_locks_held = ContextVar("locks_held", default=0)  # each green thread has its own


def use_loop(pause_if_due: Callable[[], None] | None, end_slice: Callable[[], None] | None = None) -> None:
    global _pause_if_due, _end_slice
    _pause_if_due, _end_slice = pause_if_due, end_slice


def note_work_done() -> None:
    """For a thread that goes on to someone else's work, which must not pay for this."""
    if _end_slice is not None:
        _end_slice()


def give_way() -> None:
    """Pauses if this green thread has had its share of the loop. Without a server it does nothing."""
    if _pause_if_due is not None and not _locks_held.get():
        _pause_if_due()


def giving_way(items: Iterable[Item]) -> Iterator[Item]:
    for item in items:
        give_way()
        yield item


def may_give_way() -> bool:
    return _pause_if_due is not None and not _locks_held.get()


def note_lock_taken() -> None:
    """Commands wait for such a lock, so its holder gives no way until it is released."""
    _locks_held.set(_locks_held.get() + 1)


def note_lock_released() -> None:
    _locks_held.set(_locks_held.get() - 1)
