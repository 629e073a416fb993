"""A quiz's game file."""

from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from runtime.database.transactions import LARGEST_ID
from runtime.kind import FilePart, FileSettings, GameFile
from scenarios.boom import quiz
from scenarios.commands import NO_NUL
from scenarios.legible import LEGIBLE

SHORTEST_CLOCK_S = 1
LONGEST_CLOCK_S = 3600
LONGEST_PREPARE_S = 10
LONGEST_PENALTY_S = 60
HIGHEST_TARGET = 200
MOST_QUESTIONS_IN_FILE = 2000

# Looser than the rules, which name the question that is too long.
Words = Annotated[str, StringConstraints(strip_whitespace=True, max_length=10 * quiz.QUESTION_LENGTH, pattern=NO_NUL)]
PlayerName = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=quiz.NAME_LENGTH, pattern=NO_NUL), LEGIBLE
]

USUAL = quiz.Settings()


class AnswerFile(FilePart):
    text: Words
    correct: bool = False


class QuestionFile(FilePart):
    text: Words
    answers: list[AnswerFile] = Field(
        max_length=2 * quiz.MOST_ANSWERS, description="Two to six, of which exactly one is correct"
    )
    keep_order: bool = Field(False, description="Its answers are not shuffled")


class BoomSettings(FileSettings):
    seats: int = Field(USUAL.seats, ge=1, le=quiz.MOST_SEATS, description="With `names`, their number unless given")
    clock_s: int = Field(USUAL.clock_s, ge=SHORTEST_CLOCK_S, le=LONGEST_CLOCK_S)
    prepare_s: int = Field(USUAL.prepare_s, ge=0, le=LONGEST_PREPARE_S)
    target: int = Field(USUAL.target, ge=1, le=HIGHEST_TARGET)
    penalty_s: int = Field(USUAL.penalty_s, ge=1, le=LONGEST_PENALTY_S)
    million: bool = USUAL.million
    eight: quiz.Eight = USUAL.eight


class BoomFile(GameFile):
    """Give either `question_set` or `questions`."""

    kind: Literal["boom"]
    settings: BoomSettings = BoomSettings()
    question_set: int | None = Field(None, ge=1, le=LARGEST_ID, description="An id from GET /question-sets")
    questions: list[QuestionFile] | None = Field(None, max_length=MOST_QUESTIONS_IN_FILE)
    names: list[PlayerName] | None = Field(
        None, min_length=1, max_length=quiz.MOST_SEATS, description="The players of a game on one shared device"
    )
