"""Putting people on a roster and taking them off it."""

from collections.abc import Collection, Mapping, Sequence

from peewee import chunked, fn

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
from runtime.database.inserting import insert_all
from runtime.database.statements import insert_rows, run_sql
from runtime.database.steps import listed
from runtime.giving_way import giving_way
from runtime.shifts.cards import CardParts, Cards
from runtime.shifts.divisions import listed_divisions, set_divisions
from runtime.shifts.finding import require_open
from runtime.shifts.people import Person
from runtime.shifts.plan import grounds_of_plan, plan, team_key
from runtime.teams import new_invitation
from scenarios.refusals import Invalid, Refusal, Text
from scenarios.state import Role
from scenarios.wording import Action

MOST_PEOPLE = 10_000
FAULTS_SHOWN = 10
ROWS_PER_STATEMENT = 500

_USES_OF_ACCOUNTS = (
    *(table.account for table in (RosterEntry, Member, ClubMember, Entrant, ShiftAward)),
    Game.host,
    Side.player,
)

ENROLLED = Action("roster.enrolled", "Enrolled players in “%(shift)s”: %(count)s")


def bad_roster(faults: Sequence[Text]) -> Refusal:
    return Invalid("bad_roster", Text("Nobody is enrolled."), problems=faults[:FAULTS_SHOWN])


def enrolled_text(shift: Shift, count: int) -> Text:
    return ENROLLED(shift=shift.name, count=count)


def enrol(smena: CardParts, shift: Shift, people: Sequence[Person], *, by_name: bool = True) -> list[int]:
    """Returns their accounts, in order. The caller holds the transaction, and calls `teams.changed` after it."""
    return Enrolment(smena, shift, people, by_name=by_name).store(shift)


class Enrolment:
    """Works out all that it can beforehand. Make it outside the transaction, and games wait only for the writing."""

    def __init__(
        self, smena: CardParts, shift: Shift | None, people: Sequence[Person], *, by_name: bool = True
    ) -> None:
        """With no `shift`, it is for one that the transaction will create."""
        self._smena, self._people, self._by_name = smena, people, by_name
        self._work_out(shift)

    def _work_out(self, shift: Shift | None) -> None:
        self._grounds = grounds_of_plan(shift)
        self._lines = plan(shift, self._people, by_name=self._by_name)
        self._divisions = listed_divisions(giving_way(line.person for line in self._lines))
        self._new_accounts: list[dict[str, object]] = []
        self._new_details: list[tuple[str, str | None, int]] = []
        self._new_cards: dict[str, dict[str, str]] = {}  # by login
        self._moves: list[tuple[str, str]] = []  # a team's key, and a login
        self._team_names: dict[str, str] = {}  # by key, as the list first spells them
        cards, now = Cards(self._smena), self._smena.clock()
        for line in giving_way(self._lines):
            known, name, phone = (
                line.known,
                line.person.name,
                None if line.phone_is_taken else line.person.phone or None,
            )
            if known is None:
                row = {"login": line.login, "login_key": login_key(line.login), "name": name, "phone": phone}
                self._new_accounts.append({**row, "password_hash": NO_PASSWORD, "created_at": now})
            elif (details := (name or known.name, phone or known.phone)) != (known.name, known.phone):
                self._new_details.append((*details, known.id))  # an empty cell clears nothing
            if known is None or (known.role == Role.PLAYER and not known.enrolled):
                self._new_cards[line.login] = cards.fresh()
            if line.moves:
                self._team_names.setdefault(key := team_key(line.person.team), line.person.team)
                self._moves.append((key, line.login))

    def store(self, shift: Shift) -> list[int]:
        """As `enrol`."""
        require_open(shift, self._smena.clock())
        if grounds_of_plan(shift) != self._grounds:
            self._work_out(shift)
        if faults := [line.fault for line in self._lines if line.fault]:
            raise bad_roster(faults)
        ids = {line.login: line.known.id for line in self._lines if line.known} | self._create_accounts()
        for details in self._new_details:
            run_sql("UPDATE account SET name = ?, phone = ? WHERE id = ?", *details)
        _insert_entries(shift, {ids[login]: card for login, card in self._new_cards.items()})
        teams = self._teams(shift)
        members = [(teams[key], ids[login]) for key, login in self._moves]
        move(shift, [account for _, account in members], None)
        _insert_members(members)
        told = {key: names[0] for key, names in self._divisions.items() if len(names) == 1}
        set_divisions(shift, {teams[key]: name for key, name in told.items() if key in teams})
        return [ids[line.login] for line in self._lines]

    def _create_accounts(self) -> dict[str, int]:
        newest = Account.select(fn.MAX(Account.id)).scalar() or 0
        insert_all(Account, self._new_accounts)
        return dict(run_sql("SELECT login, id FROM account WHERE id > ? AND role = ?", newest, Role.PLAYER.value))

    def _teams(self, shift: Shift) -> dict[str, int]:
        """The ids by key, once those that were missing are made."""
        present = _team_ids(shift)
        missing = [name for key, name in self._team_names.items() if key not in present]
        insert_all(Team, ({"name": name, "invitation": new_invitation(), "shift": shift.id} for name in missing))
        return _team_ids(shift)


def _team_ids(shift: Shift) -> dict[str, int]:
    return {team_key(name): team for name, team in run_sql("SELECT name, id FROM team WHERE shift_id = ?", shift.id)}


def add_to_roster(smena: CardParts, shift: Shift, accounts: Collection[int]) -> None:
    """Gives a card to each player who is not on it yet. The caller holds the transaction."""
    cards, enrolled = Cards(smena), RosterEntry.select(RosterEntry.account).where(RosterEntry.shift == shift)
    players = Account.select(Account.id).where(Account.id.in_(listed(accounts)), Account.role == Role.PLAYER)
    _insert_entries(shift, {each: cards.fresh() for each in players.where(Account.id.not_in(enrolled)).scalars()})


def _insert_entries(shift: Shift, cards: Mapping[int, Mapping[str, str]]) -> None:
    rows = [(shift.id, account, card["card_digest"], card["card_sealed"]) for account, card in sorted(cards.items())]
    insert_rows("roster_entry (shift_id, account_id, card_digest, card_sealed)", rows)


def move(shift: Shift, accounts: Collection[int], team: Team | None) -> None:
    """The caller holds the transaction, and calls `teams.changed` after it."""
    teams = Team.select(Team.id).where(Team.shift == shift)
    Member.delete().where(Member.team.in_(teams), Member.account.in_(listed(accounts))).execute()
    if team:
        _insert_members([(team.id, account) for account in accounts])


def _insert_members(teams_and_accounts: list[tuple[int, int]]) -> None:
    insert_rows("member (team_id, account_id)", teams_and_accounts)


def who_wrote(accounts: Collection[int]) -> set[int]:
    """Those of them who have sent a command in any game. It reads the whole journal."""
    return set(
        JournalEntry.select(JournalEntry.actor).where(JournalEntry.actor.in_(listed(accounts))).distinct().scalars()
    )


def take_off_roster(shift: Shift, accounts: Collection[int], *, wrote: set[int] | None = None) -> None:
    """An account that the roster made, and that nothing else uses, goes too. The caller holds the transaction.

    `wrote` is `who_wrote`, from a caller that has asked it before the transaction.
    """
    move(shift, accounts, None)
    for batch in chunked(accounts, ROWS_PER_STATEMENT):
        leaving = (RosterEntry.shift == shift) & RosterEntry.account.in_(batch)
        entries = RosterEntry.select(RosterEntry.shift, RosterEntry.account).where(leaving)
        Departure.insert_from(entries, [Departure.shift, Departure.account]).on_conflict_ignore().execute()
        RosterEntry.delete().where(leaving).execute()
        players = Account.select(Account.id).where(Account.id.in_(batch), Account.role == Role.PLAYER)
        # Sign-ins by password end too, since their sockets may be watching a game that is limited to the roster.
        Token.delete().where(Token.account.in_(players)).execute()
        unused = (~fn.EXISTS(column.model.select(column).where(column == Account.id)) for column in _USES_OF_ACCOUNTS)
        if idle := set(players.where(Account.password_hash == NO_PASSWORD, *unused).scalars()):
            Account.delete().where(Account.id.in_(idle - (who_wrote(idle) if wrote is None else wrote))).execute()
