"""Changing the order of a quiz's rounds and questions. The caller holds the transaction."""

from collections.abc import Sequence

from models import QuizQuestion, QuizRound
from runtime.kinds.quiz.tables import question_rows, round_rows


def move_round(row: QuizRound, by: int) -> None:
    rounds = list(round_rows(row.game))
    place = max(rounds.index(row) + by, 0)
    rounds.remove(row)
    rounds.insert(place, row)
    for position, each in enumerate(rounds):
        QuizRound.update(position=position).where(QuizRound.id == each.id).execute()


def move_question(row: QuizQuestion, by: int) -> None:
    """`by` is 1 or -1. Past the edge of its round, a question goes into the neighbouring one."""
    rounds, neighbours = list(round_rows(row.round.game)), questions_in(row.round)
    place, round_place = neighbours.index(row) + by, rounds.index(row.round) + by
    if 0 <= place < len(neighbours):
        put_question(row, row.round, place)
    elif 0 <= round_place < len(rounds):
        put_question(row, rounds[round_place], 0 if by > 0 else None)


def put_question(row: QuizQuestion, into: QuizRound, place: int | None = None) -> None:
    """With no `place`, at the round's end."""
    questions = [each for each in questions_in(into) if each != row]
    questions.insert(len(questions) if place is None else place, row)
    for position, each in enumerate(questions):
        QuizQuestion.update(round=into, position=position).where(QuizQuestion.id == each.id).execute()


def questions_in(row: QuizRound) -> Sequence[QuizQuestion]:
    return list(question_rows(row.game).where(QuizQuestion.round == row))
