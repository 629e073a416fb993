from typing import Literal

from scenarios.commands import Access, Body, Move, Number
from scenarios.refusals import Text
from scenarios.wording import Action

QUIZ_ENDED = Action("boom.ended", "Ended the game as a loss for all")


class JoinTable(Move):
    """Take a seat at a table that has not started."""

    type: Literal["join"] = "join"


class LeaveTable(Move):
    """Give the seat up before the start."""

    type: Literal["leave"] = "leave"


class GiveAnswer(Move):
    """Answer `question` (its id) with an index into the answers shown. The outcome is `right` or `wrong`."""

    type: Literal["answer"] = "answer"
    question: Number
    answer: Number


class EndQuiz(Body):
    """End a running quiz as a loss for all."""

    access = Access.HOST
    type: Literal["end"] = "end"

    def describe(self) -> Text:
        return QUIZ_ENDED()
