"""What staff are told before they finish, cancel or reset the game."""

from scenarios.contract import Logins
from scenarios.judged import scoring
from scenarios.judged.play import Play
from scenarios.refusals import Text
from scenarios.state import Status

SIDES_NAMED = 12
STATIONS_NAMED = 6


def consequences(play: Play, status: Status, login: Logins) -> list[Text]:
    if status is Status.FINISHED:
        return [*_empty_cells(play, login), *_awaited_judges(play)]
    if status is not Status.ACTIVE and play.changes:
        return [Text("No mark that was given will count.")]
    return []


def _empty_cells(play: Play, login: Logins) -> list[Text]:
    """Whole empty rows and columns take a line each, so that the single gaps stand out."""
    if not (count := scoring.empty_cells(play)):
        return []
    tallies = [(side.called(login), scoring.tally(play, seat)) for seat, side in play.sides.items()]
    unmarked = [name for name, tally in tallies if tally.total is None]
    marked = [(name, set(tally.empty)) for name, tally in tallies if tally.total is not None]
    unvisited = set.intersection(*(empty for _, empty in marked)) if len(marked) > 1 else set()
    gaps = [(name, empty - unvisited) for name, empty in marked if empty - unvisited]

    def titles(numbers: set[int]) -> str:
        return _listed([play.contest.stations[number - 1].title for number in sorted(numbers)], STATIONS_NAMED)

    lines = [Text("Empty cells: %(count)s.", count=count)]
    if unmarked:
        lines.append(Text("No mark at all, and so no place: %(teams)s", teams=_listed(unmarked, SIDES_NAMED)))
    if unvisited:
        lines.append(Text("Nobody has a mark for: %(stations)s", stations=titles(unvisited)))
    for name, empty in gaps[:SIDES_NAMED]:
        lines.append(Text("%(team)s — no mark for: %(stations)s", team=name, stations=titles(empty)))
    if len(gaps) > SIDES_NAMED:
        lines.append(Text("More rows with empty cells: %(count)s.", count=len(gaps) - SIDES_NAMED))
    return lines


def _listed(names: list[str], most: int) -> str:
    """A day's title has a comma of its own."""
    return "; ".join([*names[:most], "…"] if len(names) > most else names)


def _awaited_judges(play: Play) -> list[Text]:
    return [
        Text("Marks that have not come from %(judge)s: %(count)s.", judge=play.judges[judge].name, count=cells)
        for judge, cells in scoring.awaited_judges(play).items()
    ]
