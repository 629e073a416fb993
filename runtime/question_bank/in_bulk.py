"""Adding and deleting thousands of questions while games go on. They are written unseen, and change in one commit.

One such job runs at a time, so whatever is unseen when a job begins was left by a crash.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from peewee import chunked

from models import Question, QuestionSet
from runtime.database.steps import ROWS_PER_WRITE, delete_in_steps, one_at_a_time, write_in_steps
from runtime.database.transactions import DATABASE_ERRORS, transaction
from runtime.giving_way import giving_way
from runtime.question_bank.stored import StoredQuestion, free_positions, insert, require_set
from runtime.question_bank.unseen import Unseen, hide, hide_nothing, unseen


def add_questions(data: Path, row: QuestionSet, questions: list[StoredQuestion], on_added: Callable[[], None]) -> None:
    """All or none. A `row` with no id is a new set. `on_added` runs in the last transaction, and may still refuse."""
    with _job(data):
        is_new = not row.id
        with transaction():
            if is_new:
                row.save()
            positions = free_positions(require_set(row.id).id, len(questions))
            hide(Unseen(row.id, None if is_new else positions))
        batches = chunked(zip(positions, questions, strict=True), ROWS_PER_WRITE)
        write_in_steps(giving_way(batches), lambda batch: insert(row.id, batch))
        with transaction():
            hide_nothing()
            on_added()


def delete_set(data: Path, row: QuestionSet) -> None:
    with _job(data):
        hide(Unseen(row.id))


def clear_leftovers(data: Path) -> None:
    if unseen():
        with one_at_a_time(data, "questions"):
            _delete_unseen()


@contextmanager
def _job(data: Path) -> Iterator[None]:
    with one_at_a_time(data, "questions"):
        _delete_unseen()
        try:
            yield
        finally:
            with suppress(*DATABASE_ERRORS):  # they stay unseen, for `clear_leftovers`
                _delete_unseen()


def _delete_unseen() -> None:
    if (left := unseen()) is None:
        return
    delete_in_steps(Question, left.rows())
    with transaction():
        if left.positions is None:
            QuestionSet.delete().where(QuestionSet.id == left.set_id).execute()
        hide_nothing()
