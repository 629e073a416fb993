"""Copies every table between PostgreSQL and a SQLite file of the same format.

Columns are read from the databases and not from the models, so that a backup before an upgrade migrates nothing.
Values travel as text, which each database turns into its column's type.
"""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from graphlib import TopologicalSorter
from typing import Any

from peewee import Database

from runtime.database.statements import insert_rows

ROWS_AT_ONCE = 500
# PostgreSQL stores neither a NUL nor half of a surrogate pair. An escaped backslash is matched only to step over it.
_NOT_IN_JSONB = re.compile(r"(\\\\)|\\u0000|[\ud800-\udfff]")
_REPLACEMENT = "\ufffd"


def to_sqlite(postgres: Database, sqlite: Database) -> None:
    """The caller holds a transaction that sees one moment."""
    tables = _parents_first(sqlite)
    with sqlite.atomic():
        for table in reversed(tables):
            sqlite.execute_sql(f'DELETE FROM "{table}"')  # what the migrations wrote
        for table in tables:
            types = _column_types(postgres, table)
            values = [f'"{name}"::{"int" if kind == "boolean" else "text"}' for name, kind in types.items()]
            for rows in _batches(postgres, table, values):
                insert_rows(_with_columns(table, types), rows, sqlite)
            last_id, is_used = postgres.execute_sql(
                f"SELECT last_value, is_called FROM {_sequence(postgres, table)}"
            ).fetchone()
            sqlite.execute_sql("DELETE FROM sqlite_sequence WHERE name = ?", (table,))
            sqlite.execute_sql(
                "INSERT INTO sqlite_sequence VALUES (?, ?)", (table, last_id if is_used else last_id - 1)
            )


def to_postgres(sqlite: Database, postgres: Database) -> None:
    """The caller holds a transaction."""
    tables = _parents_first(sqlite)
    postgres.execute_sql(f"TRUNCATE {quoted(tables)}")
    # The journal names deleted accounts and teams by id, so the next id follows the last one given, not the last kept.
    last_ids = dict(sqlite.execute_sql("SELECT name, seq FROM sqlite_sequence").fetchall())
    for table in tables:
        types = _column_types(postgres, table)
        for rows in _batches(sqlite, table, [f'"{name}"' for name in types]):
            values = [list(map(_storable, row, types.values())) for row in rows]
            insert_rows(_with_columns(table, types), values, postgres)
        next_id = f'SELECT setval(%s, GREATEST(MAX(id), %s) + 1, false) FROM "{table}"'
        postgres.execute_sql(next_id, (_sequence(postgres, table), last_ids.get(table, 0)))


def names(sqlite: Database) -> list[str]:
    return [name for name in sqlite.get_tables() if not name.startswith("sqlite_")]


def quoted(identifiers: Sequence[str]) -> str:
    return ", ".join('"{}"'.format(name.replace('"', '""')) for name in identifiers)


def _parents_first(sqlite: Database) -> list[str]:
    parents = {table: {key.dest_table for key in sqlite.get_foreign_keys(table)} - {table} for table in names(sqlite)}
    return list(TopologicalSorter(parents).static_order())


def _column_types(postgres: Database, table: str) -> dict[str, str]:
    query = "SELECT attname, atttypid::regtype::text FROM pg_attribute WHERE attrelid = %s::regclass AND attnum > 0"
    return dict(postgres.execute_sql(f"{query} AND NOT attisdropped ORDER BY attnum", (quoted([table]),)).fetchall())


def _sequence(postgres: Database, table: str) -> str:
    name: str = postgres.execute_sql("SELECT pg_get_serial_sequence(%s, 'id')", (quoted([table]),)).fetchone()[0]
    return name


def _batches(database: Database, table: str, values: Sequence[str]) -> Iterator[list[Sequence[Any]]]:
    query = f'SELECT t.id, {", ".join(values)} FROM "{table}" t WHERE t.id > {database.param} ORDER BY 1'
    after = 0
    while rows := database.execute_sql(f"{query} LIMIT {ROWS_AT_ONCE}", (after,)).fetchall():
        after = rows[-1][0]
        yield [row[1:] for row in rows]


def _with_columns(table: str, columns: Iterable[str]) -> str:
    return f'"{table}" ({quoted(list(columns))})'


def _storable(value: object, column_type: str) -> str | None:
    if value is None:
        return None
    if column_type == "jsonb":
        text = json.dumps(json.loads(str(value)), ensure_ascii=False)
        return _NOT_IN_JSONB.sub(lambda found: found[1] or _REPLACEMENT, text)
    return str(value).replace("\x00", _REPLACEMENT)
