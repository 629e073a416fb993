"""Stored question sets. Whoever stores a question has checked it."""

import json
from collections.abc import Iterable

from peewee import ModelSelect, fn

from models import Question, QuestionSet, db
from runtime.database.statements import insert_rows
from runtime.database.transactions import LARGEST_ID
from runtime.question_bank.unseen import unseen
from scenarios.contract import Json
from scenarios.questions import QuestionType
from scenarios.refusals import Conflict, NotFound, Text

LARGEST_SET = 20_000

# The text, the answers as JSON, whether they keep their order, the type, and all else as JSON.
# A tuple may stop early, where the rest is as in `_USUAL`.
StoredQuestion = tuple[str, str] | tuple[str, str, bool] | tuple[str, str, bool, str, str]

_USUAL = (False, "choice", "{}")
_OWN_COLUMNS = ("text", "answers", "keep_order", "type")


def shared_sets() -> "ModelSelect[QuestionSet]":
    """All but those that came in a game file."""
    return _sets().where(QuestionSet.only_for.is_null())


def find_set(set_id: int | None) -> QuestionSet | None:
    row: QuestionSet | None = (
        _sets().where(QuestionSet.id == set_id).first() if 0 < (set_id or 0) <= LARGEST_ID else None
    )
    return row


def require_set(set_id: int) -> QuestionSet:
    if row := find_set(set_id):
        return row
    raise NotFound("unknown_question_set", Text("The question set is no longer available. Choose another."))


def _sets() -> "ModelSelect[QuestionSet]":
    hidden, sets = unseen(), QuestionSet.select()
    return sets.where(QuestionSet.id != hidden.set_id) if hidden and hidden.positions is None else sets


def likeliest_first(sets: Iterable[QuestionSet], language: str) -> list[QuestionSet]:
    """The organisers' own, newest first; then the built-in ones, beginning with the reader's language."""
    return sorted(sets, key=lambda row: (1, row.language != language, row.id) if row.built_in else (0, False, -row.id))


def questions_of(set_id: int, only: QuestionType | None = None) -> "ModelSelect[Question]":
    found = Question.select().where(Question.question_set == set_id).order_by(Question.position, Question.id)
    if (hidden := unseen()) and hidden.set_id == set_id:
        found = found.where(~hidden.rows())
    return found.where(Question.type == only) if only else found


def size_of(row: QuestionSet, only: QuestionType | None = None) -> int:
    return int(questions_of(row.id, only).order_by().count())


def at_random(set_id: int, most: int, only: QuestionType | None = None) -> "ModelSelect[Question]":
    """In the set's order."""
    drawn = questions_of(set_id, only).select(Question.id).order_by(fn.RANDOM()).limit(most)
    return questions_of(set_id).where(Question.id.in_(drawn))


def as_columns(question: Json) -> Json:
    """The values of a row, for a question as a game file has it."""
    return {
        "text": question["text"],
        "answers": question.get("answers", []),
        "keep_order": bool(question.get("keep_order")),
        "type": question.get("type", "choice"),
        "details": {key: value for key, value in question.items() if key not in _OWN_COLUMNS},
    }


def as_stored(questions: Iterable[Json]) -> list[StoredQuestion]:
    return [
        _stored(row["text"], _json(row["answers"]), row["keep_order"], row["type"], _json(row["details"]))
        for row in map(as_columns, questions)
    ]


def as_written(question: StoredQuestion) -> Json:
    """As in a game file."""
    text, answers, keep_order, kind, details = _whole(question)
    optional = {"type": kind != "choice" and kind, "answers": json.loads(str(answers)), "keep_order": keep_order}
    return {"text": text, **{key: value for key, value in optional.items() if value}, **json.loads(str(details))}


def read_stored(set_id: int, only: QuestionType | None = None) -> list[StoredQuestion]:
    return read_rows(questions_of(set_id, only))


def read_rows(questions: "ModelSelect[Question]") -> list[StoredQuestion]:
    """Straight from the driver, like `append`."""
    answers, details = Question.answers.cast("text"), Question.details.cast("text")
    rows = questions.select(Question.text, answers, Question.keep_order, Question.type, details)
    return [_stored(*row) for row in db.execute(rows)]


def append(set_id: int, questions: list[StoredQuestion]) -> None:
    """In the caller's transaction, which every game waits for. Thousands go through `in_bulk`."""
    insert(set_id, zip(free_positions(set_id, len(questions)), questions, strict=True))


def free_positions(set_id: int, count: int) -> range:
    """After the set's questions, and after those that an import is adding."""
    size, last = (
        questions_of(set_id).select(fn.COUNT(Question.id), fn.MAX(Question.position)).order_by().scalar(as_tuple=True)
    )
    hidden = unseen()
    kept = (hidden and hidden.set_id == set_id and hidden.positions) or range(0)
    if size + len(kept) + count > LARGEST_SET:
        raise Conflict("set_full", Text("A set holds at most %(most)s questions.", most=LARGEST_SET))
    first = max((last or 0) + 1, kept.stop)
    return range(first, first + count)


def insert(set_id: int, by_position: Iterable[tuple[int, StoredQuestion]]) -> None:
    """Straight to the driver: peewee takes far longer over each row."""
    insert_rows(
        "question (question_set_id, position, text, answers, keep_order, type, details)",
        [(set_id, position, *_whole(question)) for position, question in by_position],
    )


def _stored(text: str, answers: str, keep_order: object, kind: str, details: str) -> StoredQuestion:
    if (kind, details) != _USUAL[1:]:
        return text, answers, bool(keep_order), kind, details
    return (text, answers, True) if keep_order else (text, answers)


def _whole(question: StoredQuestion) -> tuple[object, ...]:
    return (*question, *_USUAL[len(question) - 2 :])


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
