from typing import Literal

from pydantic import Field

from scenarios.commands import Access, Body, Move, Number

LOWEST, HIGHEST = 1, 20


class Guess(Move):
    """Guess this turn's number."""

    type: Literal["guess"] = "guess"
    turn: Number
    value: Number = Field(json_schema_extra={"minimum": LOWEST, "maximum": HIGHEST})


class Leave(Body):
    """Leave the duel, and lose it."""

    access = Access.ANYONE
    type: Literal["leave"] = "leave"
