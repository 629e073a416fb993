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
    gaps = [(side, tally) for seat, side in play.sides.items() if (tally := scoring.tally(play, seat)).empty]
    lines = [Text("Empty cells: %(count)s.", count=scoring.empty_cells(play))] if gaps else []
    for side, tally in gaps[:SIDES_NAMED]:
        if tally.total is None:
            lines.append(Text("“%(team)s” has no mark, and gets no place.", team=side.called(login)))
        else:
            titles = [play.contest.stations[number - 1].title for number in tally.empty[:STATIONS_NAMED]]
            where = ", ".join([*titles, "…"] if len(tally.empty) > STATIONS_NAMED else titles)
            lines.append(Text("“%(team)s” has no mark for: %(stations)s.", team=side.called(login), stations=where))
    if len(gaps) > SIDES_NAMED:
        lines.append(Text("More rows with empty cells: %(count)s.", count=len(gaps) - SIDES_NAMED))
    return lines


def _awaited_judges(play: Play) -> list[Text]:
    return [
        Text("Marks that have not come from %(judge)s: %(count)s.", judge=play.judges[judge].name, count=cells)
        for judge, cells in scoring.awaited_judges(play).items()
    ]
