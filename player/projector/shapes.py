"""The shapes of the scenes that a projector's script reads."""

from typing import Any, Literal, NotRequired

from typing_extensions import TypedDict

from scenarios.shapes import Heading


class SceneRow(TypedDict):
    place: int
    name: str
    score: float | None
    written: NotRequired[str]  # shown in place of the score
    disqualified: NotRequired[bool]
    solved: NotRequired[int]  # these two stand for the score in a ranking by time
    time: NotRequired[str]


class SceneJoin(TypedDict):
    url: str
    qr: str  # a data: address


class SameScene(TypedDict):
    """The reply when the game has not changed."""

    now: int


class GameScene(Heading):
    """A game's `Projector.view` may add fields. `matches` and `playing` are empty unless it fills them."""

    game: int
    kind: str
    seq: int
    screen: str | None
    public: dict[str, Any]
    rows: list[SceneRow | None]  # None is a place that is not revealed yet
    more: int  # how many rows are left out
    deadline: int | None
    matches: list[dict[str, Any]]
    playing: int
    join: SceneJoin | None  # None when phones cannot reach the server
    roster_only: bool


class SceneDivision(TypedDict):
    name: str | None  # None: the teams that are in no division
    rows: list[SceneRow]


class ShiftScene(TypedDict):
    kind: Literal["shift"]
    title: str
    now: int
    teams: list[SceneRow]
    divisions: list[SceneDivision]  # the same teams; empty if the shift has no divisions
    players: list[SceneRow]
