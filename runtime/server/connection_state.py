"""Which connection each green thread has. peewee asks some forty times a request, and eventlet's `local` is slow."""

from contextvars import ContextVar
from typing import Any

# peewee has no setting for where it keeps this.
from peewee import Database, _ConnectionState


def keep_in_context(database: Database) -> None:
    """A green thread, like a real one, starts with a context of its own."""
    states: ContextVar[Any] = ContextVar("connection", default=None)

    def begin() -> Any:
        states.set(state := _ConnectionState())
        return state

    class OfThisThread:
        def __getattribute__(self, name: str) -> Any:
            return getattr(states.get() or begin(), name)

        def __setattr__(self, name: str, value: object) -> None:
            setattr(states.get() or begin(), name, value)

    database.close()
    database._state = OfThisThread()  # type: ignore[attr-defined]
