"""The shapes of what every game's view has. A game declares the rest in a `shapes.py` of its own.

Pydantic describes them in OpenAPI, under their class names. On Python 3.11 it reads only typing_extensions' TypedDict.
"""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

StatusName = Literal["DEVELOP", "WAITING_ACTIVE", "ACTIVE", "FINISHED", "CANCELLED"]


class Heading(TypedDict):
    title: str
    status: StatusName
    reason: str | None
    paused: bool
    practice: bool
    run: int
    now: int
    starts_at: int | None
    auto_start: bool
    timezone: str


class EmptyPart(TypedDict):
    """The public and the staff part of a draft."""


class ShownSignature(TypedDict):
    """`host` is a player who made the game. `name` is a login."""

    role: Literal["organiser", "moderator", "player", "host"]
    name: str


class ShownMessage(TypedDict):
    id: int
    at: int
    text: str
    team: str | None
    by: ShownSignature | None


class ShownNotice(TypedDict):
    """Something that happened to the caller. `key` is stable, and `text` is in their language."""

    id: int
    at: int
    key: str
    text: str
    reason: str | None
    by: ShownSignature | None


class FrozenStandings(TypedDict):
    """`revealed_from`: this place and those below it are out."""

    at: int
    revealed_from: int | None


class OutageNotice(TypedDict):
    ended_at: int
    lost_ms: int


class Standing(TypedDict):
    """A line of a public part's `standings`, which a freeze replaces."""

    team: str | None
    score: int | float | None
    place: int


class CommonPart(TypedDict):
    messages: list[ShownMessage]


class CommonPublic(CommonPart):
    frozen: NotRequired[FrozenStandings]


class CommonStaff(CommonPart):
    start_missed: bool
    outage: OutageNotice | None
