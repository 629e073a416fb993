"""How duels count in a shift's standings."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from runtime.kind import Box, Pool
from runtime.sides import Placed
from scenarios.ranking import ranked
from scenarios.refusals import Text


def by_opponents_beaten(wins: Iterable[tuple[int, int]]) -> list[Placed]:
    """From (winner, loser) pairs. An opponent counts once, so beating a friend all day gains nothing."""
    beaten: dict[int, set[int]] = defaultdict(set)
    for winner, loser in wins:
        beaten[winner].add(loser)
    return [Placed(place, [account]) for account, place in ranked({a: len(b) for a, b in beaten.items()}).items()]


def _combine(duels: Sequence[Sequence[Placed]]) -> list[Placed]:
    """A player stands for the team of their latest win."""
    decided = [duel for duel in duels if len(duel) == 2 and duel[0].place < duel[1].place]
    team_of = {winner.accounts[0]: winner.team for winner, _ in decided}
    places = by_opponents_beaten((winner.accounts[0], loser.accounts[0]) for winner, loser in decided)
    return [replace(each, team=team_of[each.accounts[0]]) for each in places]


POOL = Pool(
    heading=Text("Duels"),
    switch=Box(
        "duels_counted",
        Text("Duels between the shift’s players"),
        Text("They count as one game. Whoever has beaten the most different opponents is first."),
    ),
    combine=_combine,
)
