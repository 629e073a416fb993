"""Who gets a diploma, and for which place."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from peewee import chunked

from console.shifts.overview import natural
from models import Account, Game, Shift, Side, Team, TeamDivision
from runtime.accounts.names import ERASED_MARK
from runtime.database.statements import ROWS_PER_STATEMENT
from runtime.giving_way import giving_way
from runtime.standings.game import Row
from runtime.standings.inputs import roster_of
from runtime.standings.shift import Standings
from runtime.teams import members_of
from runtime.web.titles import team_title
from scenarios.personal import GONE
from scenarios.ranking import ranked

EACH_DIVISION = "*"

_ERASED_NAME = re.compile(rf"[{ERASED_MARK}{GONE}][\d-]*")
_SAYS_TEAM = re.compile(r"\b(отряд|загін|команда|группа|група|класс?|сборная|збірна|team|unit)\b", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Contestant:
    name: str  # empty once it is erased: the place stays taken
    place: int | None  # among all. None: it has only taken part
    team: str = ""  # whom it stood for, if that is not its own name
    division: str | None = None
    members: Sequence[str] = ()
    is_team: bool = False


@dataclass(frozen=True, slots=True)
class Diploma:
    name: str
    team: str = ""
    place: int | None = None
    division: str | None = None
    is_undivided: bool = False  # its place is among those in no division, and must not read as one among all
    nomination: str = ""
    is_team: bool = False

    @property
    def needs_the_word_team(self) -> bool:
        """In Russian and Ukrainian, "is awarded to" cannot stand before a plural such as "Owls"."""
        return self.is_team and not _SAYS_TEAM.search(self.name)


def of_game(game: Game, rows: Sequence[Row]) -> list[Contestant]:
    """A team's members are those who played for it then. One that played as a bare name has those of today."""
    batches = chunked({account for row in rows for account in row.accounts}, ROWS_PER_STATEMENT)
    people = {each.id: each for batch in batches for each in Account.select().where(Account.id.in_(batch))}
    named_people = set(Side.select(Side.name).where(Side.game == game, Side.player.is_null(False)).scalars())
    teams = _Teams(game.shift_id)

    def contestant(row: Row) -> Contestant:
        accounts = [people[each] for each in row.accounts if each in people]
        team, division = team_title(row.played_for or ""), teams.divisions.get(row.played_for or "")
        if accounts and (row.is_login or row.name in named_people):
            return Contestant(_real_name(accounts[0]), row.place, team, division)
        is_the_team = row.name == row.played_for
        members = _names(accounts or (teams.members.get(row.name, []) if is_the_team else []))
        if is_the_team:
            return Contestant(team, row.place, "", division, members, is_team=True)
        name = "" if _ERASED_NAME.fullmatch(row.name) else team_title(row.name)
        # A guest plays alone, under the name that they gave.
        return Contestant(name, row.place, team, division, () if members == [row.name] else members)

    return [contestant(row) for row in giving_way(rows) if not row.disqualified]


def of_teams(shift: Shift, standings: Standings) -> list[Contestant]:
    members = _Teams(shift.id).members
    lines = standings.teams
    places = ranked({line.who: line.total for line in lines if line.total or any(line.awards)})
    return [
        Contestant(
            team_title(line.who),
            places.get(line.who),
            division=line.division,
            members=_names(members.get(line.who, [])),
            is_team=True,
        )
        for line in lines
    ]


def of_players(shift: Shift, standings: Standings) -> list[Contestant]:
    divisions = _Teams(shift.id).divisions
    teams = [standings.team_of.get(line.who.id, "") for line in standings.players]
    return [
        Contestant(_real_name(line.who), line.place if line.total else None, team_title(team), divisions.get(team))
        for line, team in giving_way(zip(standings.players, teams, strict=True))
    ]


def diplomas_for(
    contestants: Sequence[Contestant], *, division: str, places: int, for_all: bool, for_members: bool
) -> list[Diploma]:
    """`division` is a name, EACH_DIVISION, or empty for one ranking of all. `for_all` adds those who took part."""
    diplomas: list[Diploma] = []
    is_divided = bool(division) and any(each.division for each in contestants)
    for name, ranking in _rankings(contestants, division):
        for each, place in giving_way(ranking):
            if (has_won := place is not None and place <= places) or for_all:
                own = [Diploma(member, each.team or each.name) for member in each.members if for_members]
                for diploma in own or [Diploma(each.name, each.team, is_team=each.is_team)]:
                    placed = replace(diploma, place=place, division=name, is_undivided=is_divided and name is None)
                    diplomas.append(placed if has_won else diploma)
    return [diploma for diploma in diplomas if diploma.name]


def nominated(shift: Shift, lines: Iterable[tuple[str, str]]) -> list[Diploma]:
    """A line says who and what for. One that ends with a team or a child of the shift was typed the other way round."""
    teams = {_words(team_title(name)) for name in _Teams(shift.id).members}
    known = teams | {_words(name or login) for _, login, _, name in roster_of(shift.id)}
    in_order = (line[::-1] if _words(line[1]) in known and _words(line[0]) not in known else line for line in lines)
    return [Diploma(who, nomination=what, is_team=_words(who) in teams) for who, what in in_order]


def _words(name: str) -> frozenset[str]:
    """A surname may come first or last."""
    return frozenset(re.findall(r"\w+", name.casefold().replace("ё", "е")))


def _rankings(
    contestants: Sequence[Contestant], division: str
) -> Iterator[tuple[str | None, list[tuple[Contestant, int | None]]]]:
    best_first = sorted(contestants, key=lambda each: (each.place is None, each.place or 0))
    if not division:
        yield None, [(each, each.place) for each in best_first]
        return
    groups = defaultdict(list)
    for each in best_first:
        groups[each.division].append(each)
    top = (best_first and best_first[0].place) or 1  # where nobody won, no division has a winner either
    for name in sorted(groups, key=lambda name: (name is None, natural(name or ""))):
        if division in (EACH_DIVISION, name):
            within = ranked({number: -each.place for number, each in enumerate(groups[name]) if each.place})
            yield name, [(each, each.place and max(within[number], top)) for number, each in enumerate(groups[name])]


class _Teams:
    def __init__(self, shift: int | None) -> None:
        teams = list(Team.select().where(Team.shift == shift, Team.only_for.is_null())) if shift else []
        members = members_of([team.id for team in teams])
        self.members = {team.name: members[team.id] for team in teams}
        named = {row.team_id: row.name for row in TeamDivision.select().where(TeamDivision.shift == shift)}
        self.divisions: dict[str, str] = {team.name: named[team.id] for team in teams if team.id in named}


def _real_name(account: Account) -> str:
    return "" if account.login.startswith(ERASED_MARK) else account.name or account.login


def _names(accounts: Iterable[Account]) -> list[str]:
    return sorted(filter(None, map(_real_name, accounts)), key=natural)
