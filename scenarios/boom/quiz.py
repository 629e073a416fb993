"""A quiz as its host set it up, and what makes a question or a set playable."""

from collections.abc import Iterator, Sequence
from typing import Literal

from pydantic import BaseModel, ConfigDict

from scenarios.personal import Authored, Impersonal, PersonalName
from scenarios.questions import ANSWER_LENGTH as ANSWER_LENGTH
from scenarios.questions import FEWEST_ANSWERS as FEWEST_ANSWERS
from scenarios.questions import MOST_ANSWERS as MOST_ANSWERS
from scenarios.questions import QUESTION_LENGTH as QUESTION_LENGTH
from scenarios.questions import Answer as Answer
from scenarios.questions import choice_faults
from scenarios.refusals import Text

FEWEST_QUESTIONS = 30
NAME_LENGTH = 40

MOST_SEATS = 4
MOST_MISTAKES = 3
STAKE_MS = 5_000  # what a right answer adds to a clock, and a wrong one takes

Eight = Literal["loss", "friendship", "off"]


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True)


class Question(Frozen):
    text: Authored[str]
    answers: list[Answer]
    keep_order: bool = False  # of its answers, which are otherwise shuffled


class Settings(Frozen):
    seats: int = MOST_SEATS
    clock_s: int = 120
    prepare_s: int = 3
    target: int = 19
    penalty_s: int = 5
    million: bool = True
    eight: Eight = "loss"

    @property
    def questions_needed(self) -> int:
        """The longest game: every player but one goes out, and the last makes two mistakes."""
        return self.target + MOST_MISTAKES * self.seats - 1


class Quiz(Frozen):
    """With `names` the players share one device. `set_title` is None when there is no set to play."""

    settings: Settings = Settings()
    names: list[PersonalName[str]] = []
    set_title: Authored[str] | None = None
    questions: Impersonal[list[Question]] = []


def question_faults(question: Question) -> Iterator[Text]:
    return choice_faults(question.text, question.answers)


def numbered_faults(questions: Sequence[Question]) -> Iterator[Text]:
    for number, question in enumerate(questions, start=1):
        for fault in question_faults(question):
            yield Text("Question %(number)s: %(fault)s", number=number, fault=fault)


def shortage(count: int) -> Text | None:
    if count >= FEWEST_QUESTIONS:
        return None
    return Text(
        "A game needs at least %(least)s questions, and the set has %(count)s.", least=FEWEST_QUESTIONS, count=count
    )


def problems(quiz: Quiz) -> Iterator[Text]:
    settings, count = quiz.settings, len(quiz.questions)
    if quiz.set_title is None:
        yield Text("The question set is no longer available. Choose another.")
    elif too_few := shortage(count):
        yield too_few
    elif count < settings.questions_needed:
        yield Text(
            "These settings need %(needed)s questions, and the set has %(count)s. Lower the target or add questions.",
            needed=settings.questions_needed,
            count=count,
        )
    yield from numbered_faults(quiz.questions)
    yield from name_faults(quiz.names, settings.seats)


def name_faults(names: Sequence[str], seats: int) -> Iterator[Text]:
    if len(names) > seats:
        yield Text("There are more names than seats: %(names)s for %(seats)s.", names=len(names), seats=seats)
    if len({name.casefold() for name in names}) < len(names):
        yield Text("Two players have the same name. Make them differ.")
