"""The shapes of a knockout's views."""

from typing import Literal

from typing_extensions import TypedDict

from scenarios.knockout.events import Phase

PairRole = Literal["hider", "guesser"]


class KnockoutSide(TypedDict):
    """`role` is null for whoever skips the round, and `choice` until the pair is judged."""

    name: str
    role: PairRole | None
    choice: int | None


class KnockoutPublicSide(KnockoutSide):
    won: bool


class KnockoutPair(TypedDict):
    pair: int
    sides: list[KnockoutPublicSide]


class KnockoutPublic(TypedDict):
    phase: Phase
    round: int
    deadline: int | None
    joined: int
    players_left: int
    winner: str | None
    prize: str
    turn_s: int
    break_s: int
    pairs: list[KnockoutPair]


class KnockoutMe(TypedDict):
    """Before the draw, `needs_joined` is how many must have joined for this player to play; null if that is sure."""

    name: str
    standing: Literal["joined", "left_out", "playing", "lost", "champion"]
    round: int | None
    pair: int | None
    role: PairRole | None
    choice: int | None
    opponent: KnockoutSide | None
    result: Literal["won", "lost"] | None
    next_pair: int | None
    needs_joined: int | None


class KnockoutStaff(TypedDict):
    players: list[str]


Public = KnockoutPublic
Me = KnockoutMe
Staff = KnockoutStaff
