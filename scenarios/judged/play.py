"""The state of a judged event, and how events change it."""

from dataclasses import dataclass, field
from typing import NamedTuple

from scenarios.events import Event, Resumed
from scenarios.judged.cells import Cell, Change
from scenarios.judged.contest import JUDGE_SEATS, Contest, Contestant
from scenarios.judged.events import Begun, CellEvent, JudgeAppointed, JudgeDismissed, Published, SetAside
from scenarios.judged.rotation import Plan
from scenarios.judged.values import Exact
from scenarios.state import Score


@dataclass(slots=True)
class Judge:
    number: int
    account: int | None  # None once dismissed
    name: str
    stations: list[int]

    @property
    def seat(self) -> int:
        return JUDGE_SEATS + self.number


class Tally(NamedTuple):
    """One side's row."""

    cells: list[Score | None]  # as they are shown
    total: Exact | None
    empty: list[int]  # the stations that count and have no mark


@dataclass(slots=True)
class Play:
    contest: Contest = field(default_factory=Contest)
    sides: dict[int, Contestant] = field(default_factory=dict)  # by seat
    plan: Plan = field(default_factory=dict)
    judges: dict[int, Judge] = field(default_factory=dict)  # by number
    began_at: int | None = None  # when the timetable's first turn began
    cells: dict[int, dict[int, Cell]] = field(default_factory=dict)  # by seat, then by station
    changes: list[Change] = field(default_factory=list)
    with_asides: set[tuple[int, int]] = field(default_factory=set)  # (seat, station)
    # Kept by scoring.py, so that a mark adds up one row and not the grid.
    tallies: dict[int, Tally] = field(default_factory=dict, compare=False, repr=False)

    def cell(self, seat: int, station: int) -> Cell:
        return self.cells.get(seat, {}).get(station) or Cell()

    def judge_with(self, account: int) -> Judge | None:
        return next((judge for judge in self.judges.values() if judge.account == account), None)

    def judges_at(self, station: int) -> list[Judge]:
        return [judge for judge in self.judges.values() if judge.account and station in judge.stations]


def evolve(play: Play, event: Event) -> None:
    match event:
        case Published():
            play.contest, play.plan = event.contest, event.plan
            play.sides = {side.seat: side for side in event.contest.sides}
            play.tallies.clear()
        case Begun():
            play.began_at = event.at
        case Resumed() if play.began_at is not None:
            play.began_at += event.shift_ms
        case JudgeAppointed():
            play.judges[event.judge] = Judge(event.judge, event.account, event.name, event.stations)
        case JudgeDismissed():
            play.judges[event.judge].account = None
        case CellEvent():
            play.changes.append(change := Change(len(play.changes) + 1, event))
            play.cells.setdefault(event.seat, {}).setdefault(event.station, Cell()).add(change)
            play.tallies.pop(event.seat, None)
            if isinstance(event, SetAside):
                play.with_asides.add((event.seat, event.station))
