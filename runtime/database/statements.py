"""Plain SQL for the few statements that games wait for, where building a query would cost more than running it."""

from collections.abc import Sequence, Sized
from functools import cache
from itertools import chain
from typing import Any, TypeVar

from models import Table, db

Row = TypeVar("Row", bound=Table)
Values = tuple[Any, ...]  # a whole row as the database gives it, with its id first

ROWS_PER_STATEMENT = 100


def run_sql(sql: str, *values: object) -> Any:
    """`sql` marks each value with `?`, and holds no text from outside. Returns the cursor."""
    return db.execute_sql(sql.replace("?", db.param), values)


def marks(values: Sized) -> str:
    """For a list in `run_sql`, as in `IN (?, ?)`."""
    return ", ".join("?" * len(values))


def read_row(table: type[Row], row_id: int, *, lock: bool = False) -> Row | None:
    """With `lock`, other workers wait for the row until the caller's transaction ends."""
    values = run_sql(f"{_reader(table)[1]} WHERE id = ?{db.lock_row if lock else ''}", row_id).fetchone()
    return None if values is None else row_from(table, values)


def read_values(table: type[Table], where: str, *values: object) -> list[Values]:
    return list(run_sql(f"{_reader(table)[1]} WHERE {where}", *values).fetchall())


def row_from(table: type[Row], values: Values) -> Row:
    fields = _reader(table)[0]
    # peewee's insides, since its public constructor sets each field in turn and marks it as changed.
    row = table(__no_default__=True)
    row.__data__ = {field.name: field.python_value(value) for field, value in zip(fields, values, strict=True)}
    return row


def columns_of(table: Any) -> str:
    """What to select for `row_from`."""
    return ", ".join(f'"{table._meta.table_name}"."{field.column_name}"' for field in table._meta.sorted_fields)


@cache
def _reader(table: Any) -> tuple[list[Any], str]:
    return table._meta.sorted_fields, f'SELECT {columns_of(table)} FROM "{table._meta.table_name}"'


def insert_rows(table_and_columns: str, rows: Sequence[Sequence[object]], database: Any = db) -> None:
    for start in range(0, len(rows), ROWS_PER_STATEMENT):
        batch = rows[start : start + ROWS_PER_STATEMENT]
        tuples = ", ".join([f"({marks(batch[0])})".replace("?", database.param)] * len(batch))
        database.execute_sql(f"INSERT INTO {table_and_columns} VALUES {tuples}", [*chain.from_iterable(batch)])
