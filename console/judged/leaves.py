"""Which sheets of paper a judged event needs. templates/console/judged/paper.html has a macro for each kind."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from flask_babel import gettext

from console.judged.timetable import Timetable
from runtime.kinds.judged.judges import CardHolder
from scenarios.judged.contest import Contest

Item = TypeVar("Item")

PLAN_SIZE = 32  # the most rows, and columns, that can be read on one sheet
GRID_COLUMNS = 7  # a week of daily marks
CELLS_AT_ONCE = 5000  # more is printed in parts, so that no page holds up the games


class Leaf(NamedTuple):
    macro: str
    arguments: tuple[object, ...]
    cells: int


def printouts_of(contest: Contest) -> dict[str, str]:
    """The titles of those that suit it, by their names."""
    settings = contest.settings
    if settings.preset != "stations" and settings.routes == "free":
        titles = {"jury": gettext("Running order"), "race": gettext("Start list")}
        order = {"order": titles[settings.preset]} if settings.preset in titles else {}
        return order | {"grids": gettext("Judges’ sheets")}
    plan = {"plan": gettext("Rotation plan")} if settings.routes == "rotated" else {}
    return plan | {"routes": gettext("Route sheets"), "signs": gettext("Signs"), "sheets": gettext("Judges’ sheets")}


def leaves_of(printout: str, timetable: Timetable, judges: Sequence[CardHolder]) -> Iterator[Leaf]:
    sides, stations = timetable.sides, list(enumerate(timetable.contest.stations, start=1))
    turns = range(len(timetable.starts))
    match printout:
        case "plan":
            for rows in _batches(sides, PLAN_SIZE):
                for columns in _batches(turns, PLAN_SIZE):
                    yield Leaf("plan", (rows, columns), len(rows) * len(columns))
        case "order":
            yield Leaf("running_order", (), len(sides))
        case "routes":
            yield from (Leaf("route_sheet", (side,), max(len(turns), len(stations))) for side in sides)
        case "signs":
            yield from (Leaf("sign", station, 1) for station in stations)
        case "sheets":
            yield from (Leaf("station_sheet", station, len(sides)) for station in stations)
        case "grids":
            holders: Sequence[CardHolder | None] = judges
            for judge in holders or [None]:  # with no cards yet, one sheet for anyone
                own = [each for each in stations if judge is None or each[0] in judge.stations]
                for marked in _batches(own, GRID_COLUMNS):
                    yield Leaf("grid_sheet", (marked, judge), len(sides) * len(marked))


def in_parts(leaves: Iterable[Leaf]) -> list[list[Leaf]]:
    parts: list[list[Leaf]] = [[]]
    cells = 0
    for leaf in leaves:
        if cells and cells + leaf.cells > CELLS_AT_ONCE:
            parts.append([])
            cells = 0
        parts[-1].append(leaf)
        cells += leaf.cells
    return parts


def _batches(items: Sequence[Item], size: int) -> list[Sequence[Item]]:
    return [items[start : start + size] for start in range(0, len(items), size)]
