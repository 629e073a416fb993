"""Plain SQL for the few statements on a command's way, where building a query would cost more than running it."""

from collections.abc import Sequence
from itertools import chain
from typing import Any

from models import db

ROWS_PER_STATEMENT = 100


def run_sql(sql: str, *values: object) -> Any:
    """`sql` marks each value with `?`, and holds no text from outside. Returns the cursor."""
    return db.execute_sql(sql.replace("?", db.param), values)


def insert_rows(table_and_columns: str, rows: Sequence[tuple[object, ...]]) -> None:
    for start in range(0, len(rows), ROWS_PER_STATEMENT):
        batch = rows[start : start + ROWS_PER_STATEMENT]
        marks = ", ".join([f"({', '.join('?' * len(batch[0]))})"] * len(batch))
        run_sql(f"INSERT INTO {table_and_columns} VALUES {marks}", *chain.from_iterable(batch))
