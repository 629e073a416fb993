"""Marks are in hundredths, and a station goes by its number."""

from typing import Literal

from scenarios.events import Event
from scenarios.judged.contest import Contest
from scenarios.personal import Personal

WhyAside = Literal["overruled", "late"]


class Published(Event):
    event_name = "judged.published"
    contest: Contest
    plan: dict[int, list[int]]


class Begun(Event):
    event_name = "judged.begun"
    at: int


class JudgeAppointed(Event):
    """Also gives a judge other stations, or another name."""

    event_name = "judged.judge_appointed"
    judge: int
    account: int
    name: Personal[str]
    stations: list[int]


class JudgeDismissed(Event):
    """Their marks stay."""

    event_name = "judged.judge_dismissed"
    judge: int


class CellEvent(Event):
    event_name = "judged.cell"  # only a base
    at: int
    station: int
    seat: int
    value: int | None
    by: int  # an account
    by_organiser: bool = False
    by_card: bool = False
    judge: int | None = None  # whose mark it is, if not its sender's own
    reason: Personal[str] | None = None


class Marked(CellEvent):
    """One judge's mark is given, changed or cleared. With a reason it is the organiser's last word on that mark."""

    event_name = "judged.marked"


class Corrected(CellEvent):
    """The organiser's value for the whole cell, which stands whatever its judges give. None lifts it."""

    event_name = "judged.corrected"
    clears_marks: bool = False


class SetAside(CellEvent):
    """A judge's mark that does not count, and is kept for staff to see."""

    event_name = "judged.set_aside"
    why: WhyAside
