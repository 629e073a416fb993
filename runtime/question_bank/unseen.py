"""Questions that are in the table but not in the bank: an import's until it is whole, or those of a deleted set."""

from typing import NamedTuple

from peewee import Expression

from models import Question
from runtime.database.options import get_option, set_option

_KEY = "unseen_questions"


class Unseen(NamedTuple):
    set_id: int
    positions: range | None = None  # None: the whole set, with its own row

    def rows(self) -> Expression:
        rows: Expression = Question.question_set == self.set_id
        if self.positions is None:
            return rows
        return rows & Question.position.between(self.positions.start, self.positions.stop - 1)


def unseen() -> Unseen | None:
    if not (stored := get_option(_KEY)):
        return None
    set_id, *ends = stored
    return Unseen(set_id, range(*ends) if ends else None)


def hide(what: Unseen) -> None:
    ends = () if what.positions is None else (what.positions.start, what.positions.stop)
    set_option(_KEY, [what.set_id, *ends])


def hide_nothing() -> None:
    set_option(_KEY, False)
