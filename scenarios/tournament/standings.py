"""Places, as the format gives them, with the disqualified last. Equals share one, and the next is counted past them."""

from scenarios.ranking import ranked
from scenarios.tournament.formats.base import TableLine, TournamentFormat, alone_in_first
from scenarios.tournament.formats.progress import Progress
from scenarios.tournament.formats.round_robin import Record, tally
from scenarios.tournament.play import Play

__all__ = ["Record", "champion", "champion_in", "places", "records", "table"]


def places(play: Play) -> dict[int, int]:
    """By seat, best first."""
    return _places_in(play.format, play.progress())


def champion(play: Play) -> int | None:
    return champion_in(play.format, play.progress())


def champion_in(form: TournamentFormat, progress: Progress) -> int | None:
    return alone_in_first(_places_in(form, progress)) if progress.disqualified else form.champion(progress)


def table(play: Play) -> list[TableLine]:
    progress = play.progress()
    lines = {line.seat: line for line in play.format.table(progress)}
    moved = _disqualified_last(play.format, progress, {seat: line.place for seat, line in lines.items()})
    return [lines[seat]._replace(place=place) for seat, place in moved.items()]


def records(play: Play) -> dict[int, Record]:
    """Each entrant's wins and score difference, where every match has two sides."""
    return tally(play.progress())


def _places_in(form: TournamentFormat, progress: Progress) -> dict[int, int]:
    if form.has_table and not any(result.winner for result in progress.results):
        return {}  # all would be first
    return _disqualified_last(form, progress, form.places(progress))


def _disqualified_last(form: TournamentFormat, progress: Progress, earned: dict[int, int]) -> dict[int, int]:
    """The others move up. Outside a table only one can move up to first, and only if somebody had won."""
    if not (barred := progress.disqualified):
        return earned
    moved = ranked({seat: (0, 0) if seat in barred else (1, -place) for seat, place in earned.items()})
    has_first = form.has_table or (1 in earned.values() and alone_in_first(moved) is not None)
    return {seat: place if has_first and seat not in barred else max(place, 2) for seat, place in moved.items()}
