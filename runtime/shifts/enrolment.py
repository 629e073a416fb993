"""Putting people on a roster and taking them off it."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from peewee import chunked

from models import (
    Account,
    ClubMember,
    Departure,
    Entrant,
    Game,
    JournalEntry,
    Member,
    RosterEntry,
    Shift,
    ShiftAward,
    Side,
    Team,
    Token,
)
from runtime.accounts.names import login_key
from runtime.accounts.passwords import NO_PASSWORD
from runtime.shifts.cards import CardParts, Cards
from runtime.shifts.divisions import listed_divisions, set_divisions
from runtime.shifts.finding import require_open
from runtime.shifts.people import Person
from runtime.shifts.plan import Line, plan, team_key
from runtime.teams import create_team
from scenarios.refusals import Invalid, Refusal, Text
from scenarios.state import Role
from scenarios.wording import Action

MOST_PEOPLE = 10_000
FAULTS_SHOWN = 10
ROWS_PER_STATEMENT = 500

ENROLLED = Action("roster.enrolled", "Enrolled players in “%(shift)s”: %(count)s")


def bad_roster(faults: Sequence[Text]) -> Refusal:
    return Invalid("bad_roster", Text("Nobody is enrolled."), problems=faults[:FAULTS_SHOWN])


def enrolled_text(shift: Shift, count: int) -> Text:
    return ENROLLED(shift=shift.name, count=count)


def enrol(smena: CardParts, shift: Shift, people: Sequence[Person], *, by_name: bool = True) -> list[int]:
    """Returns their accounts, in order. The caller holds the transaction, and calls `teams.changed` after it."""
    require_open(shift, smena.clock())
    lines = plan(shift, people, by_name=by_name)
    if faults := [line.fault for line in lines if line.fault]:
        raise bad_roster(faults)
    created = _create_accounts([line for line in lines if not line.known], smena.clock())
    accounts = [line.known.id if line.known else created[line.login] for line in lines]
    arrivals = defaultdict(list)
    for line, account in zip(lines, accounts, strict=True):
        _update_details(line)
        if line.moves:
            arrivals[line.person.team].append(account)
    add_to_roster(smena, shift, accounts)
    teams = {team_key(team.name): team for team in Team.select().where(Team.shift == shift)}
    for name, members in arrivals.items():
        if team_key(name) not in teams:
            teams[team_key(name)] = create_team(name, [], shift=shift.id)
        move(shift, members, teams[team_key(name)])
    listed = listed_divisions(line.person for line in lines)
    set_divisions(shift, {teams[key].id: names[0] for key, names in listed.items() if len(names) == 1 and key in teams})
    return accounts


def _create_accounts(lines: list[Line], now: int) -> dict[str, int]:
    created: dict[str, int] = {}
    for batch in chunked(lines, ROWS_PER_STATEMENT):
        rows = [
            {"login": line.login, "login_key": login_key(line.login), "name": line.person.name, "phone": _phone(line)}
            | {"password_hash": NO_PASSWORD, "created_at": now}
            for line in batch
        ]
        Account.insert_many(rows).execute()
        stored = Account.login_key.in_([row["login_key"] for row in rows])
        created |= {row.login: row.id for row in Account.select(Account.id, Account.login).where(stored).namedtuples()}
    return created


def _phone(line: Line) -> str | None:
    return None if line.phone_is_taken else line.person.phone or None


def _update_details(line: Line) -> None:
    """An empty cell clears nothing."""
    if known := line.known:
        name, phone = line.person.name or known.name, _phone(line) or known.phone
        if (name, phone) != (known.name, known.phone):
            Account.update(name=name, phone=phone).where(Account.id == known.id).execute()


def add_to_roster(smena: CardParts, shift: Shift, accounts: Collection[int]) -> None:
    """Gives a card to each player who is not on it yet. The caller holds the transaction."""
    cards, enrolled = Cards(smena), RosterEntry.select(RosterEntry.account).where(RosterEntry.shift == shift)
    missing = Account.select(Account.id).where(Account.role == Role.PLAYER, Account.id.not_in(enrolled))
    for batch in chunked(sorted(set(missing.scalars()) & set(accounts)), ROWS_PER_STATEMENT):
        RosterEntry.insert_many([{"shift": shift.id, "account": each} | cards.fresh() for each in batch]).execute()


def move(shift: Shift, accounts: Collection[int], team: Team | None) -> None:
    """The caller holds the transaction, and calls `teams.changed` after it."""
    teams = Team.select(Team.id).where(Team.shift == shift)
    for batch in chunked(accounts, ROWS_PER_STATEMENT):
        Member.delete().where(Member.team.in_(teams), Member.account.in_(batch)).execute()
        if team:
            Member.insert_many([{"team": team.id, "account": account} for account in batch]).execute()


def take_off_roster(shift: Shift, accounts: Collection[int]) -> None:
    """An account that the roster made, and that nothing else uses, goes too. The caller holds the transaction."""
    move(shift, accounts, None)
    for batch in chunked(accounts, ROWS_PER_STATEMENT):
        leaving = (RosterEntry.shift == shift) & RosterEntry.account.in_(batch)
        entries = RosterEntry.select(RosterEntry.shift, RosterEntry.account).where(leaving)
        Departure.insert_from(entries, [Departure.shift, Departure.account]).on_conflict_ignore().execute()
        RosterEntry.delete().where(leaving).execute()
        players = Account.select(Account.id).where(Account.id.in_(batch), Account.role == Role.PLAYER)
        # Sign-ins by password end too, since their sockets may be watching a game that is limited to the roster.
        Token.delete().where(Token.account.in_(players)).execute()
        unused = [
            Account.id.not_in(table.select(table.account)) for table in (RosterEntry, Member, ClubMember, Entrant)
        ]
        for column in (Game.host, Side.player, JournalEntry.actor, ShiftAward.account):
            unused.append(Account.id.not_in(column.model.select(column).where(column.in_(batch))))
        Account.delete().where(Account.id.in_(players), Account.password_hash == NO_PASSWORD, *unused).execute()
