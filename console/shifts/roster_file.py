"""Reads a roster from a workbook, a Word document, a CSV file or pasted cells."""

import os
import re
from collections import defaultdict

from console.importing.reading import Reading, Unreadable
from console.importing.sheets import SAMPLE_ROWS
from console.importing.table_source import table_source
from console.importing.tables import Table, read_tables
from console.importing.text import has_lost_letters, lost_letters
from console.shifts import roster_teams
from console.shifts.roster_cells import is_name
from console.shifts.roster_columns import COLUMNS, LAYOUT
from console.shifts.roster_rows import Listed, people_of
from runtime import zones
from runtime.accounts.names import login_key
from runtime.shifts.enrolment import MOST_PEOPLE
from runtime.shifts.logins import LoginMaker
from runtime.shifts.people import Person, checked, repeated_login
from scenarios.contract import Json
from scenarios.refusals import Refusal, Text

__all__ = ["COLUMNS", "read_for_preview", "read_people", "read_roster", "summary"]

_NOT_IN_A_NAME = re.compile(r"[,;:@|/()=<>\[\]]|\d{4}|\d[.-]\d|(\S+ ){5}")
_TWO_NAMES = re.compile(r"\w \w+\n\w+ \w")  # a line each
_MIXED_ALPHABETS = re.compile("[a-z][а-яёіїєґ]|[а-яёіїєґ][a-z]", re.IGNORECASE)


def read_roster(content: bytes) -> Reading:
    """For `smena check`. It knows no accounts, so an import may number a generated login differently."""
    reading = read_people(content, os.environ.get("SMENA_TIMEZONE") or zones.machine_zone())
    make_login = LoginMaker((item["login"] for item in reading.items), (item["name"] for item in reading.items))
    is_divided = any(item["division"] for item in reading.items)
    reading.items = [
        {"name": item["name"], "login": item["login"] or make_login(item["name"])}
        | {"team": item["team"] or None, "phone": item["phone"] or None}
        | ({"division": item["division"] or None} if is_divided else {})
        for item in reading.items
    ]
    return reading


def summary(item: Json) -> str:
    return " · ".join(filter(None, item.values()))


def read_people(content: bytes, zone: str, *, pasted: bool = False) -> Reading:
    """Each item is a Person's fields, and `where` it stands. Pasted text is read as a file is."""
    return read_for_preview(zone, content, Reading())


def read_for_preview(zone: str, content: bytes, reading: Reading) -> Reading:
    logins = set()
    for listed in _everyone(content, reading):
        if (person := _checked(listed, zone, reading)) is None:
            continue
        if person.login and login_key(person.login) in logins:
            reading.fault(listed.where, repeated_login(person.login))
            continue
        logins.add(login_key(person.login))
        reading.keep(person._asdict() | {"where": listed.where})
        if _NOT_IN_A_NAME.search(person.name) or _TWO_NAMES.search(listed.person.name):
            reading.notice(listed.where, Text("“%(text)s” does not look like one person’s name.", text=person.name))
        elif _MIXED_ALPHABETS.search(person.name):
            reading.notice(listed.where, Text("“%(text)s” mixes Latin and Cyrillic letters.", text=person.name))
    if len(reading.items) > MOST_PEOPLE:
        raise Unreadable(Text("The file has more than %(most)s rows. Split it into several.", most=MOST_PEOPLE))
    if not reading.items and not reading.problems:
        raise Unreadable(Text("There are no names under the header."))
    return reading


def _everyone(content: bytes, reading: Reading) -> list[Listed]:
    if not (tables := read_tables(table_source(content), LAYOUT, reading)):
        raise Unreadable(
            Text("No header row is found. Name the columns: Name, Surname, Team, and if you like Login, Phone.")
        )
    sheets: dict[str, list[Listed]] = defaultdict(list)
    for table in tables:
        _check_header(table, reading)
        sheets[table.sheet] += people_of(table, reading)
    for title, listed in sheets.items():
        roster_teams.fill_down(listed, reading)
        sheets[title] = [each for each in listed if not each.is_left_out]
    sheets = roster_teams.without_staff(sheets, reading)
    roster_teams.teams_from_sheets(sheets, reading)
    everyone = [each for listed in sheets.values() for each in listed]
    roster_teams.teams_from_classes(everyone, reading)
    roster_teams.unify_spellings(everyone, reading)
    roster_teams.check_divisions(everyone, reading)
    return roster_teams.without_repeats(sheets, reading)


def _check_header(table: Table, reading: Reading) -> None:
    names, where = set(table.header.names) - {""}, table.header.where
    if reading.grids[table.sheet].is_guess:
        reading.notice(where, Text("Some columns have no heading, so what they hold is a guess."))
    if column := _unread_half_of_the_name(table):
        reading.notice(where, Text("The column “%(column)s” is not read. Is it part of the name?", column=column))
    has_given_names = any(row["given"] or row["full"] or row["who"] or " " in row["surname"] for row in table.rows)
    if "surname" in names and table.rows and not has_given_names:
        reading.notice(where, Text("There is a column of surnames, but none of first names."))
    # A player called Nick in a list with no header looks like one.
    above = sum(is_name(next(filter(None, row.values))) for row in table.titles)
    if above > 2 or (above and names == {"login"}):
        reading.notice(where, Text("This row is taken for the header, so the rows above it are not read."))


def _unread_half_of_the_name(table: Table) -> str:
    """The heading of a column of names that stands beside one of single names."""
    names, rows = table.header.names, table.rows[:SAMPLE_ROWS]
    if "given" not in names or {"surname", "full"} & set(names) or any(" " in row["given"] for row in rows):
        return ""
    beside = (index for index in (names.index("given") + 1, names.index("given") - 1) if 0 <= index < len(names))
    for index in (index for index in beside if not names[index]):
        if len({row.values[index] for row in rows if is_name(row.values[index])}) * 3 > len(rows) * 2:
            return table.header.values[index]
    return ""


def _checked(listed: Listed, zone: str, reading: Reading) -> Person | None:
    person = listed.person
    if damaged := next(filter(has_lost_letters, (person.name, person.team)), None):
        reading.fault(listed.where, lost_letters(damaged))
    elif person.name and not any(map(str.isalpha, person.name)) and not person.login:
        reading.fault(listed.where, Text("“%(text)s” does not look like one person’s name.", text=person.name[:60]))
    else:
        try:
            return checked(person, zone)
        except Refusal as refusal:
            reading.fault(listed.where, _explain(refusal, person))
    return None


def _explain(refusal: Refusal, person: Person) -> Text:
    field = refusal.details.get("field")
    if field == "phone" and re.fullmatch(r"[\d.,]+E\+\d+", person.phone, re.IGNORECASE):
        return Text(
            "The spreadsheet has rounded the phone number to %(value)s. Save the file as XLSX.", value=person.phone
        )
    if field in ("login", "phone"):
        return Text("“%(field)s”: %(fault)s", field=getattr(person, field)[:60], fault=refusal.text)
    return refusal.text
