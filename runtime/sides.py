"""Whom a game's sides play for in a shift. docs/results.md gives the reasons for each rule."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from runtime.database.statements import run_sql
from runtime.shifts.plan import name_key, team_key
from scenarios.state import Side

_TEAMS_OF_ENTRANTS = """
    SELECT member.account_id, team.id, team.name, team.shift_id FROM entrant
    JOIN member ON member.account_id = entrant.account_id JOIN team ON team.id = member.team_id
    WHERE entrant.game_id = ? AND team.only_for_id IS NULL ORDER BY team.id
"""
_TEAMS_OF_SHIFT = """
    SELECT member.account_id, team.id, team.name, team.shift_id FROM team LEFT JOIN member ON member.team_id = team.id
    WHERE team.shift_id = ? AND team.only_for_id IS NULL ORDER BY team.id
"""
_TEAM_OF_ENTRANT = """
    SELECT team.{} FROM member JOIN team ON team.id = member.team_id JOIN game ON game.shift_id = team.shift_id
    WHERE member.account_id = entrant.account_id AND game.id = entrant.game_id AND team.only_for_id IS NULL
    ORDER BY team.id DESC LIMIT 1
"""
_ROSTER = """
    SELECT account.id, account.login, account.name FROM roster_entry
    JOIN account ON account.id = roster_entry.account_id WHERE roster_entry.shift_id = ?
"""


TeamKey = int | str  # the id of a shift's team, or the name of guests


@dataclass(frozen=True, slots=True)
class Placed:
    """A side as a shift's table counts it."""

    place: int
    accounts: Sequence[int]
    team: TeamKey | None = None
    score: float | None = None
    earns: bool = True


class Allegiance(NamedTuple):
    """The columns of a stored side that say whom it played for."""

    shift: int | None
    team_id: int | None
    team_name: str | None
    player: int | None


def played_for(
    name: str | None, accounts: Sequence[int], teams: Collection[str], team_of: Mapping[int, str]
) -> str | None:
    """The team of that name, or else the one that most of the players are in. A mixed side has none."""
    if name in teams:
        return name
    homes = Counter(team_of[account] for account in accounts if account in team_of)
    if not homes:
        return name  # guests stand under their own name
    home, players = homes.most_common(1)[0]
    return home if 2 * players > len(accounts) else None


def note_first_teams(game: int, run: Callable[..., Any] = run_sql) -> None:
    """A cup may last all week, and outlive a player's stay or their team. A migration calls this too."""
    team_id, name = _TEAM_OF_ENTRANT.format("id"), _TEAM_OF_ENTRANT.format("name")
    run(f"UPDATE entrant SET first_team_id = ({team_id}), first_team_name = ({name}) WHERE game_id = ?", game)


class Allegiances:
    """The teams as they stand now. A game in no shift goes by the newest team of each of its players.

    A migration reads through this too, with a `run` of its own, so it asks only for columns that every format has.
    """

    def __init__(
        self,
        game: int,
        shift: int | None,
        run: Callable[..., Any] = run_sql,
        at_start: Iterable[tuple[int, int, str]] = (),
    ) -> None:
        """`at_start` has players with the id and name of the team they began in. It serves those who have none now."""
        self._shift, self._run = shift, run
        rows = (run(_TEAMS_OF_SHIFT, shift) if shift else run(_TEAMS_OF_ENTRANTS, game)).fetchall()
        self.team_of: dict[int, str] = {account: name for account, _, name, _ in rows if account}
        self._teams = {name: (of_shift, team) for _, team, name, of_shift in rows}
        self._names = {team: name for _, team, name, _ in rows}
        for account, team, name in at_start:
            name = self._names.setdefault(team, name)
            self._teams.setdefault(name, (shift, team))
            self.team_of.setdefault(account, name)
        self._spellings = {team_key(name): name for name in self._teams}
        self._roster: list[tuple[int, set[str]]] | None = None

    def of(self, side: Side) -> Allegiance:
        name = side.name and (self._names.get(side.team) or self._spellings.get(team_key(side.name), side.name))
        is_bare_name = not side.accounts and side.team is None and name not in self._teams
        player = self._person_called(name) if name and is_bare_name else None
        team = self.team_of.get(player) if player else played_for(name, side.accounts, self._teams, self.team_of)
        return Allegiance(*self._teams.get(team or "", (self._shift, None)), team, player)

    def of_players(self, side: Side, allegiance: Allegiance) -> dict[int, str]:
        """A borrowed player played for the side's team, and those of a mixed side for their own. Guests have none."""
        members = (account for account in side.accounts if account in self.team_of)
        return {account: allegiance.team_name or self.team_of[account] for account in members}

    def _person_called(self, name: str) -> int | None:
        """The one person on the roster with this login or name, or else with these words in their name."""
        if self._roster is None:
            rows = self._run(_ROSTER, self._shift).fetchall()
            self._roster = [(account, {*name_key(each)}) for account, *names in rows for each in names]
        typed = {*name_key(name)}
        exact = {account for account, words in self._roster if words == typed}
        found = exact or {account for account, words in self._roster if words > typed}
        return min(found) if len(found) == 1 else None
