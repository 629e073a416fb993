"""Places. Equals share one, and the next is counted past them: 1, 2, 3, 3, 5."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from math import inf

from scenarios.ranking import ranked
from scenarios.tournament.play import Match, Play


@dataclass(slots=True)
class Record:
    """One entrant's line of a round robin's table."""

    played: int = 0
    beaten: list[int] = field(default_factory=list)
    difference: int = 0


def places(play: Play) -> dict[int, int]:
    """By seat, best first."""
    if play.setup.format == "round_robin":
        return ranked(_table_merits(records(play)))
    title_holder = champion(play)
    by_depth = ranked({seat: _how_far(play, seat) for seat in play.seeds})
    return {seat: place if seat == title_holder else max(place, 2) for seat, place in by_depth.items()}


def champion(play: Play) -> int | None:
    """Nobody is first when nobody won the final, or when a round robin's best cannot be told apart."""
    if play.setup.format == "round_robin":
        first = [seat for seat, place in places(play).items() if place == 1]
        return first[0] if len(first) == 1 else None
    for match in reversed(play.matches.values()):
        if match.fixture.stage != "third_place" and (match.fixture.stage, match.state) != ("reset", "skipped"):
            return match.position.winner
    return None


def records(play: Play) -> dict[int, Record]:
    table = {seat: Record() for seat in play.seeds}
    for position in (match.position for match in play.matches.values() if match.position.settled):
        score = position.score or [0, 0]
        for side, (seat, opponent) in enumerate((position.sides, position.sides[::-1])):
            assert seat
            assert opponent
            table[seat].played += 1
            table[seat].difference += score[side] - score[1 - side]
            if position.winner == seat:
                table[seat].beaten.append(opponent)
    return table


def _table_merits(table: Mapping[int, Record]) -> dict[int, tuple[float, ...]]:
    def merit(record: Record) -> tuple[float, ...]:
        wins = len(record.beaten)
        return wins, sum(len(table[seat].beaten) == wins for seat in record.beaten), record.difference

    return {seat: merit(record) for seat, record in table.items()}


def _how_far(play: Play, seat: int) -> tuple[float, ...]:
    last = play.matches_of(seat)[-1]
    if not last.position.settled and last.fixture.stage != "third_place":
        return inf, inf  # still in when the organiser ended it
    return _depth(play, last), last.position.winner == seat


def _depth(play: Play, match: Match) -> float:
    fixture = match.fixture
    if fixture.bracket == "final":
        return inf
    if fixture.bracket == "third_place":
        return (len(play.seeds) - 1).bit_length() - 0.5  # between the semi-finals and the final
    if fixture.bracket == "winners" and play.setup.format == "double":
        return max(1, 2 * fixture.round - 2)  # neither side came: out in the round that the loser drops to
    return fixture.round
