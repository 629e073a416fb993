"""Which team each listed person is in, when the rows do not simply say it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from itertools import groupby, pairwise

from console.importing.reading import Reading, spot
from console.shifts.roster_cells import is_staff, team_heading
from console.shifts.roster_rows import Listed
from runtime.accounts.names import login_key
from runtime.shifts.divisions import listed_divisions
from runtime.shifts.people import Person
from runtime.shifts.plan import name_key, team_key
from runtime.shifts.team_spelling import TeamFinder, spelling
from scenarios.refusals import Text

YES_OR_NO = {"yes": Text("Yes"), "no": Text("No")}
WHOLE_FILE = Text("file")
NAMES_QUOTED = 5

_UNNAMED_SHEET = re.compile(r"(sheet|лист|аркуш|table|таблица|таблиця|page|страница|сторінка) ?\d*", re.IGNORECASE)

Sheets = Mapping[str, list[Listed]]


def agrees(reading: Reading, key: str, where: Text, question: Text, *, default: bool) -> bool:
    return reading.ask(key, where, question, YES_OR_NO, "yes" if default else "no") == "yes"


def fill_down(listed: list[Listed], reading: Reading) -> None:
    """A team that is written only beside its first player, as merged cells come out in a CSV file."""
    teams = [each.person.team for each in listed]
    named = list(filter(None, teams))
    if not (named and teams[0]) or len(named) != len(set(named)) or len(named) * 2 > len(teams):
        return
    question = Text("Is a player with an empty team cell in the team above?")
    runs = [len(list(run)) for team, run in groupby(teams, key=bool) if team]
    where = listed[teams.index("")].where
    if agrees(reading, f"fill {spot(listed[0].where)}", where, question, default=len(named) > 1 and max(runs) == 1):
        for above, each in pairwise(listed):
            each.join(each.person.team or above.person.team)


def without_staff(sheets: Sheets, reading: Reading) -> dict[str, list[Listed]]:
    """A workbook often has a sheet of counsellors beside those of the children."""

    def plays(title: str) -> bool:
        question = Text("Are the people on this sheet players?")
        return agrees(reading, f"players {title}", Text("sheet “%(sheet)s”", sheet=title), question, default=False)

    staff = {title for title, listed in sheets.items() if listed and is_staff(title)}
    has_others = any(listed for title, listed in sheets.items() if title not in staff)
    return {title: listed for title, listed in sheets.items() if not (has_others and title in staff) or plays(title)}


def teams_from_sheets(sheets: Sheets, reading: Reading) -> None:
    """A sheet that names no teams is one itself, if its title says so or the other sheets have other people."""
    teamless = {
        title: {_identity(each.person) for each in listed}
        for title, listed in sheets.items()
        if listed and title and not _UNNAMED_SHEET.fullmatch(title) and not any(each.person.team for each in listed)
    }
    teams = {title: team for title in teamless if (team := team_heading(title))}
    apart = [
        title
        for title, people in teamless.items()
        if title not in teams and any(not _mostly_shared(people, others) for others in teamless.values())
    ]
    question = Text("Are these sheets teams: %(sheets)s?", sheets=_quoted(apart))
    if apart and agrees(reading, "sheets are teams", WHOLE_FILE, question, default=True):
        teams |= {title: title.strip() for title in apart}
    for title, team in teams.items():
        for each in sheets[title]:
            each.join(team)


def teams_from_classes(listed: list[Listed], reading: Reading) -> None:
    classes = list(dict.fromkeys(each.school_class for each in listed if each.school_class))
    question = Text("No column names the teams. Are these the teams: %(names)s?", names=_quoted(classes))
    is_teamless = not any(each.person.team for each in listed)
    if classes and is_teamless and agrees(reading, "classes are teams", WHOLE_FILE, question, default=False):
        for each in listed:
            each.join(each.school_class)


def unify_spellings(listed: list[Listed], reading: Reading) -> None:
    """Each team gets its commonest spelling, or its fullest."""
    counts = Counter(each.person.team for each in listed if each.person.team)
    find, same = TeamFinder(), {}
    for name in sorted(counts, key=lambda name: (not spelling(name).noun, name.endswith("."), -counts[name])):
        if (found := find(name)) is None:
            find.add(name)
        same[name] = found or name
    spelled = {name: spelling(name) for name in same.values()}
    whole = {name: each for name, each in spelled.items() if each.is_whole}
    places = {each.person.team: each.where for each in reversed(listed)}
    fuller = {}
    for name in (name for name in spelled if name not in whole):
        fitting = [other for other, each in whole.items() if spelled[name].shortens(each)]
        is_likely = bool(fitting)
        if not (fitting or spelled[name].number or spelled[name].noun):  # «Первый» or `II`, which may also be a name
            as_number = spelling(f"team {name}")
            fitting = [other for other, each in spelled.items() if each.number and each.key == as_number.key]
        if len(fitting) == 1:
            question = Text("Are “%(first)s” and “%(second)s” one team?", first=name, second=fitting[0])
            if agrees(reading, f"one team {name}", places[name], question, default=is_likely):
                fuller[name] = fitting[0]
    for each in listed:
        name = same.get(each.person.team, "")
        each.join(fuller.get(name, name))


def check_divisions(listed: list[Listed], reading: Reading) -> None:
    """A division is a whole team's."""
    named = listed_divisions(each.person for each in listed)
    for each in listed:
        if len(names := named.pop(team_key(each.person.team), [])) > 1:
            text = Text(
                "The team “%(team)s” is listed in several divisions (%(names)s), so none of them is set.",
                team=each.person.team[:60],
                names=_quoted(names),
            )
            reading.notice(each.where, text)


def without_repeats(sheets: Sheets, reading: Reading) -> list[Listed]:
    """Sheets may list the same people for different purposes. Within one sheet, two rows are always two people."""
    kept: list[Listed] = []
    earlier: dict[object, list[Listed]] = defaultdict(list)
    for title, listed in sheets.items():
        twins: dict[int, Listed] = {}
        taken: set[int] = set()
        for index, each in enumerate(listed):
            free = (other for other in earlier[_identity(each.person)] if id(other) not in taken)
            if twin := next((other for other in free if _fit(each.person, other.person)), None):
                twins[index] = twin
                taken.add(id(twin))
        names = _quoted(twin.person.name or twin.person.login for twin in twins.values())
        question = Text("Are these the same people as on an earlier sheet: %(names)s?", names=names)
        where, is_most = Text("sheet “%(sheet)s”", sheet=title), len(twins) * 2 > min(len(listed), len(kept))
        if twins and not agrees(reading, f"same people {title}", where, question, default=is_most):
            twins = {}
        for index, each in enumerate(listed):
            if twin := twins.get(index):
                twin.person = Person(*(own or other for own, other in zip(twin.person, each.person, strict=True)))
            else:
                kept.append(each)
                earlier[_identity(each.person)].append(each)
    return kept


def _identity(person: Person) -> object:
    return name_key(person.name) or login_key(person.login)


def _fit(one: Person, other: Person) -> bool:
    pairs = ((one.team, other.team), (login_key(one.login), login_key(other.login)))
    return all(first == second or not (first and second) for first, second in pairs)


def _mostly_shared(people: set[object], others: set[object]) -> bool:
    return len(people & others) * 2 > min(len(people), len(others))


def _quoted(names: Iterable[str]) -> str:
    listed = [name[:60] for name in names]
    return ", ".join(listed[:NAMES_QUOTED]) + "…" * (len(listed) > NAMES_QUOTED)
