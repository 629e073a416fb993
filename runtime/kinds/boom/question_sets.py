"""What the game takes from the question bank: the questions with one right answer to choose."""

from collections.abc import Iterable
from typing import Final

from peewee import ModelSelect

from models import QuestionSet
from runtime.question_bank.stored import at_random, likeliest_first, shared_sets, size_of
from scenarios.boom import quiz
from scenarios.state import Role

PLAYED: Final = "choice"
# A game copies its questions into the journal, so it draws no more of a large set than it could ever ask.
MOST_DRAWN = 300


def sets_for(role: Role) -> "ModelSelect[QuestionSet]":
    """The sets that someone may play at a table of their own."""
    return shared_sets() if role is Role.ORGANISER else shared_sets().where(QuestionSet.open_to_players)


def playable(sets: Iterable[QuestionSet], language: str) -> list[QuestionSet]:
    return likeliest_first((row for row in sets if size_of(row, PLAYED) >= quiz.FEWEST_QUESTIONS), language)


def draw(set_id: int) -> list[quiz.Question]:
    return [quiz.Question.model_validate(row, from_attributes=True) for row in at_random(set_id, MOST_DRAWN, PLAYED)]
