"""One game's sides as a shift's table counts them: the stored ones, or a running game's as they stand."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from runtime.database.statements import run_sql
from runtime.engine import results
from runtime.engine.journal import Replica
from runtime.giving_way import give_way
from runtime.sides import Placed, TeamKey, played_for
from runtime.standings.inputs import People

_SIDES = """
    SELECT seat, name, place, score, earns, shift_id, team_id, team_name, player_id FROM side
    WHERE game_id = ? AND final ORDER BY id
"""
_PLAYERS = """
    SELECT seat, result.account_id, played_for FROM result
    LEFT JOIN entrant ON entrant.game_id = result.game_id AND entrant.account_id = result.account_id
    WHERE result.game_id = ? AND result.account_id IS NOT NULL
"""


class Outcome(NamedTuple):
    sides: Sequence[Placed]
    team_names: dict[int, str]  # as they were called then
    veterans: Sequence[int]  # those who played for one of the shift's teams
    follows_people: bool  # it depends on today's teams and roster


class Outcomes:
    def __init__(self, shift: int, people: People) -> None:
        self._shift = shift
        self._accounts: dict[int, int] = {}  # one object for each id: a million copies would slow the collector
        self._ids = {name: team for team, name in people.teams.items()}
        self._team_of = {
            account: people.teams[team] for account, team in people.team_of.items() if team in people.teams
        }

    def stored(self, game: int) -> Outcome:
        """A frozen game has no sides yet."""
        accounts: dict[int, list[int]] = defaultdict(list)
        in_teams = []
        for seat, account_id, team in run_sql(_PLAYERS, game):
            account = self._accounts.setdefault(account_id, account_id)
            accounts[seat].append(account)
            if team is not None:
                in_teams.append(account)
        sides, names, shifts = [], {}, set()
        for seat, name, place, score, earns, shift, team_id, team_name, player in run_sql(_SIDES, game):
            players = [player] if player else accounts[seat]
            shifts.add(shift)
            if shift == self._shift and team_id:
                names[team_id] = team_name
            team = team_id or team_name if shift == self._shift else self._team_today(name, players)
            sides.append(Placed(place, players, team, score, bool(earns)))
        return Outcome(sides, names, in_teams if self._shift in shifts else (), bool(shifts - {self._shift}))

    def running(self, replica: Replica, seq: int) -> Outcome:
        """What finishing it now would store. During a freeze, its places are those of that moment."""
        for record in replica.unseen(seq):
            replica.apply(record)
            give_way()
        game, scenario = replica.game, replica.kind.scenario
        at_seat = {side.seat: side for side in scenario.sides(game)}
        placings = game.freeze.placings if game.freeze else scenario.results(game)
        idle, now = results.earning_nothing(scenario, game, placings), results.allegiances_now(replica.id, self._shift)
        sides, names, veterans = [], {}, list[int]()
        for placing in placings:
            if side := at_seat.get(placing.seat):
                whose = now.of(side)
                if whose.team_id and whose.team_name:
                    names[whose.team_id] = whose.team_name
                veterans += now.of_players(side, whose)
                players, team = (
                    [whose.player] if whose.player else list(side.accounts),
                    whose.team_id or whose.team_name,
                )
                sides.append(Placed(placing.place, players, team, placing.score, placing.seat not in idle))
        return Outcome(sides, names, veterans, follows_people=True)

    def _team_today(self, name: str | None, players: Sequence[int]) -> TeamKey | None:
        """For a side that finished outside this shift, only today's teams can tell."""
        team = played_for(name, players, self._ids, self._team_of)
        return team and self._ids.get(team, team)
