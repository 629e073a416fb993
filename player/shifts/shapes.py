"""The programme as the projector's script reads it."""

from typing import Literal

from typing_extensions import TypedDict


class ProgrammeRow(TypedDict):
    hours: str  # such as 09:00–09:30; empty for all day
    title: str
    state: Literal["past", "now", "next"] | None


class ProgrammeScene(TypedDict):
    kind: Literal["programme"]
    screen: str
    title: str
    now: int
    day: str | None
    entries: list[ProgrammeRow]
