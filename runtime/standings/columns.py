"""What each counted game gives, kept from one working-out of a shift's table to the next."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from models import Game
from runtime.database.statements import Values, row_from
from runtime.engine.journal import Replica
from runtime.giving_way import give_way, giving_way
from runtime.kind import Pool
from runtime.kinds.registry import KINDS
from runtime.sides import TeamKey
from runtime.standings.counting import counting_of
from runtime.standings.inputs import Inputs
from runtime.standings.outcomes import Outcome, Outcomes
from runtime.tally import Award, Rule, awards_for
from scenarios.points import to_hundredths
from scenarios.state import Status


@dataclass(frozen=True, slots=True, eq=False)
class Column:
    game: Game | None  # None: a pool
    teams: dict[TeamKey, Award]
    players: dict[int, Award]
    team_names: dict[int, str]
    veterans: Sequence[int]
    follows_people: bool
    has_sides: bool


@dataclass(slots=True)
class Columns:
    """One shift's. Between games it lets the event loop run, so the caller must see that it has one user at a time."""

    shift: int
    shown: list[Column] = field(default_factory=list)  # those that have places: the games, then the pools
    pools: list[Pool] = field(default_factory=list)
    player_totals: Counter[int] = field(default_factory=Counter)  # in hundredths
    people: set[int] = field(default_factory=set)  # whoever is on its roster, once was, or played for its teams
    inputs: Inputs | None = None
    _of_games: dict[int, tuple[Values, Column]] = field(default_factory=dict)
    _pooled: dict[tuple[int, int, int], Outcome] = field(default_factory=dict)
    _replicas: dict[tuple[int, int], Replica] = field(default_factory=dict)  # of running games. Not the engine's own

    def update(self, inputs: Inputs) -> None:
        """Reads only the games that these inputs have changed."""
        self._drop_outdated(inputs)
        outcomes = Outcomes(self.shift, inputs.people)
        for game, values in inputs.games.items():
            if game not in self._of_games:
                self._of_games[game] = values, self._of_game(row_from(Game, values), outcomes, inputs)
                give_way()
        columns = [column for game in inputs.games if (column := self._of_games[game][1]).has_sides]

        self.people = {account for account, *_ in inputs.people.roster} | inputs.people.departed
        for column in giving_way(columns):
            self.people.update(column.veterans)
        self.pools = []
        for kind, games in inputs.pools.items():
            if (pool := KINDS[kind].pool) and (column := self._of_pool(pool, games, outcomes, inputs)).has_sides:
                columns.append(column)
                self.pools.append(pool)

        self._add(set(self.shown).difference(columns), sign=-1)
        self._add(set(columns).difference(self.shown), sign=1)
        self.shown, self.inputs = columns, inputs

    def _drop_outdated(self, inputs: Inputs) -> None:
        before = self.inputs or inputs
        same_rules = (before.scale, before.divisions) == (inputs.scale, inputs.divisions)
        same_people = before.people == inputs.people
        self._of_games = {
            game: (values, column)
            for game, (values, column) in self._of_games.items()
            if same_rules and values == inputs.games.get(game) and (same_people or not column.follows_people)
        }
        pooled = set[tuple[int, int, int]]().union(*inputs.pools.values())
        self._pooled = {
            stamp: outcome
            for stamp, outcome in self._pooled.items()
            if stamp in pooled and (same_people or not outcome.follows_people)
        }
        self._replicas = {key: replica for key, replica in self._replicas.items() if replica.id in inputs.games}

    def _of_game(self, game: Game, outcomes: Outcomes, inputs: Inputs) -> Column:
        kind, key = KINDS[game.kind], (game.id, game.resettled)
        replica = self._replicas.pop(key, None)
        if game.status == Status.FINISHED:
            outcome = outcomes.stored(game.id)
        elif game.suspended_at:
            outcome = Outcome((), {}, (), follows_people=False)
        else:
            self._replicas[key] = replica = replica or Replica(game.id, kind)
            outcome = outcomes.running(replica, game.seq)
        counting = counting_of(game)
        scale = None if counting.by == "score" else counting.points or inputs.scale
        return _column(game, outcome, Rule(scale, to_hundredths(counting.weight)), inputs)

    def _of_pool(self, pool: Pool, games: list[tuple[int, int, int]], outcomes: Outcomes, inputs: Inputs) -> Column:
        """The games that the shift's people played among themselves, as one."""
        among_themselves, names = [], dict[int, str]()
        for stamp in games:
            if stamp not in self._pooled:
                self._pooled[stamp] = outcomes.stored(stamp[0])
                give_way()
            outcome = self._pooled[stamp]
            if outcome.sides and all(side.accounts and self.people.issuperset(side.accounts) for side in outcome.sides):
                among_themselves.append(outcome.sides)
                names |= outcome.team_names
        return _column(None, Outcome(pool.combine(among_themselves), names, (), True), Rule(inputs.scale), inputs)

    def _add(self, columns: Iterable[Column], sign: int) -> None:
        for column in columns:
            for account, award in column.players.items():
                self.player_totals[account] += sign * to_hundredths(award.points)
            give_way()


def _column(game: Game | None, outcome: Outcome, rule: Rule, inputs: Inputs) -> Column:
    teams, players = awards_for(outcome.sides, rule, dict(inputs.divisions.items()))
    return Column(
        game, teams, players, outcome.team_names, outcome.veterans, outcome.follows_people, bool(outcome.sides)
    )
