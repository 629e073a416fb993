"""Totals and places."""

from fractions import Fraction

from scenarios.judged.play import Play, Tally
from scenarios.judged.values import ONE, Exact, number_or_none
from scenarios.ranking import ranked


def tally(play: Play, seat: int) -> Tally:
    if seat not in play.tallies:
        play.tallies[seat] = _added_up(play, seat)
    return play.tallies[seat]


def _added_up(play: Play, seat: int) -> Tally:
    settings, row = play.contest.settings, play.cells.get(seat, {})
    numbered = list(enumerate(play.contest.stations, start=1))
    values = {number: row[number].value(settings.judges) if number in row else None for number, _ in numbered}
    counted = [(number, station.weight) for number, station in numbered if station.weight]
    weighted = [value * weight for number, weight in counted if (value := values[number]) is not None]
    total: Exact | None = None
    if weighted and settings.stations == "best":
        total = Fraction((max if settings.wins == "highest" else min)(weighted), ONE)
    elif weighted:
        total = Fraction(sum(weighted), ONE * (len(weighted) if settings.stations == "mean" else 1))
    empty = [number for number, _ in counted if values[number] is None]
    return Tally([number_or_none(value) for value in values.values()], total, empty)


def places(play: Play) -> dict[int, int]:
    """By seat, best first. A side with no mark has none."""
    settings = play.contest.settings
    # A station that was skipped must not make a sum of times shorter.
    gaps_help = settings.wins == "lowest" and settings.stations == "sum"
    sign = 1 if settings.wins == "highest" else -1
    rows = {seat: tally(play, seat) for seat in play.sides}
    return ranked(
        {
            seat: (-len(row.empty) if gaps_help else 0, sign * row.total)
            for seat, row in rows.items()
            if row.total is not None
        }
    )


def marks_of(play: Play, seat: int) -> int:
    """How many of a side's cells are filled."""
    cells = tally(play, seat).cells
    return len(cells) - cells.count(None)


def empty_cells(play: Play) -> int:
    return sum(len(tally(play, seat).empty) for seat in play.sides)


def awaited_judges(play: Play) -> dict[int, int]:
    """Where all of a cell's judges count: by judge, how many filled cells still lack their mark."""
    if play.contest.settings.judges == "last":
        return {}
    counted = {number for number, station in enumerate(play.contest.stations, start=1) if station.weight}
    owed = {
        judge.number: sum(
            bool(cell.marks) and not cell.correction and judge.number not in cell.marks
            for seat in play.sides
            for cell in (play.cell(seat, station) for station in counted.intersection(judge.stations))
        )
        for judge in play.judges.values()
        if judge.account
    }
    return {judge: cells for judge, cells in owed.items() if cells}


def is_complete(play: Play) -> bool:
    return not empty_cells(play) and not awaited_judges(play)
