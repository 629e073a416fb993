"""All that a shift's table follows from, as plain values that are quick to read and to compare.

The table is kept for as long as these stay equal, so no writer has to announce a change, on any worker.
"""

from collections.abc import Collection
from typing import NamedTuple

from models import Game, Shift
from runtime.accounts.team_cards import TEAM_CARD
from runtime.database.statements import Values, read_row, read_values, row_from, run_sql
from runtime.kinds.registry import KINDS
from runtime.standings.counting import counting_of
from scenarios.points import from_hundredths

USUAL_POINTS = (10, 8, 6, 5, 4, 3, 2, 1)

Person = tuple[int, str, str, str]  # id, login, login's key and name
_PERSON = "SELECT account.id, login, login_key, name FROM account"
_OWN_TEAMS = "team.shift_id = ? AND team.only_for_id IS NULL"


class People(NamedTuple):
    """Who is in the shift today, and in which team."""

    teams: dict[int, str]
    team_of: dict[int, int]
    roster: list[Person]
    departed: set[int]


class Given(NamedTuple):
    """An award, or a fine."""

    id: int
    at: int
    team_id: int | None
    team_name: str | None
    account: int | None
    hundredths: int
    reason: str

    @property
    def points(self) -> float:
        return from_hundredths(self.hundredths)


class Inputs(NamedTuple):
    scale: list[int]
    divisions: dict[int, str]  # by team, also a deleted one
    people: People
    # Whole rows, by id. Their `seq` and `resettled` tell when a game's stored places have changed.
    games: dict[int, Values]
    pools: dict[str, list[tuple[int, int, int]]]  # by kind: the id, `seq` and `resettled` of each game, oldest first
    awards: list[tuple[int, int, int | None, str | None, int | None, int, str]]  # as in `Given`, oldest first


def points_of(shift: Shift) -> list[int]:
    return list(shift.place_points or USUAL_POINTS)


def read_inputs(shift: Shift) -> Inputs:
    shift = read_row(Shift, shift.id) or shift
    awards = "SELECT id, at, team_id, team_name, account_id, hundredths, reason FROM shift_award"
    return Inputs(
        scale=points_of(shift),
        divisions=dict(run_sql("SELECT team_id, name FROM team_division WHERE shift_id = ?", shift.id).fetchall()),
        people=_people(shift.id),
        games=_games(shift.id),
        pools={
            name: _pooled(shift, name)
            for name, kind in KINDS.items()
            if kind.pool and getattr(shift, kind.pool.switch.name)
        },
        awards=run_sql(f"{awards} WHERE shift_id = ? ORDER BY id", shift.id).fetchall(),
    )


def read_persons(accounts: Collection[int]) -> list[Person]:
    ids = ", ".join(f"{account:d}" for account in accounts)
    return run_sql(f"{_PERSON} WHERE id IN ({ids}) AND role != ? ORDER BY id", TEAM_CARD).fetchall() if ids else []


def roster_of(shift: int) -> list[Person]:
    enrolled = "JOIN roster_entry ON account_id = account.id WHERE shift_id = ? ORDER BY account_id"
    return list(run_sql(f"{_PERSON} {enrolled}", shift).fetchall())


def _people(shift: int) -> People:
    members = f"SELECT account_id, team.id FROM member JOIN team ON team.id = team_id WHERE {_OWN_TEAMS}"
    return People(
        teams=dict(run_sql(f"SELECT id, name FROM team WHERE {_OWN_TEAMS} ORDER BY id", shift).fetchall()),
        team_of=dict(run_sql(f"{members} ORDER BY team.id", shift).fetchall()),
        roster=roster_of(shift),
        departed={account for (account,) in run_sql("SELECT account_id FROM departure WHERE shift_id = ?", shift)},
    )


def _games(shift: int) -> dict[int, Values]:
    """The counted games that have finished, in that order, and then those that count as they stand."""
    counted = "shift_id = ? AND counted AND NOT practice AND status = ?"
    finished = read_values(Game, f"{counted} ORDER BY finished_at, id", shift, "FINISHED")
    active = read_values(Game, f"{counted} ORDER BY id", shift, "ACTIVE")
    running = [values for values in active if counts_as_it_stands(row_from(Game, values))]
    return {values[0]: values for values in (*finished, *running)}


def counts_as_it_stands(game: Game) -> bool:
    return KINDS[game.kind].counts_running and counting_of(game).running


def _pooled(shift: Shift, kind: str) -> list[tuple[int, int, int]]:
    """The games of a kind that ended while the shift lasted."""
    sql = "SELECT id, seq, resettled FROM game WHERE kind = ? AND finished_at >= ?"
    until, end = ("", ()) if shift.ends_at is None else (" AND finished_at <= ?", (shift.ends_at,))
    return list(run_sql(f"{sql}{until} ORDER BY finished_at, id", kind, shift.created_at, *end).fetchall())
