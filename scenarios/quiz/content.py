"""A quiz as its organiser wrote it, and what keeps one from being played."""

from collections.abc import Iterator, Sequence
from typing import Literal

from pydantic import BaseModel

from scenarios.questions import WrittenQuestion, written_faults
from scenarios.refusals import Text

MOST_ROUNDS = 50
MOST_QUESTIONS = 500
MOST_SIDES = 5000
MOST_BOTS = 20
LONGEST_PAUSE_S = 120  # of a quiz that runs by itself

# A single player's seat is their account, so the teams' seats start far past those.
FIRST_TEAM_SEAT = 1_000_000_000

Scoring = Literal["flat", "speed"]
After = Literal["question", "round"]

USUAL_POINTS: dict[Scoring, int] = {"flat": 1, "speed": 1000}


class Settings(BaseModel, frozen=True):
    scoring: Scoring = "flat"
    time_s: int = 30  # for a question that has none of its own
    reveal: After = "question"  # when the right answers are shown
    table: After | None = None  # when the table is shown. None: after each question in `speed`, else after each round
    guests: bool = False
    most_guests: int = 200
    autoplay: bool = False
    read_s: int = 4  # with `autoplay`: between showing a question and starting its clock
    answer_s: int = 8  # with `autoplay`: how long an answer stays up
    bots: list[str] = []  # the names of opponents that the server plays

    @property
    def table_after(self) -> After:
        return self.table or ("question" if self.scoring == "speed" else "round")


class Question(WrittenQuestion):
    """`id` is its row's, and follows it through edits. The last four are the names of stored files."""

    id: int = 0
    image: str | None = None
    sound: str | None = None
    video: str | None = None
    comment_image: str | None = None


class Round(BaseModel, frozen=True):
    title: str = ""
    questions: list[Question] = []


class Team(BaseModel, frozen=True):
    id: int
    name: str
    players: list[int] = []  # accounts. With none, it plays on paper

    @property
    def seat(self) -> int:
        return FIRST_TEAM_SEAT + self.id


class Content(BaseModel, frozen=True):
    settings: Settings = Settings()
    rounds: list[Round] = []
    teams: list[Team] = []

    @property
    def questions(self) -> list[Question]:
        return [question for each in self.rounds for question in each.questions]


def numbered_faults(questions: Sequence[WrittenQuestion]) -> Iterator[Text]:
    if len(questions) > MOST_QUESTIONS:
        yield Text("A quiz takes at most %(most)s questions.", most=MOST_QUESTIONS)
        return
    for number, question in enumerate(questions, start=1):
        for fault in written_faults(question):
            yield Text("Question %(number)s: %(fault)s", number=number, fault=fault)


def problems(content: Content) -> Iterator[Text]:
    if not content.questions:
        yield Text("Add at least one question.")
    yield from numbered_faults(content.questions)
    names: set[str] = set()
    for name in (*(team.name for team in content.teams), *content.settings.bots):
        if name in names:
            yield Text("Two teams are called “%(team)s”.", team=name)
        names.add(name)
