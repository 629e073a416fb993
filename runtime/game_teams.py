"""The teams that an organiser gives to a game."""

from collections.abc import Sequence

from models import Account, Game, GameTeam, Shift, Team
from runtime.accounts.names import find_account, login_key
from runtime.accounts.passes import is_person
from runtime.database.statements import run_sql
from runtime.teams import create_team, members_of, players_of
from scenarios.contract import Json
from scenarios.refusals import Invalid, Text
from scenarios.state import MOST_TEAMS, Side

_NAMESAKE = "SELECT 1 FROM game_team JOIN team ON team.id = team_id WHERE game_id = ? AND name = ?"


def add_teams(game: Game, teams: Sequence[Team]) -> None:
    for team in teams[:MOST_TEAMS]:
        GameTeam.insert(game=game, team=team).on_conflict_ignore().execute()


def add_named(game: Game, name: str, logins: Sequence[str] | None = None) -> GameTeam:
    """A line of a game file. With no `logins` it means the console's team of that name, or else only a name."""
    if run_sql(_NAMESAKE, game.id, name).fetchone():
        raise Invalid("invalid", Text("Two teams are called “%(team)s”.", team=name))
    team = _shared_team(game, name) if logins is None else None
    accounts = _accounts_called(logins or ())
    return GameTeam.create(game=game, team=team or create_team(name, accounts, only_for=game))


def rows_of(game: Game) -> list[GameTeam]:
    """In the order of adding, each with its team."""
    return list(GameTeam.select(GameTeam, Team).join(Team).where(GameTeam.game == game).order_by(GameTeam.id))


def sides_of(game: Game) -> list[Side]:
    """A team's id is its seat."""
    teams = [row.team for row in rows_of(game)]
    players = players_of([team.id for team in teams])
    return [Side(team.id, players[team.id], team.name, team.id) for team in teams]


def written(game: Game) -> list[Json]:
    """For a game file. A team of the console goes by its name alone, so that an imported game follows its changes."""
    teams = [row.team for row in rows_of(game)]
    own = members_of([team.id for team in teams if team.only_for_id == game.id])
    return [
        {"name": team.name} | ({"players": [account.login for account in own[team.id]]} if team.id in own else {})
        for team in teams
    ]


def names_in(shift: Shift) -> list[str]:
    teams = Team.select().where(Team.shift == shift, Team.only_for.is_null()).order_by(Team.id).limit(MOST_TEAMS)
    return list(dict.fromkeys(team.name for team in teams))


def account_called(login: str) -> int:
    if (account := find_account(login)) is None:
        raise Invalid("unknown_player", Text("There is no account with the login “%(login)s”.", login=login))
    return account.id


def _accounts_called(logins: Sequence[str]) -> list[int]:
    """In one query, but for the first that is unknown."""
    keys = list(map(login_key, logins))
    people = Account.select(Account.login_key, Account.id).where(Account.login_key.in_(keys), is_person())
    known = {row.login_key: row.id for row in people.namedtuples()} if keys else {}
    return [known.get(key) or account_called(login) for key, login in zip(keys, logins, strict=True)]


def _shared_team(game: Game, name: str) -> Team | None:
    """Shifts reuse their teams' names, and a shift's game must not get the children of another."""
    named = Team.select().where(Team.name == name, Team.only_for.is_null()).order_by(Team.id.desc())
    fitting = [team for team in named if game.shift_id is None or team.shift_id in (game.shift_id, None)]
    return min(fitting, key=lambda team: team.shift_id != game.shift_id, default=None)
