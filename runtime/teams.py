"""Teams and their members. A player is in one team of a shift at a time."""

import secrets
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from typing import cast

from peewee import Expression

from models import Account, Entrant, Game, GameTeam, Member, Team, TeamCard, db
from runtime.database.inserting import insert_all, insert_one
from runtime.database.statements import read_row
from runtime.database.steps import listed
from runtime.database.transactions import transaction
from scenarios.refusals import Conflict, Text
from scenarios.state import Status


def new_invitation() -> str:
    return secrets.token_urlsafe(9)


def create_team(name: str, accounts: Iterable[int], only_for: Game | None = None, shift: int | None = None) -> Team:
    team_id = insert_one(Team, name=name, invitation=new_invitation(), only_for=only_for and only_for.id, shift=shift)
    insert_all(Member, ({"team": team_id, "account": account} for account in dict.fromkeys(accounts)))
    return cast(Team, read_row(Team, team_id))


def members_of(team_ids: Collection[int]) -> dict[int, list[Account]]:
    members = defaultdict(list)
    query = Member.select(Member, Account).join(Account).where(Member.team.in_(list(team_ids)))
    for member in query.order_by(Member.id):
        members[member.team_id].append(member.account)
    return members


def players_of(team_ids: Collection[int]) -> dict[int | None, list[int]]:
    """The accounts that play for each team. Its card comes first, and so leads where one must."""
    players: dict[int | None, list[int]] = {team: [] for team in team_ids}
    for card in TeamCard.select().join(Team).where(Team.id.in_(list(team_ids)), Team.shift == TeamCard.shift):
        players[card.team_id].append(card.account_id)
    # Straight from the driver: a live game waits while its teams are read.
    members = Member.select(Member.team, Member.account).where(Member.team.in_(listed(team_ids)))
    for team, account in db.execute(members.order_by(Member.id)):
        players[team].append(account)
    return players


def team_names(shift: int) -> dict[int, str]:
    """The team of each account that is in one of the shift's."""
    names = {team.id: team.name for team in Team.select().where(Team.shift == shift)}
    return {row.account_id: names[row.team_id] for row in Member.select().where(Member.team.in_(list(names)))}


def peers_of(team: Team) -> Expression:
    """Selects the teams that share names and players with this one: its game's, or else its shift's."""
    peers: Expression = (Team.only_for == team.only_for_id) & (Team.shift == team.shift_id)
    return peers


def current_team(account: Account, among: Expression) -> Team | None:
    team: Team | None = (
        Team.select().join(Member).where(Member.account == account, among).order_by(Team.id.desc()).first()
    )
    return team


class Teams:
    def __init__(self) -> None:
        self.listeners: list[Callable[[], None]] = []  # told after any edit of names or members

    def changed(self) -> None:
        for listener in self.listeners:
            listener()

    def set_members(self, team: Team, accounts: Collection[int]) -> None:
        """Whoever was in a peer team is moved. The caller holds the transaction, and calls `changed` after it."""
        peers = Team.select(Team.id).where(peers_of(team))
        leaving = (Member.team == team) | (Member.team.in_(peers) & Member.account.in_(list(accounts)))
        Member.delete().where(leaving).execute()
        for account in accounts:
            Member.create(team=team, account=account)

    def accept_invitation(self, team: Team, account: Account) -> None:
        with transaction():
            if (present := current_team(account, peers_of(team))) == team:
                return
            # Changing sides in mid-game would carry one team's hints to another.
            playing = Game.select().join(Entrant).where(Entrant.account == account, Game.status == Status.ACTIVE)
            if game := playing.switch(Game).join(GameTeam).where(GameTeam.team.in_([team, present or team])).first():
                text = Text("You are playing in “%(title)s” now. Only the organiser can move you.", title=game.title)
                raise Conflict("already_playing", text)
            self.set_members(team, [*(member.id for member in members_of([team.id])[team.id]), account.id])
        self.changed()
