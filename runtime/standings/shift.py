"""A shift's table, worked out from the stored results each time, so that a correction shows at once."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import cast

from peewee import ModelSelect

from models import Account, Game, Member, Result, RosterEntry, Shift, Team
from runtime.accounts.names import login_key
from runtime.standings import tally
from runtime.standings.tally import Line, Side
from scenarios.state import Status

USUAL_POINTS = (10, 8, 6, 5, 4, 3, 2, 1)


@dataclass(frozen=True, slots=True)
class Standings:
    columns: list[Game | None]  # None: all the duels, as one game
    teams: list[Line[str]]
    players: list[Line[Account]]
    team_of: dict[int, str]


def points_of(shift: Shift) -> list[int]:
    return list(shift.place_points or USUAL_POINTS)


def games_in(shift: Shift) -> "ModelSelect[Game]":
    return Game.select().where(Game.shift == shift, ~Game.practice).order_by(Game.id)


def standings_of(shift: Shift) -> Standings:
    roster = set(RosterEntry.select(RosterEntry.account).where(RosterEntry.shift == shift).scalars())
    in_shift = (Team.shift == shift) & Team.only_for.is_null()
    teams = {team.name for team in Team.select().where(in_shift)}
    team_of = {member.account_id: member.team.name for member in Member.select(Member, Team).join(Team).where(in_shift)}

    columns: list[Game | None] = []
    games: list[list[Side]] = []
    for game in games_in(shift).where(Game.counted, Game.status == Status.FINISHED).order_by(Game.finished_at, Game.id):
        if sides := _sides(game):  # a frozen game has none yet
            columns.append(game)
            games.append(sides)
    if shift.duels_counted and (sides := tally.duel_sides(_duel_wins(shift, roster))):
        columns.append(None)
        games.append(sides)

    by_team = [tally.team_places(sides, teams, team_of) for sides in games]
    by_player = [tally.player_places(sides) for sides in games]
    played = set[int]().union(*by_player)
    accounts = list(Account.select().where(Account.id.in_(list(played & roster if roster else played))))
    by_account = [{each: places[each.id] for each in accounts if each.id in places} for places in by_player]
    points = points_of(shift)
    return Standings(
        columns,
        teams=tally.table(by_team, points, teams.union(*by_team), login_key),
        players=tally.table(by_account, points, accounts, lambda account: account.login_key),
        team_of=team_of,
    )


def _sides(game: Game) -> list[Side]:
    accounts: dict[tuple[int, str | None, int], list[int]] = defaultdict(list)
    for result in Result.select().where(Result.game == game):
        side = accounts[result.place, result.team, 0 if result.team else result.id]
        if result.account_id is not None:
            side.append(result.account_id)
    return [Side(place, players, team) for (place, team, _), players in accounts.items()]


def _duel_wins(shift: Shift, roster: set[int]) -> list[tuple[int, int]]:
    """A duel has no shift of its own: it belongs to one if both players are on its roster while it lasts."""
    loss = Result.alias()
    wins = (
        Result.select(Result.account, loss.account)
        .join(Game)
        .join_from(Result, loss, on=(loss.game == Result.game) & (loss.place > Result.place))
        .where(Game.kind == "duel", Game.finished_at >= shift.created_at)
    )
    if shift.ends_at is not None:
        wins = wins.where(Game.finished_at <= shift.ends_at)
    pairs = cast(Iterable[tuple[int, int]], wins.tuples())
    return [(winner, loser) for winner, loser in pairs if winner in roster and loser in roster]
