"""The arithmetic of a shift's table. docs/results.md gives the reasons for each rule."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from scenarios.ranking import ranked

Key = TypeVar("Key")


@dataclass(frozen=True, slots=True)
class Side:
    """Whoever took one place in a game: a team as it played, or a single player."""

    place: int
    accounts: Sequence[int]
    team: str | None = None


@dataclass(frozen=True, slots=True)
class Award:
    place: int
    points: int


@dataclass(frozen=True, slots=True)
class Line(Generic[Key]):
    place: int
    who: Key
    total: int
    awards: Sequence[Award | None]  # one for each game


def player_places(sides: Iterable[Side]) -> dict[int, int]:
    return {account: side.place for side in sides for account in side.accounts}


def team_places(sides: Sequence[Side], teams: Collection[str], team_of: Mapping[int, str]) -> dict[str, int]:
    """Teams in the order of their best side, so that a team gains nothing by its size."""
    best: dict[str, int] = {}
    for side in sides:
        if team := _played_for(side, teams, team_of):
            best[team] = min(side.place, best.get(team, side.place))
    # When nobody won the game, no team is first either.
    top = min((side.place for side in sides), default=1)
    return {team: max(place, top) for team, place in ranked({team: -place for team, place in best.items()}).items()}


def _played_for(side: Side, teams: Collection[str], team_of: Mapping[int, str]) -> str | None:
    if side.team in teams:
        return side.team
    homes = Counter(team_of[account] for account in side.accounts if account in team_of)
    if not homes:
        return side.team  # guests stand under their own name
    home, players = homes.most_common(1)[0]
    return home if 2 * players > len(side.accounts) else None


def duel_sides(wins: Iterable[tuple[int, int]]) -> list[Side]:
    """From (winner, loser) pairs. An opponent counts once, so beating a friend all day gains nothing."""
    beaten: dict[int, set[int]] = defaultdict(set)
    for winner, loser in wins:
        beaten[winner].add(loser)
    return [Side(place, [account]) for account, place in ranked({a: len(b) for a, b in beaten.items()}).items()]


def table(
    games: Sequence[Mapping[Key, int]], points: Sequence[int], everyone: Iterable[Key], name: Callable[[Key], str]
) -> list[Line[Key]]:
    """`games` holds the places in each game. Equal totals share a place, and are listed by name."""

    def award(place: int | None) -> Award | None:
        return None if place is None else Award(place, points[place - 1] if place <= len(points) else 0)

    awards = {who: [award(places.get(who)) for places in games] for who in sorted(everyone, key=name)}
    totals = {who: sum(each.points for each in won if each) for who, won in awards.items()}
    return [Line(place, who, totals[who], awards[who]) for who, place in ranked(totals).items()]
