"""Reads a roster from a workbook, a CSV file or pasted cells."""

import os
import re
from collections.abc import Iterator

from console.importing.reading import Reading, Unreadable
from console.importing.sheets import DELIMITERS
from console.importing.tables import Layout, Row, Table, plain_heading, read_tables
from console.importing.text import decode, has_lost_letters, lost_letters
from console.importing.workbooks import is_workbook
from runtime import zones
from runtime.accounts.names import login_key
from runtime.shifts.enrolment import MOST_PEOPLE
from runtime.shifts.logins import LoginMaker
from runtime.shifts.people import Person, checked, repeated_login
from scenarios.contract import Json
from scenarios.refusals import Refusal, Text

_WHOSE = r"( (ребенка|участника|игрока|ученика|дитини|учасника|гравця|учня|ученицы|учениці))?"
_YOUR = r"((what is )?your |(student|camper|child)( s)? |ваш[аеі]? |тво[еяєйї] |твій )?"
_GIVEN = r"(имя|ім ?ʼ?я|(first|given) ?name|name)"
_SURNAME = r"(фамилия|прізвище|surname|(last|family) ?name)"
_PATRONYMIC = r"(отчество|по батькові|patronymic|middle ?name)"
_TEAM = r"(team|squad|group|cabin|отряда?|команд[аыи]|групп[аы]|загін|загону|груп[аи])"
_AND = r" ((и|та|і|and) )?"
_HEADINGS = {
    "given": _GIVEN + _WHOSE,
    "surname": _SURNAME + _WHOSE,
    "patronymic": _PATRONYMIC,
    "full": rf"(ф ?и( ?о)?|п ?і( ?[бп])?|(full|player|participant) ?name|полное имя|повне ім ?ʼ?я"
    rf"|{_SURNAME}{_AND}{_GIVEN}({_AND}{_PATRONYMIC})?|{_GIVEN}{_AND}{_SURNAME}"
    rf"|игрок|участник|ребенок|гравець|учасник|дитина|player|participant){_WHOSE}",
    "login": r"login|user ?name|nick(name)?|логин|логін|ник(нейм)?|нік(нейм)?|имя пользователя|ім ?ʼ?я користувача",
    "team": rf"((№|#|номер|название|назва) )?{_TEAM}( (№|#|name|number))?",
    "phone": r"((номер|контактный|контактний|мобильный|мобільний|моб) )?тел(ефон[ау]?)?|(mobile |cell )?(tele)?phone"
    r"( number)?|mobile|tel|мобильный|мобільний",
}
# A form's replies come with its questions as headings.
COLUMNS = {name: f"{_YOUR}({pattern})" for name, pattern in _HEADINGS.items()}
_NAMING = ("given", "surname", "full", "login")
_MERGEABLE = frozenset({"team"})
# A header of one known column is the last resort, since a title above the table may look like one.
_LAYOUTS = (
    Layout(COLUMNS, lambda found: len(found) > 1 and any(found[name] for name in _NAMING), mergeable=_MERGEABLE),
    Layout(COLUMNS, lambda found: any(found[name] for name in _NAMING)),
)
_TEAM_HEADING = re.compile(rf"{_TEAM}( №)? \d+|\d+( й)? {_TEAM}")
_TOTAL = re.compile(r"(итого|всего|разом|усього|всього|total)( .*)?")
_WHOSE_PHONE = re.compile(r"(?<=\d)[ (–—-]{1,3}[^\W\d_]{3,}\)?$")  # as in "… 45-67 (мама)"
_NOTHING = re.compile(r"[-–—]*|нет|немає|n/a", re.IGNORECASE)


def read_roster(content: bytes) -> Reading:
    """For `smena check`. It knows no accounts, so an import may number a generated login differently."""
    reading = read_people(content, os.environ.get("SMENA_TIMEZONE") or zones.machine_zone())
    make_login = LoginMaker((item["login"] for item in reading.items), (item["name"] for item in reading.items))
    reading.items = [
        {"name": item["name"], "login": item["login"] or make_login(item["name"])}
        | {"team": item["team"] or None, "phone": item["phone"] or None}
        for item in reading.items
    ]
    return reading


def summary(item: Json) -> str:
    return " · ".join(filter(None, item.values()))


def read_people(content: bytes, zone: str, *, pasted: bool = False) -> Reading:
    """Each item is a Person's fields, and `where` it stands."""
    reading, logins = Reading(), set()
    for table in _tables(content, reading, pasted):
        for row, person in _people(table):
            if damaged := next(filter(has_lost_letters, (person.name, person.team)), None):
                reading.fault(row.where, lost_letters(damaged))
                continue
            try:
                person = checked(person, zone)
            except Refusal as refusal:
                reading.fault(row.where, _explain(refusal, person))
                continue
            if person.login and login_key(person.login) in logins:
                reading.fault(row.where, repeated_login(person.login))
                continue
            logins.add(login_key(person.login))
            reading.keep(person._asdict() | {"where": row.where})
    if len(reading.items) > MOST_PEOPLE:
        raise Unreadable(Text("The file has more than %(most)s rows. Split it into several.", most=MOST_PEOPLE))
    if not reading.items and not reading.problems:
        raise Unreadable(Text("There are no names under the header."))
    return reading


def _tables(content: bytes, reading: Reading, pasted: bool) -> list[Table]:
    source = content if is_workbook(content) else decode(content)
    attempts = [(source, layout) for layout in _LAYOUTS]
    if isinstance(source, str):
        attempts.append((f"{source}\n\t", _LAYOUTS[1]))  # a single column has no delimiter of its own
        if pasted and not set(source) & set(DELIMITERS):
            attempts.append((f"name\t\n{source}", _LAYOUTS[1]))
    for attempt, layout in attempts:
        if tables := read_tables(attempt, layout, reading):
            return tables
    raise Unreadable(
        Text("No header row is found. Name the columns: Name, Surname, Team, and if you like Login, Phone.")
    )


def _people(table: Table) -> Iterator[tuple[Row, Person]]:
    section = ""
    for row in table.rows:
        filled = [value for value in row.values if value]
        first = plain_heading(filled[0]) if filled else ""
        if len(filled) == 1 and _TEAM_HEADING.fullmatch(first):
            section = filled[0]
            continue
        cells = {name: "" if _NOTHING.fullmatch(row[name]) else row[name] for name in COLUMNS}
        if not any(cells.values()) or (len(filled) <= 2 and _TOTAL.fullmatch(first)):
            continue
        name = f"{cells['given']} {cells['surname']}".strip()
        if cells["full"] and not (cells["given"] and cells["surname"]):
            name = cells["full"]
        # Of several numbers the first is kept. An apostrophe is how a spreadsheet is told that one is text.
        phone = re.split(r"[;/\n]|,\s|,(?=\+)", cells["phone"])[0].lstrip("'")
        phone = _WHOSE_PHONE.sub("", phone)
        yield row, Person(name, cells["login"], cells["team"] or section, phone)


def _explain(refusal: Refusal, person: Person) -> Text:
    field = refusal.details.get("field")
    if field == "phone" and re.fullmatch(r"[\d.,]+E\+\d+", person.phone, re.IGNORECASE):
        return Text(
            "The spreadsheet has rounded the phone number to %(value)s. Save the file as XLSX.", value=person.phone
        )
    if field in ("login", "phone"):
        return Text("“%(field)s”: %(fault)s", field=getattr(person, field)[:60], fault=refusal.text)
    return refusal.text
