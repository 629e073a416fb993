"""What happens in a quiz. `question` and `round` are numbers from 1."""

from typing import NamedTuple

from scenarios.events import Event
from scenarios.personal import Impersonal, Personal, PersonalName
from scenarios.quiz.content import Content, Team


class QuizPublished(Event):
    """The questions that have been shown are in it as they were asked."""

    event_name = "quiz.published"
    content: Impersonal[Content]


class TeamsUpdated(Event):
    event_name = "quiz.teams_updated"
    teams: Impersonal[list[Team]]


class Joined(Event):
    """Only a guest has a `name`."""

    event_name = "quiz.joined"
    seat: int
    name: PersonalName[str] | None = None


class GuestRenamed(Event):
    event_name = "quiz.guest_renamed"
    names_numbered_by = "seat"
    seat: int
    name: PersonalName[str]


class Left(Event):
    """The side goes, with its answers."""

    event_name = "quiz.left"
    seat: int
    barred: bool


class AutoplaySet(Event):
    event_name = "quiz.autoplay_set"
    on: bool
    deadline: int | None


class Turned(Event):
    """The base of the events that turn the screens. `deadline` is when the next turn comes by itself."""

    event_name = "quiz.turned"
    deadline: int | None


class RoundIntroduced(Turned):
    event_name = "quiz.round_introduced"
    round: int


class QuestionShown(Turned):
    event_name = "quiz.question_shown"
    question: int


class BotTurn(NamedTuple):
    after_ms: int
    seat: int


class ClockStarted(Turned):
    event_name = "quiz.clock_started"
    question: int
    at: int
    bots: list[BotTurn]  # the soonest first


class QuestionClosed(Turned):
    event_name = "quiz.question_closed"
    question: int


class AnswerShown(Turned):
    event_name = "quiz.answer_shown"
    question: int


class TableShown(Turned):
    event_name = "quiz.table_shown"


class Answered(Event):
    """`right` is the key's verdict, if it has one, and `worth` what the answer gets if it is right in the end.

    Rulings follow the `group` of a typed answer, so that its text can be erased.
    """

    event_name = "quiz.answered"
    seat: int
    question: int
    spent_ms: int
    worth: int
    right: bool | None = None
    choices: tuple[int, ...] = ()
    value: float | None = None
    text: Personal[str] | None = None
    group: int | None = None
    near: bool = False


class Ruled(Event):
    event_name = "quiz.ruled"
    question: int
    group: int
    text: Personal[str]
    right: bool


class Mark(NamedTuple):
    """With neither `right` nor `value`, it clears the cell."""

    question: int
    seat: int
    right: bool | None
    value: float | None
    worth: int


class PaperMarked(Event):
    event_name = "quiz.paper_marked"
    marks: list[Mark]


class KeyCorrected(Event):
    """The phones' answers are judged anew by these indexes, or by this value. Staff's marks stand."""

    event_name = "quiz.key_corrected"
    question: int
    correct: tuple[int, ...]
    value: float | None


class QuestionWithdrawn(Event):
    event_name = "quiz.question_withdrawn"
    question: int
    withdrawn: bool
