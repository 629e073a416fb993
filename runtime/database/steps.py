"""Long writing, as a row of transactions so short that no game notices one."""

from collections import deque
from collections.abc import Callable, Iterable
from itertools import count
from pathlib import Path
from time import perf_counter
from typing import TypeVar

from filelock import FileLock
from peewee import SQL, Node, chunked

from models import Table, db
from runtime.database.sqlite import Sqlite
from runtime.database.transactions import transaction
from runtime.giving_way import give_way, giving_way

Item = TypeVar("Item")

STEP_S = 0.002
ROWS_PER_WRITE = 50
STEPS_BETWEEN_CHECKPOINTS = 8

_steps = count(1)


def write_in_steps(items: Iterable[Item], write: Callable[[Item], object]) -> None:
    """Each item is written whole, and in its order. A failure leaves the steps before it on disk.

    So the caller keeps unfinished work unseen, or can go on with it. `items` are drawn outside any transaction.
    """
    waiting = deque(items)
    while waiting:
        if next(_steps) % STEPS_BETWEEN_CHECKPOINTS == 0 and isinstance(db.obj, Sqlite):
            db.obj.catch_up_with_log()
        give_way()
        with transaction():
            until = perf_counter() + STEP_S
            write(waiting.popleft())
            while waiting and perf_counter() < until:
                write(waiting.popleft())


def change_in_steps(table: type[Table], rows: Node, changes: dict[str, object]) -> None:
    write_in_steps(_batches(table, rows), lambda batch: table.update(**changes).where(batch).execute())


def delete_in_steps(table: type[Table], rows: Node) -> None:
    write_in_steps(_batches(table, rows), lambda batch: table.delete().where(batch).execute())


def one_at_a_time(data: Path, work: str) -> FileLock:
    """For work of many steps, among all workers. The system frees a file's lock when its holder dies."""
    db.step_aside()
    return FileLock(data / f"{work}.lock")


def listed(ids: Iterable[int]) -> Node:
    """For `in_`. peewee takes milliseconds over a long list, each time that it builds the query."""
    return SQL(f"({','.join(f'{each:d}' for each in ids) or -1})")


def _batches(table: type[Table], rows: Node) -> list[Node]:
    ids = table.select(table.id).where(rows).order_by(table.id).scalars()
    return [table.id.in_(listed(batch)) for batch in giving_way(chunked(ids, ROWS_PER_WRITE))]
