from typing import Literal

from pydantic import Field

from scenarios.commands import Access, Body, Move, Number
from scenarios.refusals import Text
from scenarios.wording import Action

JOINING_OPENED = Action("knockout.joining_opened", "Opened joining early")


class JoinKnockout(Move):
    """Take part. Places go to those who join first."""

    type: Literal["join"] = "join"


class OpenJoining(Body):
    """Open joining before its time."""

    access = Access.HOST
    type: Literal["open_joining"] = "open_joining"

    def describe(self) -> Text:
        return JOINING_OPENED()


class Choose(Move):
    """Hide or guess a digit. A choice is final."""

    type: Literal["choose"] = "choose"
    round: Number
    value: Number = Field(json_schema_extra={"enum": [0, 1]})
