"""Places, as the format gives them. Equals share one, and the next is counted past them: 1, 2, 3, 3, 5."""

from scenarios.tournament.formats.base import TableLine
from scenarios.tournament.formats.round_robin import Record, tally
from scenarios.tournament.play import Play

__all__ = ["Record", "champion", "places", "records", "table"]


def places(play: Play) -> dict[int, int]:
    """By seat, best first."""
    return play.format.places(play.progress())


def champion(play: Play) -> int | None:
    return play.format.champion(play.progress())


def table(play: Play) -> list[TableLine]:
    return play.format.table(play.progress())


def records(play: Play) -> dict[int, Record]:
    """Each entrant's wins and score difference, where every match has two sides."""
    return tally(play.progress())
