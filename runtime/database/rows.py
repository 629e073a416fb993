"""A query's rows, for a reader that gives way between them."""

from collections.abc import Iterator
from typing import Any

from runtime.giving_way import give_way, giving_way, may_give_way


class FetchedRows:
    """Stands for a cursor, and has read it to the end.

    An open SQLite cursor would keep its connection in the past: later queries would miss what was committed during a
    pause, and a write would fail.
    """

    def __init__(self, cursor: Any) -> None:
        self.description = cursor.description
        self._rows: Iterator[Any] = iter(cursor.fetchall())

    def fetchone(self) -> Any:
        give_way()
        return next(self._rows, None)

    def fetchall(self) -> list[Any]:
        return list(self._rows)

    def __iter__(self) -> Iterator[Any]:
        return giving_way(self._rows)

    def close(self) -> None:
        """peewee calls it after the last row."""


def is_patient_read(sql: str) -> bool:
    """A statement that writes has the database's lock, and must not pause."""
    return may_give_way() and sql.lstrip().startswith("SELECT")
