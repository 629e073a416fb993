"""A shift's table. It is worked out again only when something that it follows from has changed."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar
from weakref import WeakKeyDictionary

from peewee import ModelSelect

from models import Account, Game, Shift, db
from runtime.accounts.names import login_key
from runtime.database.transactions import Turn
from runtime.giving_way import giving_way
from runtime.kind import Pool
from runtime.sides import TeamKey
from runtime.standings.columns import Column, Columns
from runtime.standings.inputs import USUAL_POINTS as USUAL_POINTS
from runtime.standings.inputs import Given, Inputs, Person, read_inputs, read_persons
from runtime.standings.inputs import points_of as points_of
from runtime.tally import Award, Line
from scenarios.points import from_hundredths, to_hundredths
from scenarios.ranking import ranked

SHIFTS_KEPT = 4

Key = TypeVar("Key")


@dataclass(frozen=True, slots=True)
class Standings:
    """All who ask share one, so it must not be changed."""

    columns: list[Game | None]  # None: the next of `pools`, which come last
    teams: list[Line[str]]  # by division, and then by place
    players: list[Line[Account]]  # with only their id, login and name
    team_of: dict[int, str]
    pools: list[Pool] = field(default_factory=list)
    # Awards and fines, oldest first, by the team's name or the person's id. The totals include them.
    given: dict[str | int, list[Given]] = field(default_factory=dict)

    @property
    def games(self) -> list[Game]:
        return [game for game in self.columns if game]

    @property
    def divisions(self) -> dict[str | None, list[Line[str]]]:
        """The teams of each division, and last, under None, those that have none."""
        found = defaultdict(list)
        for line in self.teams:
            found[line.division].append(line)
        return dict(found)

    @property
    def is_empty(self) -> bool:
        return not (self.columns or self.given)

    def awarded(self, who: str | int) -> float | None:
        """The sum of a team's or a person's awards and fines, if they have any."""
        return from_hundredths(sum(each.hundredths for each in self.given[who])) if who in self.given else None

    def team_line(self, name: str | None) -> Line[str] | None:
        return next((line for line in self.teams if line.who == name), None)

    def player_line(self, account: int | None) -> Line[Account] | None:
        return next((line for line in self.players if line.who.id == account), None)

    def sources(self, line: Line[Any]) -> list[tuple[Game | Pool, Award]]:
        """Where a line's points came from, but for those that were `given`."""
        sources: list[Game | Pool] = [*self.games, *self.pools]
        return [(source, won) for source, won in zip(sources, line.awards, strict=True) if won]


def games_in(shift: Shift) -> "ModelSelect[Game]":
    return Game.select().where(Game.shift == shift, ~Game.practice).order_by(Game.id)


def standings_of(shift: Shift) -> Standings:
    tables = _kept.setdefault(db.obj, {})
    table = tables[shift.id] = tables.pop(shift.id) if shift.id in tables else KeptTable(shift.id)
    if len(tables) > SHIFTS_KEPT:
        del tables[next(iter(tables))]
    return table.current(shift)


class KeptTable:
    def __init__(self, shift: int) -> None:
        self._turn = Turn(gives_way=True)
        self._columns = Columns(shift)
        self._enrolled: list[Person] = []  # those with a line who are on the roster
        self._others: set[int] = set()  # the rest, whose names the inputs do not hold
        self._kept: tuple[list[Person], Standings] | None = None

    def current(self, shift: Shift) -> Standings:
        with self._turn:
            if (inputs := read_inputs(shift)) != self._columns.inputs:
                # A failure half-way must leave nothing half-changed behind.
                columns, self._columns, self._kept = self._columns, Columns(shift.id), None
                columns.update(inputs)
                listed = _listed(columns, inputs)
                self._enrolled = [person for person in inputs.people.roster if person[0] in listed]
                self._columns, self._others = columns, listed.difference(person[0] for person in self._enrolled)
            others = read_persons(self._others)
            if self._kept is None or self._kept[0] != others:
                self._kept = others, _assemble(self._columns, inputs, self._enrolled + others)
            return self._kept[1]


_kept: WeakKeyDictionary[Any, dict[int, KeptTable]] = WeakKeyDictionary()  # by database; the last used comes last


def _listed(columns: Columns, inputs: Inputs) -> set[int]:
    """Who has a line among the players. A shift with no roster lists whoever played."""
    played = set[int]()
    for column in giving_way(columns.shown):
        played.update(column.players)
    awarded = {account for _, _, _, _, account, *_ in inputs.awards if account}
    return (played & columns.people if inputs.people.roster else played) | awarded


def _assemble(columns: Columns, inputs: Inputs, persons: list[Person]) -> Standings:
    awards = [Given(*each) for each in inputs.awards]
    names = _team_names(columns.shown, awards) | inputs.people.teams
    given = defaultdict[str | int, list[Given]](list)
    for award in awards:
        given[award.account or names[award.team_id or 0]].append(award)
    extra = Counter({who: sum(award.hundredths for award in own) for who, own in given.items()})

    by_team = [_by_name(column.teams, names) for column in giving_way(columns.shown)]
    team_totals = dict.fromkeys([*inputs.people.teams.values(), *(who for who in given if isinstance(who, str))], 0)
    for column in giving_way(by_team):
        for team, won in column.items():
            team_totals[team] = team_totals.get(team, 0) + to_hundredths(won.points)
    # A team of today has the last word over a deleted one of the same name.
    division_of = {names[team]: inputs.divisions.get(team) for team in (*names, *inputs.people.teams)}
    divisions = defaultdict[str | None, dict[str, int]](dict)
    for team in sorted(team_totals, key=login_key):
        divisions[division_of.get(team)][team] = team_totals[team] + extra[team]

    by_player = [column.players for column in columns.shown]
    accounts = {
        account: Account(id=account, login=login, login_key=key, name=name)
        for account, login, key, name in giving_way(sorted(persons, key=lambda person: person[2]))
    }
    totals = {account: columns.player_totals[account] + extra[account] for account in accounts}
    return Standings(
        [column.game for column in columns.shown],
        teams=[
            Line(place, team, from_hundredths(divisions[division][team]), _Across(by_team, team), division)
            for division in sorted(divisions, key=lambda name: (name is None, login_key(name or "")))
            for team, place in ranked(divisions[division]).items()
        ],
        players=[
            Line(place, accounts[account], from_hundredths(totals[account]), _Across(by_player, account))
            for account, place in giving_way(ranked(totals).items())
        ],
        team_of={account: names[team] for account, team in inputs.people.team_of.items() if team in names},
        pools=columns.pools,
        given=dict(given),
    )


def _team_names(columns: list[Column], awards: list[Given]) -> dict[int, str]:
    """The last name under which each team played or was awarded. A deleted team goes by it."""
    dated = [(award.at, {award.team_id: award.team_name or ""}) for award in awards if award.team_id]
    dated += [(column.game.finished_at or 2**63 if column.game else 0, column.team_names) for column in columns]
    in_order = giving_way(sorted(dated, key=lambda each: each[0]))
    return {team: name for _, names in in_order for team, name in names.items()}


def _by_name(awards: Mapping[TeamKey, Award], names: Mapping[int, str]) -> dict[str, Award]:
    """`awards` has the best first, which counts if two teams have come to share a name."""
    return {names[team] if isinstance(team, int) else team: won for team, won in reversed(list(awards.items()))}


@dataclass(frozen=True, slots=True, eq=False)
class _Across(Sequence[Award | None], Generic[Key]):
    """One line's awards, looked up when asked: most are never shown."""

    columns: Sequence[Mapping[Key, Award]]
    who: Key

    def __iter__(self) -> Iterator[Award | None]:
        return (column.get(self.who) for column in self.columns)

    def __len__(self) -> int:
        return len(self.columns)

    def __getitem__(self, index: Any) -> Any:
        return list(self)[index]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)
