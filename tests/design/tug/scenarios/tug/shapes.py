from typing_extensions import TypedDict


class TugLine(TypedDict):
    team: str
    score: int
    place: int


class TugPublic(TypedDict):
    standings: list[TugLine]
    cheer: str | None


class TugMe(TypedDict):
    team: str


class TugStaff(TypedDict):
    pass
