"""Places, as the format gives them, with the disqualified last. Equals share one, and the next is counted past them."""

from itertools import groupby

from scenarios.ranking import ranked
from scenarios.tournament.formats.base import TableLine, TournamentFormat, alone_in_first
from scenarios.tournament.formats.progress import Progress
from scenarios.tournament.formats.round_robin import Record, tally
from scenarios.tournament.formats.scoring import plain
from scenarios.tournament.play import Play

__all__ = ["Record", "champion", "champion_in", "places", "points", "records", "table", "who_played"]


def places(play: Play) -> dict[int, int]:
    """By seat, best first."""
    return _places_in(play.format, play.progress())


def champion(play: Play) -> int | None:
    return champion_in(play.format, play.progress())


def champion_in(form: TournamentFormat, progress: Progress) -> int | None:
    return alone_in_first(_places_in(form, progress)) if progress.disqualified else form.champion(progress)


def table(play: Play) -> list[TableLine]:
    """Group by group, if there are groups."""
    progress = play.progress()
    table: list[TableLine] = []
    for _, group in groupby(play.format.table(progress), key=lambda line: line.group):
        lines = {line.seat: line for line in group}
        moved = _moved_up(progress, {seat: line.place for seat, line in lines.items()})
        table += [lines[seat]._replace(place=place) for seat, place in moved.items()]
    return table


def points(play: Play) -> dict[int, float]:
    """By seat. Empty where the format has none."""
    has_points = "points" in play.format.columns(play.setup)
    return {line.seat: plain(line.points) for line in play.format.table(play.progress())} if has_points else {}


def records(play: Play) -> dict[int, Record]:
    """Each entrant's wins and score difference, where every match has two sides."""
    return tally(play.progress())


def who_played(play: Play) -> set[int]:
    """The seats that have a result. A bye is none, and neither is a match that they did not come to."""
    seats: set[int | None] = set()
    for result in play.progress().results:
        if result.places:
            seats.update(seat for seat, place in zip(result.sides, result.places, strict=True) if place)
        elif (result.winner or result.draw) and None not in result.sides:
            seats.update([result.winner] if result.walkover else result.sides)
    return {seat for seat in seats if seat is not None}


def _places_in(form: TournamentFormat, progress: Progress) -> dict[int, int]:
    if form.has_table and not any(result.winner or result.draw for result in progress.results):
        return {}  # all would be first
    return _disqualified_last(form, progress, form.places(progress))


def _moved_up(progress: Progress, earned: dict[int, int]) -> dict[int, int]:
    return ranked({seat: (0, 0) if seat in progress.disqualified else (1, -place) for seat, place in earned.items()})


def _disqualified_last(form: TournamentFormat, progress: Progress, earned: dict[int, int]) -> dict[int, int]:
    """The others move up. Outside a table only one can move up to first, and only if somebody had won."""
    if not (barred := progress.disqualified):
        return earned
    moved = _moved_up(progress, earned)
    ends_in_table = form.has_table and form.layouts[-1] != "bracket"
    has_first = ends_in_table or (1 in earned.values() and alone_in_first(moved) is not None)
    return {seat: place if has_first and seat not in barred else max(place, 2) for seat, place in moved.items()}
