"""Works out who the people of a list are: new, or known already. It changes nothing, so a preview can show it."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from models import Account, Member, RosterEntry, Shift, Team, db
from runtime.accounts.names import login_key
from runtime.accounts.passes import is_person
from runtime.giving_way import giving_way
from runtime.shifts.logins import LoginMaker
from runtime.shifts.people import Person, repeated_login
from runtime.shifts.team_spelling import TeamFinder
from runtime.teams import team_names
from scenarios.refusals import Text
from scenarios.state import Role


class Known(NamedTuple):
    id: int
    login: str
    name: str
    phone: str | None
    role: str
    enrolled: bool
    team: str


@dataclass(slots=True)
class Line:
    person: Person
    known: Known | None = None
    login: str = ""
    has_namesake: bool = False
    phone_is_taken: bool = False  # brothers and sisters often give one number; an account's must be its own
    fault: Text | None = None

    @property
    def needs_a_look(self) -> bool:
        changes = self.known and (self.moves or not self.known.enrolled)
        return bool(changes or self.has_namesake or self.phone_is_taken)

    @property
    def moves(self) -> bool:
        return bool(self.person.team) and not (self.known and team_key(self.known.team) == team_key(self.person.team))


def team_key(name: str) -> str:
    return " ".join(login_key(name).split())


def name_key(name: str) -> tuple[str, ...]:
    return tuple(sorted(login_key(name).replace("’", "'").split()))


def plan(shift: Shift | None, people: Sequence[Person], *, by_name: bool = True) -> list[Line]:
    """Without `by_name`, whoever has no login is a new person."""
    everyone, lines = _everyone(shift), [Line(person) for person in _in_present_teams(shift, people)]
    _match_logins(lines, everyone)
    if by_name:
        _match_names(lines, everyone)
    taken = [*(known.login for known in giving_way(everyone)), *(person.login for person in people)]
    make_login = LoginMaker(giving_way(taken), (person.name for person in giving_way(people)))
    holders = {known.phone: known.login for known in everyone if known.phone}
    names = Counter(name_key(known.name) for known in giving_way(everyone) if known.enrolled)
    names.update(name_key(line.person.name) for line in giving_way(lines) if not (line.known and line.known.enrolled))
    for line in giving_way(lines):
        person = line.person
        line.login = line.known.login if line.known else person.login or make_login(person.name)
        line.phone_is_taken = bool(person.phone) and holders.setdefault(person.phone, line.login) != line.login
        line.has_namesake = bool(person.name) and not line.known and names[name_key(person.name)] > 1
    return lines


def grounds_of_plan(shift: Shift | None) -> list[list[tuple[object, ...]]]:
    """All that `plan` reads, as it comes from the driver. While this stays the same, a plan holds."""
    shift_id = shift.id if shift else 0
    queries = (
        Account.select(Account.id, Account.login, Account.name, Account.phone, Account.role).where(is_person()),
        RosterEntry.select(RosterEntry.id, RosterEntry.account).where(RosterEntry.shift == shift_id),
        Team.select(Team.id, Team.name).where(Team.shift == shift_id),
        Member.select(Member.team, Member.account).join(Team).where(Team.shift == shift_id),
    )
    return [sorted(db.execute(query).fetchall()) for query in queries]


def _in_present_teams(shift: Shift | None, people: Sequence[Person]) -> list[Person]:
    """«Отряд 1» is the shift's team `1`."""
    find = TeamFinder(Team.select(Team.name).where(Team.shift == shift).scalars() if shift else ())
    present = {name: find(name) or name for name in giving_way({person.team for person in people})}
    return [person._replace(team=present[person.team]) for person in giving_way(people)]


def _everyone(shift: Shift | None) -> list[Known]:
    enrolled: set[int] = set()
    teams: dict[int, str] = {}
    if shift:
        enrolled = set(RosterEntry.select(RosterEntry.account).where(RosterEntry.shift == shift).scalars())
        teams = team_names(shift.id)
    accounts = Account.select(Account.id, Account.login, Account.name, Account.phone, Account.role).order_by(Account.id)
    return [
        Known(row.id, row.login, row.name, row.phone, row.role, row.id in enrolled, teams.get(row.id, ""))
        for row in accounts.where(is_person()).namedtuples()
    ]


def _match_logins(lines: list[Line], everyone: list[Known]) -> None:
    by_login, seen = {login_key(known.login): known for known in giving_way(everyone)}, set()
    for line in giving_way(lines):
        if key := login_key(login := line.person.login):
            line.known = by_login.get(key)
            if key in seen:
                line.fault = repeated_login(login)
            elif line.known and line.known.role != Role.PLAYER:
                line.fault = Text("“%(login)s” is a staff account. A roster is for players only.", login=login)
            seen.add(key)


def _match_names(lines: list[Line], everyone: list[Known]) -> None:
    """Each known person answers to one line at most, so two lines with one name are always two people."""
    taken = {line.known.id for line in giving_way(lines) if line.known}
    free = defaultdict(list)
    for known in giving_way(everyone):
        if known.name and known.id not in taken and (known.enrolled or known.role == Role.PLAYER):
            free[name_key(known.name)].append(known)
    listed_names = {name_key(line.person.name) for line in giving_way(lines)}
    overlap = Counter(team_key(known.team) for known in giving_way(everyone) if name_key(known.name) in listed_names)
    listed_teams = {
        "",
        *(team_key(line.person.team) for line in giving_way(lines)),
        *(key for key in overlap if overlap[key] > 1),
    }

    # The surest first. Someone whose team the list does not cover has not moved: the line is a namesake's.
    signs: tuple[Callable[[Person, Known], bool], ...] = (
        lambda person, known: person.phone == known.phone,
        lambda person, known: known.enrolled and team_key(person.team) == team_key(known.team),
        lambda person, known: (
            known.enrolled
            and not (person.phone and known.phone)
            and (not person.team or team_key(known.team) in listed_teams)
        ),
    )
    for is_same in signs:
        for line in giving_way(lines):
            if not line.known and not line.person.login:
                namesakes = free[name_key(line.person.name)]
                line.known = next((known for known in namesakes if is_same(line.person, known)), None)
                if line.known:
                    namesakes.remove(line.known)
