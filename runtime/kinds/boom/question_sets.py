"""Stored question sets. Whoever stores a question has checked it, so a set can only be too small."""

import json
from collections.abc import Iterable

from peewee import ModelSelect, fn

from models import Question, QuestionSet, db
from runtime.database.statements import insert_rows
from scenarios.boom import quiz
from scenarios.contract import Json
from scenarios.refusals import Conflict, Text
from scenarios.state import Role

# A game copies its questions into the journal, so it draws no more of a large set than it could ever ask.
MOST_DRAWN = 300
LARGEST_SET = 20_000

# The text and the answers as JSON; then True, if they keep their order.
StoredQuestion = tuple[str, str] | tuple[str, str, bool]


def shared_sets() -> "ModelSelect[QuestionSet]":
    """All but those that came in a game file."""
    return QuestionSet.select().where(QuestionSet.only_for.is_null())


def sets_for(role: Role) -> "ModelSelect[QuestionSet]":
    """The sets that someone may play at a table of their own."""
    return shared_sets() if role is Role.ORGANISER else shared_sets().where(QuestionSet.open_to_players)


def likeliest_first(sets: Iterable[QuestionSet], language: str) -> list[QuestionSet]:
    """The organisers' own, newest first; then the built-in ones, beginning with the reader's language."""
    return sorted(sets, key=lambda row: (1, row.language != language, row.id) if row.built_in else (0, False, -row.id))


def playable(sets: Iterable[QuestionSet], language: str) -> list[QuestionSet]:
    return likeliest_first((row for row in sets if size_of(row) >= quiz.FEWEST_QUESTIONS), language)


def questions_of(set_id: int) -> "ModelSelect[Question]":
    return Question.select().where(Question.question_set == set_id).order_by(Question.position, Question.id)


def size_of(row: QuestionSet) -> int:
    return int(Question.select().where(Question.question_set == row.id).count())


def draw(set_id: int) -> list[quiz.Question]:
    drawn = questions_of(set_id).select(Question.id).order_by(fn.RANDOM()).limit(MOST_DRAWN)
    rows = questions_of(set_id).where(Question.id.in_(drawn))
    return [quiz.Question.model_validate(row, from_attributes=True) for row in rows]


def as_stored(questions: Iterable[Json]) -> list[StoredQuestion]:
    return [
        _stored(question["text"], json.dumps(question["answers"], ensure_ascii=False), question.get("keep_order"))
        for question in questions
    ]


def _stored(text: str, answers: str, keep_order: object) -> StoredQuestion:
    return (text, answers, True) if keep_order else (text, answers)


def as_written(question: StoredQuestion) -> Json:
    """As in a game file."""
    text, answers, *keep_order = question
    return {"text": text, "answers": json.loads(str(answers))} | ({"keep_order": True} if any(keep_order) else {})


def read_stored(set_id: int) -> list[StoredQuestion]:
    """Straight from the driver, like `append`."""
    columns = (Question.text, Question.answers.cast("text"), Question.keep_order)
    return [_stored(*row) for row in db.execute(questions_of(set_id).select(*columns))]


def append(set_id: int, questions: list[StoredQuestion]) -> None:
    """Straight to the driver: every game waits for this transaction, and peewee takes far longer over each row."""
    size, last = (
        questions_of(set_id).select(fn.COUNT(Question.id), fn.MAX(Question.position)).order_by().scalar(as_tuple=True)
    )
    if size + len(questions) > LARGEST_SET:
        raise Conflict("set_full", Text("A set holds at most %(most)s questions.", most=LARGEST_SET))
    insert_rows(
        "question (question_set_id, position, text, answers, keep_order)",
        [
            (set_id, position, *question[:2], any(question[2:]))
            for position, question in enumerate(questions, start=(last or 0) + 1)
        ],
    )
