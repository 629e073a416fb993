"""Takes full names and phone numbers out of the texts that otherwise stay: titles, teams' names, hints.

It follows the tables' keys, so a game's own tables are covered without saying so.
"""

import json
from collections.abc import Callable, Collection, Iterator
from itertools import chain
from typing import Any

from peewee import CharField, JSONField, Node, TextField, chunked

from models import Game, JournalEntry, PayoutReveal, Shift, Table, db
from runtime.accounts.mentions import Mentions
from runtime.database.transactions import transaction
from scenarios.erasing import with_texts_changed

OWNERS_PER_SEARCH = 20

Place = tuple[type[Table], int]  # a row


def replace_mentions(
    mentions: Mentions, games: Collection[int], shifts: Collection[int], on_game_changed: Callable[[int], None]
) -> None:
    """Each game changes in one transaction, since its events and its sides may share a name."""
    for batch in chunked(sorted(games), OWNERS_PER_SEARCH):
        if any(_found_under(Game, Game.id.in_(batch), mentions)):  # most have none
            for game in batch:
                if _replace_under(Game, Game.id == game, mentions):
                    on_game_changed(game)
    for shift in shifts:
        _replace_under(Shift, Shift.id == shift, mentions)
    _replace_under(PayoutReveal, PayoutReveal.id.is_null(False), mentions)  # it outlives its game


def _replace_under(owner: type[Table], rows: Node, mentions: Mentions) -> bool:
    """The search gives way to the games, so what it has found is read again."""
    if not (found := list(_found_under(owner, rows, mentions))):
        return False
    with transaction():
        for table, row_id in found:
            for _, changes in list(_changes_in(table, table.id == row_id, mentions)):
                table.update(changes).where(table.id == row_id).execute()
    return True


def _found_under(owner: type[Table], rows: Node, mentions: Mentions) -> Iterator[Place]:
    for table, its_rows in _belonging_to(owner, rows):
        yield from [(table, row_id) for row_id, _ in _changes_in(table, its_rows, mentions)]


def _belonging_to(table: type[Table], rows: Node) -> Iterator[tuple[type[Table], Node]]:
    """These rows, and all that hang on them. A shift's games are given apart."""
    yield table, rows
    for key, child in table._meta.backrefs.items():
        if child is not Game and child is not table:
            yield from _belonging_to(child, key.in_(table.select(table.id).where(rows)))


def _changes_in(table: type[Table], rows: Node, mentions: Mentions) -> Iterator[tuple[int, dict[Any, Any]]]:
    columns = [field for field in table._meta.sorted_fields if isinstance(field, CharField | TextField | JSONField)]
    if not columns:
        return
    if all(isinstance(column, CharField) for column in columns):
        # A million results share a few names of teams.
        values = chain.from_iterable(db.execute(table.select(*columns).where(rows).distinct()).fetchall())
        if not any(map(mentions.are_in, filter(None, values))):
            return
    stored: Any = table.select(table.id, *columns).where(rows).dicts()
    for row in stored.iterator():
        replaced = {column: _replaced(column, row[column.name], mentions) for column in columns}
        if changes := {column: value for column, value in replaced.items() if value != row[column.name]}:
            yield row["id"], changes


def _replaced(column: object, value: Any, mentions: Mentions) -> Any:
    if column is not JournalEntry.data:
        return with_texts_changed(value, mentions.replaced)
    replaced = with_texts_changed(data := json.loads(value), mentions.replaced)
    return value if replaced == data else json.dumps(replaced, ensure_ascii=False)
