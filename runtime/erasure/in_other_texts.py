"""Takes full names and phone numbers out of the texts that otherwise stay: titles, teams' names, hints.

It follows the tables' keys, so a game's own tables are covered without saying so.
"""

import json
from collections.abc import Collection, Iterator
from typing import Any

from peewee import CharField, JSONField, Node, TextField, chunked

from models import Game, JournalEntry, PayoutReveal, Shift, Table
from runtime.accounts.mentions import Mentions
from runtime.database.statements import ROWS_PER_STATEMENT
from scenarios.erasing import with_texts_changed


def replace_mentions(mentions: Mentions, games: Collection[int], shifts: Collection[int]) -> None:
    for owner, ids in ((Game, games), (Shift, shifts)):
        for batch in chunked(ids, ROWS_PER_STATEMENT):
            for table, rows in _belonging_to(owner, owner.id.in_(batch)):
                _replace_in(table, rows, mentions)
    _replace_in(PayoutReveal, PayoutReveal.id.is_null(False), mentions)  # it outlives its game


def _belonging_to(table: type[Table], rows: Node) -> Iterator[tuple[type[Table], Node]]:
    """These rows, and all that hang on them. A shift's games are given apart."""
    yield table, rows
    for key, child in table._meta.backrefs.items():
        if child is not Game and child is not table:
            yield from _belonging_to(child, key.in_(table.select(table.id).where(rows)))


def _replace_in(table: type[Table], rows: Node, mentions: Mentions) -> None:
    columns = [field for field in table._meta.sorted_fields if isinstance(field, CharField | TextField | JSONField)]
    if not columns:
        return
    stored: Any = table.select(table.id, *columns).where(rows).dicts()
    for row in list(stored):
        replaced = {column: _replaced(column, row[column.name], mentions) for column in columns}
        if changes := {column: value for column, value in replaced.items() if value != row[column.name]}:
            table.update(changes).where(table.id == row["id"]).execute()


def _replaced(column: object, value: Any, mentions: Mentions) -> Any:
    if column is not JournalEntry.data:
        return with_texts_changed(value, mentions.replaced)
    replaced = with_texts_changed(data := json.loads(value), mentions.replaced)
    return value if replaced == data else json.dumps(replaced, ensure_ascii=False)
