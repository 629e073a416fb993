"""What starting, finishing or resetting a tournament would drop or leave undone."""

from collections.abc import Iterator, Sequence
from functools import reduce

from scenarios.contract import Logins
from scenarios.refusals import Text
from scenarios.state import Game, Status
from scenarios.tournament import standings
from scenarios.tournament.draw_list import draw_list
from scenarios.tournament.play import Match, Play

MOST_NAMED = 12


def of_going_to(status: Status, game: Game[Play], login: Logins) -> Iterator[Text]:
    play = game.play
    if game.status is Status.WAITING_ACTIVE:
        if status is Status.ACTIVE:
            yield from _left_out(game, login)
            if game.timed_start and play.setup.ready_s and not play.setup.match_minutes:
                yield Text(
                    "It is before the announced time. The ready check begins at once, and whoever misses it loses."
                )
    elif status is Status.FINISHED:
        yield from _left_undone(play, login)
    elif status is not Status.CANCELLED and play.setup.check_in and play.entrants:
        yield Text("The entrants stay on the list, and must check in again.")


def _left_out(game: Game[Play], login: Logins) -> Iterator[Text]:
    def names(seats: Sequence[int]) -> Text | str:
        return _listed([_name(game.play, seat, login) for seat in seats])

    listed = draw_list(game)
    if listed.absent:
        yield Text("These have not checked in, and will be dropped: %(names)s.", names=names(listed.absent))
    if listed.short:
        yield Text("These have too few players, and will be dropped: %(names)s.", names=names(listed.short))
    if listed.moving_up:
        yield Text("These will move up from the waiting list: %(names)s.", names=names(listed.moving_up))


def _left_undone(play: Play, login: Logins) -> Iterator[Text]:
    if play.waiting:
        yield Text(
            "These reported results are not confirmed, and do not count yet: %(names)s. "
            "You can still confirm them afterwards, and the places will follow.",
            names=_listed([_called(play, match, login) for match in play.waiting.values()]),
        )
    unreported = (play.matches[match_id] for match_id in play.unsettled - play.waiting.keys())
    if count := sum(map(_is_to_be_played, unreported)):
        yield Text("Matches that will stay unplayed: %(count)s.", count=count)
    if play.format.pairs_by_round and (count := (play.format.planned_rounds(play.progress()) or 0) - len(play.stages)):
        yield Text("Rounds that will not be paired: %(count)s.", count=count)
    if not standings.places(play):
        yield Text("No match has been won, so there will be no places.")


def _is_to_be_played(match: Match) -> bool:
    """Neither a bye, nor a replay that may not be needed."""
    return match.state == "ready" or (match.fixture.number is not None and match.fixture.stage != "reset")


def _name(play: Play, seat: int, login: Logins) -> Text | str:
    """A team's bare number would read as a count."""
    team = play.entrants[seat].team
    return Text("Team %(team)s", team=team) if team and team.isdigit() else play.name(seat, login)


def _called(play: Play, match: Match, login: Logins) -> Text | str:
    """A crowd's match goes by the first two who reported it."""
    if match.is_battle:
        return Text("Match %(number)s", number=match.fixture.number)
    seats = match.position.sides if len(match.position.sides) == 2 else list(match.reports)[:2]
    one, *others = (_name(play, seat, login) for seat in seats if seat)
    return Text("%(one)s — %(other)s", one=one, other=others[0]) if others else one


def _listed(names: Sequence[Text | str]) -> Text | str:
    named = reduce(lambda earlier, name: Text("%(names)s, %(name)s", names=earlier, name=name), names[:MOST_NAMED])
    more = len(names) - MOST_NAMED
    return Text("%(names)s and %(count)s more", names=named, count=more) if more > 0 else named
