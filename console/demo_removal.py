"""What removing the demo takes and what it leaves. The question is written from the plan that is then carried out."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from peewee import ModelSelect

from console.demo_edits import game_is_changed, team_is_changed
from console.kinds import GAMES
from models import Account, ClubMember, Entrant, Game, GameTeam, Member, Payout, RosterEntry, Table, Team
from runtime.database.transactions import transaction
from runtime.services import services
from scenarios.refusals import Text
from scenarios.state import Role, Status


@dataclass(slots=True)
class Removal:
    games: list[Game] = field(default_factory=list)
    teams: list[Team] = field(default_factory=list)
    accounts: list[Account] = field(default_factory=list)
    kept: list[Text] = field(default_factory=list)  # why, for each game and team
    kept_accounts: list[Account] = field(default_factory=list)

    @property
    def question(self) -> list[Text]:
        lines = [Text("Remove the demo? All that you made or changed yourself stays.")]
        if self.games:
            lines.append(Text("These games go, with their results: %(names)s.", names=_listed(self.games, "title")))
        if self.teams:
            lines.append(Text("These teams go: %(names)s.", names=_listed(self.teams, "name")))
        if self.accounts:
            lines.append(Text("These players go: %(names)s.", names=_listed(self.accounts, "login")))
        lines += self.kept
        if self.kept_accounts:
            lines.append(
                Text("These players are in use, and stay: %(names)s.", names=_listed(self.kept_accounts, "login"))
            )
        return lines


def _listed(rows: Sequence[Table], column: str) -> str:
    counts = Counter(getattr(row, column) for row in rows)
    return ", ".join(name if count == 1 else f"{name} ×{count}" for name, count in counts.items())


def plan() -> Removal:
    """Games first: whatever a game that stays needs, stays with it."""
    removal = Removal()
    for game in Game.select().where(Game.is_demo).order_by(Game.id):
        if why := _why_game_stays(game):
            removal.kept.append(why)
        else:
            removal.games.append(game)
    removal.games += _games_of_demo_players_alone()
    games = [game.id for game in removal.games]
    for team in Team.select().where(Team.is_demo).order_by(Team.id):
        if why := _why_team_stays(team, games):
            removal.kept.append(why)
        else:
            removal.teams.append(team)
    in_use = set(_accounts_in_use(games, [team.id for team in removal.teams]).scalars())
    for account in Account.select().where(Account.is_demo).order_by(Account.id):
        (removal.kept_accounts if account.id in in_use else removal.accounts).append(account)
    return removal


def carry_out(removal: Removal) -> None:
    """What stays is the organiser's own from now on."""
    smena = services()
    for game in removal.games:
        smena.games.delete(game.id)
    with transaction():
        Team.delete().where(Team.id.in_([team.id for team in removal.teams])).execute()
        Account.delete().where(Account.id.in_([account.id for account in removal.accounts])).execute()
        for table in (Game, Team, Account):
            table.update(is_demo=False).where(table.is_demo).execute()
    smena.clients.drop_signed_out()


def _real_players() -> "ModelSelect[Account]":
    return Account.select(Account.id).where(~Account.is_demo, Account.role == Role.PLAYER)


def _why_game_stays(game: Game) -> Text | None:
    if game_is_changed(game):
        return _changed(game.title)
    playing = Entrant.select().where(Entrant.game == game, Entrant.account.in_(_real_players()))
    if why := next(each for each in GAMES if each.kind == game.kind).owed(game, _real_players()):
        return why
    if game.status == Status.ACTIVE and playing.exists():
        return Text("“%(name)s” stays: real players are playing it now.", name=game.title)
    return None


def _games_of_demo_players_alone() -> list[Game]:
    demo, entered = (
        Account.select(Account.id).where(Account.is_demo, Account.role == Role.PLAYER),
        Entrant.select(Entrant.game),
    )
    made_by_them = Game.host.in_(demo) | (~Game.listed & Game.id.in_(entered.where(Entrant.account.in_(demo))))
    with_others = Game.id.in_(entered.where(Entrant.account.not_in(demo)))
    return list(Game.select().where(made_by_them, ~with_others, ~Game.is_demo, ~Game.counted).order_by(Game.id))


def _why_team_stays(team: Team, going_games: list[int]) -> Text | None:
    if Member.select().join(Account).where(Member.team == team, ~Account.is_demo).exists():
        return Text("“%(name)s” stays: it has real players.", name=team.name)
    if GameTeam.select().where(GameTeam.team == team, GameTeam.game.not_in(going_games)).exists():
        return Text("“%(name)s” stays: it is in a game that stays.", name=team.name)
    return _changed(team.name) if team_is_changed(team) else None


def _changed(name: str) -> Text:
    return Text("“%(name)s” stays: you have changed it.", name=name)


def _accounts_in_use(going_games: list[int], going_teams: list[int]) -> "ModelSelect[Account]":
    """Those that somebody has made their own, and those that a game or a team which stays has."""
    in_use = (Account.role != Role.PLAYER) | (Account.name != "") | Account.phone.is_null(False)
    gone_with_games = Team.select(Team.id).where(Team.only_for.in_(going_games))
    for users in (
        RosterEntry.select(RosterEntry.account),
        Payout.select(Payout.account),
        ClubMember.select(ClubMember.account),
        Member.select(Member.account).where(Member.team.not_in(going_teams), Member.team.not_in(gone_with_games)),
        Entrant.select(Entrant.account).where(Entrant.game.not_in(going_games)),
        Game.select(Game.host).where(Game.id.not_in(going_games)),
    ):
        in_use |= Account.id.in_(users)
    return Account.select(Account.id).where(Account.is_demo, in_use)
