"""A question as it is written, in the bank or in a file, and what makes one sound."""

from collections.abc import Iterator, Sequence
from typing import Literal

from pydantic import BaseModel, ConfigDict

from scenarios.contract import Json
from scenarios.personal import Authored
from scenarios.refusals import Text

FEWEST_ANSWERS = 2
MOST_ANSWERS = 6
QUESTION_LENGTH = 1000
ANSWER_LENGTH = 500
COMMENT_LENGTH = 2000
MOST_SPELLINGS = 30  # accepted, and as many rejected
LARGEST_VALUE = 10**15
SHORTEST_TIME_S = 1
LONGEST_TIME_S = 3600
MOST_POINTS = 10_000

QuestionType = Literal["choice", "several", "typed", "number"]


class Answer(BaseModel):
    model_config = ConfigDict(frozen=True)

    text: Authored[str]
    correct: bool


class WrittenQuestion(BaseModel):
    """With no `time_s` or `points`, it takes those of the game that asks it."""

    model_config = ConfigDict(frozen=True)

    type: QuestionType = "choice"
    text: str
    time_s: int | None = None
    points: int | None = None
    answers: list[Answer] = []
    keep_order: bool = False
    accept: list[str] = []
    reject: list[str] = []
    value: int | float | None = None
    comment: str = ""

    def as_item(self) -> Json:
        """As in a game file."""
        return self.model_dump(exclude_defaults=True)


def right_answers(item: Json) -> list[str]:
    """Of a question of any type, as a game file has it."""
    if item.get("value") is not None:
        return [f"{item['value']:.15g}"]
    return item.get("accept") or [answer["text"] for answer in item.get("answers", ()) if answer["correct"]]


def choice_faults(text: str, answers: Sequence[Answer]) -> Iterator[Text]:
    yield from _text_faults(text)
    yield from _answer_faults(answers)
    if (right := sum(answer.correct for answer in answers)) != 1:
        yield Text("Exactly one answer must be marked as right, and this question has %(count)s.", count=right)


def written_faults(question: WrittenQuestion) -> Iterator[Text]:
    if question.type == "choice":
        yield from choice_faults(question.text, question.answers)
    else:
        yield from _text_faults(question.text)
        yield from _other_type_faults(question)
    if len(question.comment) > COMMENT_LENGTH:
        yield Text("The comment is longer than %(most)s characters.", most=COMMENT_LENGTH)


def _other_type_faults(question: WrittenQuestion) -> Iterator[Text]:
    if question.type == "several":
        yield from _answer_faults(question.answers)
    if not right_answers(question.as_item()):
        yield Text("The right answer is not given.")
    if max(len(question.accept), len(question.reject)) > MOST_SPELLINGS:
        yield Text("A question takes at most %(most)s accepted answers, and as many rejected.", most=MOST_SPELLINGS)
    if any(len(each) > ANSWER_LENGTH for each in (*question.accept, *question.reject)):
        yield Text("An answer is longer than %(most)s characters.", most=ANSWER_LENGTH)
    if question.value is not None and not abs(question.value) <= LARGEST_VALUE:
        yield Text("The number is too large.")


def _text_faults(text: str) -> Iterator[Text]:
    if not text.strip():
        yield Text("The question has no text.")
    if len(text) > QUESTION_LENGTH:
        yield Text("The question is longer than %(most)s characters.", most=QUESTION_LENGTH)


def _answer_faults(answers: Sequence[Answer]) -> Iterator[Text]:
    if not FEWEST_ANSWERS <= len(answers) <= MOST_ANSWERS:
        yield Text("A question needs two to six answers, and this one has %(count)s.", count=len(answers))
    for number, answer in enumerate(answers, start=1):
        if not answer.text.strip():
            yield Text("Answer %(number)s is empty.", number=number)
        if len(answer.text) > ANSWER_LENGTH:
            yield Text("Answer %(number)s is longer than %(most)s characters.", number=number, most=ANSWER_LENGTH)
