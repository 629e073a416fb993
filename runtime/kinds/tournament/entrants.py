"""Whom the names on a tournament's list stand for: a team of its shift, a roster player, or nobody with an account."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cached_property

from models import Account, Entrant, Game, RosterEntry, Team, TeamCard
from runtime.accounts.names import find_account
from runtime.engine.engine import Engine
from runtime.teams import players_of, team_names
from scenarios.commands import NAME_LENGTH
from scenarios.contract import Json
from scenarios.refusals import Forbidden, Invalid, Refusal, Text
from scenarios.state import LIVE, SERVER, Actor, Role
from scenarios.tournament import entering, pasting
from scenarios.tournament.entering import name_taken
from scenarios.tournament.entry_commands import AddEntrant, AddEntrants, SeatTeamCards
from scenarios.tournament.listed import Listed, spelling


class Directory:
    """A player who hosts may enter only bare names and themselves: others decide for themselves whether to play."""

    def __init__(self, shift: int | None, author: Actor | None = None) -> None:
        self._player = author.account if author and author.role is Role.PLAYER else None
        self._shift = None if self._player else shift

    @cached_property
    def teams(self) -> dict[str, Team]:
        """By spelling."""
        teams = Team.select().where(Team.shift == self._shift, Team.only_for.is_null()).order_by(Team.id)
        return {spelling(team.name): team for team in teams} if self._shift else {}

    @cached_property
    def roster(self) -> dict[str, Account]:
        """By login."""
        accounts = Account.select().join(RosterEntry).where(RosterEntry.shift == self._shift)
        return {account.login: account for account in accounts.order_by(Account.name, Account.login)}

    @cached_property
    def team_of(self) -> dict[int, str]:
        """By account."""
        return team_names(self._shift) if self._shift else {}

    def entry(self, name: str, logins: Sequence[str] | None = None) -> Listed:
        """As a draft keeps it. A team's players are left open until it is announced."""
        if logins is None:
            is_player = name in self.roster and spelling(name) not in self.teams
            return Listed(accounts=[self.roster[name].id]) if is_player else Listed(name=name)
        accounts = {account.id: account.login for account in map(self._account, logins)}
        return Listed(name=None if list(accounts.values()) == [name] else name, accounts=list(accounts))

    def names_in(self, pasted: str, known: Iterable[str] = ()) -> list[str]:
        names = pasting.names_in(pasted, {*known, *self.roster, *(team.name for team in self.teams.values())})
        if long := next((name for name in names if len(name) > NAME_LENGTH), None):
            text = Text("“%(start)s…” is too long for a name. Put each name on a line of its own.", start=long[:30])
            raise Invalid("name_too_long", text, field="entrants")
        return names

    def filled_in(self, entries: Sequence[Listed]) -> list[Listed]:
        """Gives each name of a team its players, but for those whom another entry names."""
        by_id = {team.id: team for team in self.teams.values()}
        players = players_of(by_id)
        named = {account for entry in entries for account in entry.accounts or ()}

        def filled(entry: Listed) -> Listed:
            team = by_id.get(entry.team or 0) or self.teams.get(spelling(entry.name or ""))
            if entry.accounts is not None or team is None:
                return Listed(name=entry.name, accounts=entry.accounts or [])
            accounts = [account for account in players[team.id] if account not in named]
            return Listed(name=entry.name, accounts=accounts, team=team.id)

        return list(map(filled, entries))

    def meant_by(self, command: AddEntrant | AddEntrants) -> list[Listed]:
        if isinstance(command, AddEntrant):
            return self.filled_in([self.entry(command.name, command.players)])
        if command.shift_teams and not self.teams:
            raise Invalid("no_teams", Text("This tournament’s shift has no teams."))
        teams = [Listed(name=team.name) for team in self.teams.values() if command.shift_teams]
        players = [Listed(accounts=[self._account(login).id]) for login in command.players or ()]
        return self.filled_in([*teams, *players, *map(self.entry, self.names_in(command.pasted))])

    def _account(self, login: str) -> Account:
        account = find_account(login)
        if self._player and (account is None or account.id != self._player):
            raise Forbidden("forbidden", Text("Only staff can enter another person’s account. Send them the link."))
        if account is None:
            raise Invalid("unknown_player", Text("There is no account with the login “%(login)s”.", login=login))
        return account


def seat_team_cards(engine: Engine, kind: str) -> None:
    """A cup may last all week, and the cards be printed on its second day."""
    held = TeamCard.select().where(TeamCard.team.is_null(False))
    carded = Game.shift.in_(held.select(TeamCard.shift))
    for row in list(Game.select().where(Game.kind == kind, Game.status.in_(LIVE), carded)):
        cards = {card.team_id or 0: card.account_id for card in held.where(TeamCard.shift == row.shift_id)}
        with suppress(Refusal), engine.reading(row.id) as replica:
            if entering.seat_team_cards(replica.game, cards):
                engine.execute(row.id, SERVER, SeatTeamCards(cards=cards))


def drafted(row: Game) -> list[Listed]:
    """Without the accounts that have been deleted since."""
    entries = [Listed.model_validate(entry) for entry in row.settings.get("listed", ())]
    real = _logins(entries)
    kept = (
        entry.model_copy(update={"accounts": entry.accounts and [each for each in entry.accounts if each in real]})
        for entry in entries
    )
    return [entry for entry in kept if entry.name or entry.accounts]


def as_drafted(entrants: Iterable[Listed]) -> list[Json]:
    """For the game's settings. A team's players are asked for afresh at the next announcement."""
    return [
        each.model_dump() | ({} if each.accounts and each.team is None else {"accounts": None}) for each in entrants
    ]


def by_name(entries: Sequence[Listed]) -> dict[str, Listed]:
    logins = _logins(entries)
    return {entry.name or logins[(entry.accounts or [])[0]]: entry for entry in entries}


def written(entries: Sequence[Listed]) -> list[Json]:
    """For a game file."""
    logins = _logins(entries)
    return [
        {"name": name} | ({} if entry.accounts is None else {"players": [logins[each] for each in entry.accounts]})
        for name, entry in by_name(entries).items()
    ]


def require_distinct(names: Iterable[str], entries: Iterable[Listed]) -> None:
    spellings: set[str] = set()
    accounts: set[int] = set()
    for name, entry in zip(names, entries, strict=True):
        if spelling(name) in spellings:
            raise Invalid("invalid", Text("Two entrants are called “%(name)s”.", name=name), field="entrants")
        if accounts.intersection(entry.accounts or ()):
            text = Text("“%(name)s” cannot be entered: a player cannot play for two entrants.", name=name)
            raise Invalid("invalid", text, field="entrants")
        spellings.add(spelling(name))
        accounts.update(entry.accounts or ())


def require_no_namesake(row: Game, entries: Sequence[Listed]) -> None:
    """Those who joined outlive a draft, which may have gained a name that is spelt like the login of one."""
    if names := {spelling(entry.name): entry.name for entry in entries if entry.name and not entry.accounts}:
        for login in Account.select(Account.login).join(Entrant).where(Entrant.game == row).scalars():
            if name := names.get(spelling(login)):
                raise name_taken(name)


def _logins(entries: Iterable[Listed]) -> dict[int, str]:
    ids = [account for entry in entries for account in entry.accounts or ()]
    return {each.id: each.login for each in Account.select().where(Account.id.in_(ids))} if ids else {}
