"""The people of one table, and the rows between them that are not people."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from console.importing.reading import Reading, spot
from console.importing.tables import Row, Table
from console.shifts import roster_cells as cells
from console.shifts.roster_columns import LAYOUT, NAMING
from runtime.shifts.logins import surname_leads
from runtime.shifts.people import Person
from scenarios.refusals import Text

ROW_IS = {
    "person": Text("A player"),
    "team": Text("The team of the rows below"),
    "nothing": Text("Neither: leave it out"),
}


@dataclass(slots=True)
class Listed:
    where: Text
    person: Person
    school_class: str = ""
    is_left_out: bool = False

    def join(self, team: str) -> None:
        self.person = self.person._replace(team=team)


def people_of(table: Table, reading: Reading) -> list[Listed]:
    if not any(name in table.header.names for name in NAMING):
        return list(_a_column_a_team(table))
    rows = [row for row in table.rows if not _is_filler(row) and (row["team"] or not row.is_left_out)]
    people = [_person(row) for row in rows]
    for index in (index for index in range(1, len(people)) if cells.is_ditto(people[index].team)):
        people[index] = people[index]._replace(team=people[index - 1].team)
    doubtful = _doubtful(rows, people)
    titles = (cells.team_heading(value) for row in reversed(table.titles) for value in row.values)
    team, listed = next(filter(None, titles), ""), []
    for index, (row, person) in enumerate(zip(rows, people, strict=True)):
        if row.is_left_out:  # its team may be that of the rows below
            listed.append(Listed(row.where, person, is_left_out=True))
            continue
        if heading := _heading(row, person, people[index + 1 : index + 2]):
            team = heading
            continue
        role = _ask_role(row, person, doubtful[index], reading) if index in doubtful else "person"
        if role == "team":
            team = _filled(row)[0].rstrip(":")
        elif role == "person" and any(person):
            division = "" if cells.is_ditto(row["division"]) else cells.value(cells.whole(row["division"]))
            placed = person._replace(team=person.team or team, division=division)
            listed.append(Listed(row.where, placed, cells.value(row["class"])))
    return listed


def _a_column_a_team(table: Table) -> Iterator[Listed]:
    for column, heading in enumerate(table.header.every("members")):
        for row in (row for row in table.rows if not row.is_left_out):
            cell = cells.value(row.every("members")[column])
            if cell and not (cells.is_total(cell) or cells.is_staff(cell) or cell.isdecimal()):
                yield Listed(
                    row.where, Person(cells.name_and_team(cell)[0], team=cells.team_heading(heading) or heading)
                )


def _filled(row: Row) -> list[str]:
    return list(filter(cells.value, row.values))


def _is_filler(row: Row) -> bool:
    """An empty row, a total, the rest of a header, or the columns' numbers that official forms put under it."""
    filled = _filled(row)
    if not filled or filled == [str(number) for number in range(1, len(filled) + 1)]:
        return True
    if cells.is_total(filled[0]) and (len(filled) <= 2 or all(map(str.isdecimal, filled[1:]))):
        return True
    if len(filled) == 1 and cells.is_title(filled[0]):
        return not cells.team_heading(filled[0])
    names = [row[name] for name in NAMING if row[name]]
    return bool(names) and all(LAYOUT.name_of(name) in ("given", "surname", "full") for name in names)


def _person(row: Row) -> Person:
    given, surname, full, who = (cells.value(row[name]) for name in ("given", "surname", "full", "who"))
    if given and surname:
        name, team = cells.name_and_team(given)[0], ""
        surname = cells.name_and_team(surname)[0]
        name = name if " " in name and surname in name.split() else f"{name} {surname}"
    else:
        name, team = cells.name_and_team(full or (who if " " in who else "") or given or surname or who)
    return Person(
        name, cells.value(row["login"]), cells.whole(row["team"]) or team, cells.phone(cells.whole(row["phone"]))
    )


def _heading(row: Row, person: Person, following: list[Person]) -> str:
    first, *rest = _filled(row)
    if person.team and not (person.name or person.login or person.phone):
        return person.team if following and following[0].name and following[0].team in ("", person.team) else ""
    if rest and first == row["team"]:
        return ""
    # Beside a heading there may be a counsellor or a count, but no other part of a name.
    others = [row[name] for name in NAMING if row[name] not in ("", first)]
    is_alone = all(cells.is_staff(other) or not cells.is_name(other) for other in others)
    is_alone &= not person.login or row["login"] == first
    if first.rstrip(".)").isdecimal() and len(rest) == 1:  # numbered along with the players
        first, is_alone = rest[0], True
    return cells.team_heading(first) if is_alone else ""


def _doubtful(rows: list[Row], people: list[Person]) -> dict[int, str | None]:
    """Rows that are unlike the people round them, such as a bare «Совы», with what each is likeliest to be."""
    are_whole = sum(_is_whole_name(person.name) for person in people) * 2 > len(people)
    are_plain = sum(cells.is_name(person.name) for person in people) * 2 > len(people)
    found: dict[int, str | None] = {}
    lone = []
    for index, (row, person) in enumerate(zip(rows, people, strict=True)):
        first, *rest = _filled(row)
        is_followed = any(each.name and not each.team for each in people[index + 1 : index + 2])
        is_short = are_whole and bool(person.name) and not _is_whole_name(person.name)
        if cells.is_staff(first) or cells.is_staff(person.name):
            if person.name or is_followed:
                # «Вожатые» alone heads a list of them, and only she can say whether they play.
                found[index] = None if is_followed and person.name == first and " " not in first else "nothing"
        elif rest or cells.team_heading(first) or not any(map(str.isalpha, first)):
            continue
        elif cells.is_boys_or_girls(first) and any(cells.team_heading(_filled(each)[0]) for each in rows[:index]):
            found[index] = "nothing"
        elif is_followed and (is_short or first.endswith(":") or not any(person)):
            lone.append(index)
        elif are_plain and any(map(str.isdecimal, person.name)):
            found[index] = "nothing" if index == 0 or any(map(str.islower, first.split())) else "person"
    found |= {index: _lone_role(index, lone, people[index]) for index in lone}
    return dict(_set_apart(rows, people)) | found


def _set_apart(rows: list[Row], people: list[Person]) -> Iterator[tuple[int, str | None]]:
    """A title such as «Лесная Сказка» reads like a name. Only its place in a list, or the names below, give it away."""
    if any(len(_filled(row)) > 1 for row in rows[:1]) or not any(person.name for person in people):
        return
    firsts = [_filled(row)[0] for row in rows]
    after_gap = [False, *(below.number > above.number + 1 for above, below in pairwise(rows))]
    has_blocks = 0 < sum(after_gap) * 2 < len(rows)  # and is not merely double-spaced
    marked = [cells.has_list_mark(first) or first.rstrip(".)").isdecimal() for first in firsts]
    is_numbered = sum(marked) * 2 > len(rows)
    surnamed = [surname_leads(person.name) is not None for person in people]
    for index, person in enumerate(people[:-1]):
        if len(_filled(rows[index])) > 1 or marked[index] or cells.team_heading(firsts[index]) or person.team:
            continue
        if not cells.is_name(person.name) or (index and cells.team_heading(firsts[index - 1])):
            continue
        opens_block = index == 0 or (after_gap[index] and index > 1)  # the second row follows a title
        if is_numbered and marked[index + 1]:
            yield index, None
        elif surnamed[index]:
            continue
        elif has_blocks and opens_block:
            yield index, None if after_gap[index + 1] else "person"
        elif index == 0 and sum(surnamed) * 2 > len(rows):
            yield index, "person"


def _lone_role(index: int, lone: list[int], person: Person) -> str | None:
    """Headings begin at the top, and there are several. A lone first row may as well be a title."""
    if (len(lone) > 1 and lone[0] == 0) or person.name.endswith(":"):
        return "team"
    if not person.name:
        return "nothing"
    return "person" if index else None


def _is_whole_name(name: str) -> bool:
    words = name.split()
    return len(words) > 1 and (name.islower() or not words[-1].islower())


def _ask_role(row: Row, person: Person, likeliest: str | None, reading: Reading) -> str | None:
    options = {key: text for key, text in ROW_IS.items() if person.name or key != "person"}
    question = Text("What is “%(text)s”?", text=" ".join(_filled(row))[:80])
    return reading.ask(f"role {spot(row.where)}", row.where, question, options, likeliest) or "person"
