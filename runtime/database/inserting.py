"""Inserts for work that writes hundreds of rows in one transaction. peewee takes twenty times as long over each."""

import json
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

from peewee import Field, JSONField

from models import Table, db
from runtime.database.statements import insert_rows, marks, run_sql


def insert_all(table: type[Table], rows: Iterable[Mapping[str, object]]) -> None:
    """By the fields' names, with plain values: an id for a foreign key. What a row leaves out has its default."""
    insert_rows(_target(table), [_values(table, row) for row in rows])


def insert_one(table: type[Table], **row: object) -> int:
    """As `insert_all`. Returns the id."""
    values = _values(table, row)
    sql = f"INSERT INTO {_target(table)} VALUES ({marks(values)})"
    return int(
        run_sql(f"{sql} RETURNING id", *values).fetchone()[0]
        if db.returning_clause
        else run_sql(sql, *values).lastrowid
    )


@cache
def _fields(table: Any) -> dict[str, Field]:
    return {field.name: field for field in table._meta.sorted_fields if not field.primary_key}


@cache
def _target(table: Any) -> str:
    columns = ", ".join(f'"{field.column_name}"' for field in _fields(table).values())
    return f'"{table._meta.table_name}" ({columns})'


@cache
def _defaults(table: Any) -> dict[str, object]:
    return {
        name: field.default() if callable(field.default) else field.default for name, field in _fields(table).items()
    }


@cache
def _json_fields(table: Any) -> list[str]:
    return [name for name, field in _fields(table).items() if isinstance(field, JSONField)]


def _values(table: Any, row: Mapping[str, object]) -> list[object]:
    values = {**_defaults(table), **row}
    for name in _json_fields(table):
        if values[name] is not None:
            values[name] = json.dumps(values[name], separators=(",", ":"))
    return list(values.values())  # one too many for an unknown name, which the database refuses
