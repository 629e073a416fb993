from typing import Literal

from scenarios.boom.quiz import Frozen, Quiz
from scenarios.events import Event

Special = Literal["million", "eight"]
Verdict = Literal["right", "wrong", "timeout"]
Ending = Literal["fewest_mistakes", "penalties", "last_right", "million", "friendship", "eight", "all_out", "stopped"]


class Card(Frozen):
    """A question as it was dealt. `question` and `answers` are indexes into the quiz and into that question."""

    question: int
    answers: list[int]
    special: Special | None


class QuizPublished(Event):
    event_name = "boom.quiz_published"
    quiz: Quiz


class Dealt(Event):
    event_name = "boom.dealt"
    seats: list[int]
    clock_ms: int
    deck: list[Card]


class TurnOpened(Event):
    event_name = "boom.turn_opened"
    seat: int
    card: int
    deadline: int


class QuestionAsked(Event):
    event_name = "boom.question_asked"
    id: int
    deadline: int


class TurnJudged(Event):
    """The numbers are the player's own, as they stand after the turn."""

    event_name = "boom.turn_judged"
    at: int
    verdict: Verdict
    chosen: int | None
    clock_ms: int
    right: int
    mistakes: int
    out: bool


class PenaltiesBegan(Event):
    event_name = "boom.penalties_began"
    seats: list[int]


class Ended(Event):
    event_name = "boom.ended"
    ending: Ending
    winners: list[int]
