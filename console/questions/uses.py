"""What a game declares to the question bank."""

from typing import NamedTuple

from scenarios.questions import QuestionType
from scenarios.refusals import Text


class SetUse(NamedTuple):
    only: QuestionType | None = None  # the one type that it plays, unless it plays all
    fewest: int = 1
    new_game: Text | None = None  # a button on a set's page, which opens the game's editor with `?set=ID`
