"""The shapes of a table's views."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from scenarios.boom.events import Ending, Special, Verdict
from scenarios.boom.play import Phase
from scenarios.boom.quiz import Eight


class BoomQuestion(TypedDict):
    id: int
    text: str
    answers: list[str]
    special: Special | None
    labels: NotRequired[list[str]]  # where one answer names others: "Both A and B"


class BoomTurn(TypedDict):
    """A turn that ran out of time does not give its question away."""

    id: int
    name: str
    verdict: Verdict
    penalty: bool
    text: NotRequired[str]
    chosen: NotRequired[str]
    solution: NotRequired[str]


class BoomPlayer(TypedDict):
    name: str
    clock_ms: int
    right: int
    mistakes: int
    out: bool


class BoomTerms(TypedDict):
    seats: int
    clock_s: int
    prepare_s: int
    target: int
    penalty_s: int
    million: bool
    eight: Eight


class BoomPublic(TypedDict):
    phase: Literal[Phase, "over"]
    penalties: bool
    turn: str | None
    deadline: int | None
    special: Special | None
    right: int
    question: BoomQuestion | None
    last: BoomTurn | None
    players: list[BoomPlayer]
    winners: list[str]
    ending: Ending | None
    shared_device: bool
    set: str | None
    settings: BoomTerms


class BoomMe(TypedDict):
    name: str


class BoomStaff(TypedDict):
    pass


Public = BoomPublic
Me = BoomMe
Staff = BoomStaff
