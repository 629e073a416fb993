"""The shapes of a duel's views."""

from typing import Literal

from typing_extensions import TypedDict

from scenarios.duel.events import Outcome

Who = Literal["me", "opponent"]


class DuelPlayer(TypedDict):
    name: str
    turns_won: int


class DuelPublic(TypedDict):
    players: list[DuelPlayer]
    turn: int
    turns: int
    turn_s: int


class DuelTurn(TypedDict):
    turn: int
    number: int
    mine: int | None
    theirs: int | None
    result: Outcome


class DuelMe(TypedDict):
    turn: int
    waiting_for: Who | None
    guess: int | None
    deadline: int | None
    opponent: str
    result: Outcome | None
    left: Who | None
    history: list[DuelTurn]


class DuelStaff(TypedDict):
    pass


Public = DuelPublic
Me = DuelMe
Staff = DuelStaff
