"""The arithmetic of a table of points, such as a shift's. docs/results.md gives the reasons for each rule."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Generic, NamedTuple, TypeVar

from runtime.giving_way import giving_way
from runtime.sides import Placed, TeamKey, played_for
from scenarios.points import from_hundredths, to_hundredths, weighted
from scenarios.ranking import ranked

Key = TypeVar("Key")


@dataclass(frozen=True, slots=True)
class Award:
    """What one game gave."""

    place: int
    points: float


# A long shift repeats a few awards a million times, and the garbage collector would walk each copy.
_shared_award = lru_cache(maxsize=20_000, typed=True)(Award)


@dataclass(frozen=True, slots=True)
class Line(Generic[Key]):
    place: int  # within its division
    who: Key
    total: float
    awards: Sequence[Award | None]  # one for each game
    division: str | None = None


class Rule(NamedTuple):
    """How one game's results become points."""

    scale: Sequence[int] | None  # for the first place, the second, and so on. None: the score itself
    weight: int = 100  # in hundredths

    def award(self, place: int, score: float | None) -> Award:
        points = score or 0 if self.scale is None else _for_place(self.scale, place)
        return _shared_award(place, from_hundredths(weighted(to_hundredths(points), self.weight)))


def awards_for(
    sides: Sequence[Placed], rule: Rule, division_of: Mapping[TeamKey | None, str]
) -> tuple[dict[TeamKey, Award], dict[int, Award]]:
    """What one game gives to teams and to players. Of a team's or a person's several sides, the best counts."""
    top = min((side.place for side in sides), default=1)
    earning = _without_blank_divisions(sorted((s for s in sides if s.earns), key=lambda s: s.place), division_of)
    best_first = list(_without_repeats(earning))
    award = cache(rule.award)  # a crowd shares a few objects

    best: dict[TeamKey, Placed] = {}
    for side in best_first:
        if side.team:
            best.setdefault(side.team, side)
    overall = _placed_again({team: side.place for team, side in best.items()}, top)
    places = overall | _in_divisions(overall, division_of.get, top)
    teams = {team: award(places[team], side.score) for team, side in best.items()}

    of_sides = {number: side.place for number, side in enumerate(best_first)}
    if len(best_first) < len(earning):
        of_sides = _placed_again(of_sides, top)
    of_sides |= _in_divisions(of_sides, lambda number: division_of.get(best_first[number].team), top)
    players: dict[int, Award] = {}
    for number, side in giving_way(reversed(list(enumerate(best_first)))):
        players.update(dict.fromkeys(side.accounts, award(of_sides[number], side.score)))
    return teams, players


def _without_blank_divisions(best_first: list[Placed], division_of: Mapping[TeamKey | None, str]) -> list[Placed]:
    """Where only other divisions scored, this one's sides would all be first for nothing."""
    if not division_of or not best_first or (best_first[0].score or 0) <= 0:
        return best_first
    scored = {None} | {division_of.get(side.team) for side in best_first if side.score != 0}
    return [side for side in best_first if division_of.get(side.team) in scored]


def _without_repeats(best_first: Iterable[Placed]) -> Iterator[Placed]:
    """A team's second act has nobody new in it, and must not push other teams' players down."""
    teams, accounts = set[TeamKey | None](), set[int]()
    for side in giving_way(best_first):
        if not (side.team and side.team in teams and accounts.issuperset(side.accounts)):
            yield side
        teams.add(side.team)
        accounts.update(side.accounts)


def _in_divisions(places: Mapping[Key, int], division_of: Callable[[Key], str | None], top: int) -> dict[Key, int]:
    """The places of those who are in a division, counted among its own."""
    divisions: dict[str, dict[Key, int]] = defaultdict(dict)
    for who, place in places.items():
        if division := division_of(who):
            divisions[division][who] = place
    return {who: place for each in divisions.values() for who, place in _placed_again(each, top).items()}


def _placed_again(places: Mapping[Key, int], top: int) -> dict[Key, int]:
    """The same order with no gaps. `top` is the game's best place: when nobody won it, none of these is first."""
    return {who: max(place, top) for who, place in ranked({who: -place for who, place in places.items()}).items()}


def _for_place(scale: Sequence[int], place: int) -> int:
    return scale[place - 1] if place <= len(scale) else 0


def player_places(sides: Iterable[Placed]) -> dict[int, int]:
    """Two names on one device may mean one person, whose better place counts."""
    return {account: award.place for account, award in awards_for(list(sides), Rule(()), {})[1].items()}


def team_places(sides: Sequence[Placed], teams: Collection[str], team_of: Mapping[int, str]) -> dict[str, int]:
    """Teams in the order of their best side, so that a team gains nothing by its size."""
    named = [
        Placed(side.place, (), played_for(str(side.team) if side.team else None, side.accounts, teams, team_of))
        for side in sides
    ]
    return {str(team): award.place for team, award in awards_for(named, Rule(()), {})[0].items()}


def table(
    games: Sequence[Mapping[Key, int]], points: Sequence[int], everyone: Iterable[Key], name: Callable[[Key], str]
) -> list[Line[Key]]:
    """`games` holds the places in each game. Equal totals share a place, and are listed by name."""

    def award(place: int | None) -> Award | None:
        return None if place is None else Award(place, _for_place(points, place))

    awards = {who: [award(places.get(who)) for places in games] for who in sorted(everyone, key=name)}
    totals = {who: sum(each.points for each in won if each) for who, won in awards.items()}
    return [Line(place, who, totals[who], awards[who]) for who, place in ranked(totals).items()]
