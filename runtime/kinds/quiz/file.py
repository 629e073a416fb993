"""A hall quiz's game file."""

from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from runtime.kind import FilePart, FileSettings, GameFile, NamedTeam
from scenarios.commands import NAME_LENGTH, NO_NUL, Name
from scenarios.questions import (
    COMMENT_LENGTH,
    LONGEST_TIME_S,
    MOST_ANSWERS,
    MOST_POINTS,
    MOST_SPELLINGS,
    QuestionType,
)
from scenarios.quiz.commands import Value
from scenarios.quiz.content import (
    LONGEST_PAUSE_S,
    MOST_BOTS,
    MOST_QUESTIONS,
    MOST_ROUNDS,
    MOST_SIDES,
    After,
    Scoring,
    Settings,
)
from scenarios.state import MOST_TEAMS

# Looser than the rules, which name the question that is too long.
Words = Annotated[str, StringConstraints(strip_whitespace=True, max_length=5 * COMMENT_LENGTH, pattern=NO_NUL)]
Spelling = Annotated[Words, StringConstraints(min_length=1)]
Title = Annotated[str, StringConstraints(strip_whitespace=True, max_length=NAME_LENGTH, pattern=NO_NUL)]

USUAL = Settings()


class QuizAnswerFile(FilePart):
    text: Words
    correct: bool = False


class QuizQuestionFile(FilePart):
    type: QuestionType = "choice"
    text: Words
    time_s: int | None = Field(None, ge=1, le=LONGEST_TIME_S, description="Left out: `settings.time_s`")
    points: int | None = Field(None, ge=0, le=MOST_POINTS, description="Left out: 1, or 1,000 in `speed`")
    answers: list[QuizAnswerFile] = Field([], max_length=2 * MOST_ANSWERS, description="For `choice` and `several`")
    keep_order: bool = Field(False, description="Ignored: a hall sees the answers in their written order")
    accept: list[Spelling] = Field([], max_length=2 * MOST_SPELLINGS, description="For `typed`. The first is shown")
    reject: list[Spelling] = Field([], max_length=2 * MOST_SPELLINGS, description="For `typed`: known wrong ones")
    value: Value | None = Field(None, description="For `number`")
    comment: Words = Field("", description="Shown with the right answer")


class QuizRoundFile(FilePart):
    title: Title = ""
    questions: list[QuizQuestionFile] = Field([], max_length=MOST_QUESTIONS)


class QuizSettings(FileSettings):
    scoring: Scoring = USUAL.scoring
    time_s: int = Field(USUAL.time_s, ge=1, le=LONGEST_TIME_S, description="For questions with none of their own")
    reveal: After = Field(USUAL.reveal, description="Right answers come after each question, or each round")
    table: After | None = Field(USUAL.table, description="Left out: `question` in `speed`, and `round` in `flat`")
    guests: bool = Field(USUAL.guests, description="Anyone may join with a name alone")
    most_guests: int = Field(USUAL.most_guests, ge=1, le=MOST_SIDES)
    autoplay: bool = Field(USUAL.autoplay, description="It runs with no host")
    read_s: int = Field(USUAL.read_s, ge=0, le=LONGEST_PAUSE_S, description="With `autoplay`: before each clock")
    answer_s: int = Field(USUAL.answer_s, ge=1, le=LONGEST_PAUSE_S, description="With `autoplay`: for each answer")
    bots: list[Name] = Field([], max_length=MOST_BOTS, description="The names of opponents that the server plays")


class QuizFile(GameFile):
    kind: Literal["quiz"]
    settings: QuizSettings = QuizSettings()
    teams: list[NamedTeam] = Field([], max_length=MOST_TEAMS, description="Without them, players join")
    rounds: list[QuizRoundFile] = Field([], max_length=MOST_ROUNDS)
