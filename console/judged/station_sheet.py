"""Reads stations from a workbook, a Word document, a CSV file or pasted cells: a row each."""

import re
from decimal import Decimal

from console.importing.cell_words import formula_error, without_totals
from console.importing.reading import Reading, Unreadable
from console.importing.table_source import table_source
from console.importing.tables import Row, Table, read_tables
from console.importing.text import has_lost_letters, lost_letters
from console.judged.sheet_columns import LAYOUT, TITLE_COLUMNS
from runtime.kinds.judged.file import StationFile
from runtime.validation import parse
from scenarios.commands import NAME_LENGTH
from scenarios.contract import Json
from scenarios.judged.contest import MOST_STATIONS
from scenarios.refusals import Invalid, Refusal, Text

_NUMBER = r"[-−+]?[0-9]{1,9}(?:[.,][0-9]{1,2})?(?:E[-+]?0?[0-9])?"
_UNIT = r"(?: ?(?:б|бал\w*|очк\w*|points?|pts|marks?)\.?)?"
_MARK = re.compile(rf"(?:(?:до|up to|от|від|from|max|min|макс|мин|мін)\.? ?)?({_NUMBER}){_UNIT}", re.IGNORECASE)
_RANGE = re.compile(rf"(?:(?:от|від|from) )?({_NUMBER}) ?(?:[-–—…]|\.\.\.?|до|to) ?({_NUMBER}){_UNIT}", re.IGNORECASE)
_WEIGHT = re.compile(rf"[xх×*]? ?({_NUMBER}) ?[xх×]?", re.IGNORECASE)
_DATE = re.compile(r"\d\d\.\d\d\.\d{4}|\d{4}-\d\d-\d\d|\d\d?[-. ](?!бал|очк|poi|pts|marks?$)[^\W\d]{3}", re.IGNORECASE)
_LIST_MARK = re.compile(r"\A(?:\d{1,3}[.)] ?(?=[^\d\s])|[-–—•*] )")
_NOTHING = ("", "-", "–", "—")


def read_stations(content: bytes) -> Reading:
    """An item is a station of a game file, with only the fields that its row gives."""
    reading = read_for_preview(content, Reading())
    for item in reading.items:
        del item["where"]
    return reading


def read_for_preview(content: bytes, reading: Reading) -> Reading:
    """Each item also says `where` it stands."""
    if not (tables := read_tables(table_source(content), LAYOUT, reading)):
        raise Unreadable(Text("No header row is found. Name the columns: Station, Task, Highest mark, Judge."))
    for table in tables:
        _read_table(table, reading)
    if not reading.items and not reading.problems:
        raise Unreadable(Text("There are no stations under the header."))
    return reading


def too_many_stations() -> Text:
    return Text("A game can have at most %(most)s stations.", most=MOST_STATIONS)


def summary(item: Json) -> str:
    marks = f"{item.get('min', 0)}…{item['max']}" if "max" in item else ""
    weight = f"×{item['weight']}" if "weight" in item else ""
    return " · ".join(filter(None, (item["title"], marks, weight, item.get("judge"), item.get("task"))))


def _read_table(table: Table, reading: Reading) -> None:
    if reading.grids[table.sheet].is_guess:
        reading.notice(table.header.where, Text("Some columns have no heading, so what they hold is a guess."))
    naming = next(name for name in TITLE_COLUMNS if name in table.header.names)
    for row in without_totals(table.rows, reading):
        if not any(value for name, value in zip(row.names, row.values, strict=True) if name):
            continue  # a spare row, with nothing but its number
        try:
            station = _station(row, naming, table.header)
            parse(StationFile, station)
        except Refusal as refusal:
            for problem in refusal.problems or [refusal.text]:
                reading.fault(row.where, problem)
            continue
        if len(reading.items) == MOST_STATIONS:
            raise Unreadable(too_many_stations(), row.where)
        if "max" not in station and {"max", "marks"} & set(row.names):
            reading.notice(
                row.where, Text("“%(title)s” has no highest mark, and gets the usual one.", title=station["title"])
            )
        if any(station["title"].casefold() == other["title"].casefold() for other in reading.items):
            reading.notice(row.where, Text("“%(title)s” is in the file twice.", title=station["title"]))
        reading.keep(station | {"where": row.where})


def _station(row: Row, naming: str, header: Row) -> Json:
    for cell in (value for name, value in zip(row.names, row.values, strict=True) if name):
        if fault := formula_error(cell) or (has_lost_letters(cell) and lost_letters(cell)):
            raise Invalid("invalid", fault)
    title = _LIST_MARK.sub("", " ".join((row[naming] or row["station"]).split()))
    if not title:
        raise Invalid("invalid", Text("The row has no title under “%(column)s”.", column=header[naming]))
    if len(title) > NAME_LENGTH:
        raise Invalid(
            "invalid",
            Text("The title is longer than %(most)s characters. Put the rest under “Task”.", most=NAME_LENGTH),
        )
    tasks = [*row.every("task"), row["criterion"] if naming != "criterion" else ""]
    station = (
        {"title": title}
        | _range(row, header)
        | {
            "weight": _number(row["weight"], _WEIGHT, header["weight"]),
            "task": "\n".join(task for task in tasks if task not in _NOTHING),
            "judge": ", ".join(" ".join(name.split()) for name in row.every("judge") if name not in _NOTHING),
        }
    )
    return {name: value for name, value in station.items() if value not in ("", None)}


def _range(row: Row, header: Row) -> Json:
    """Under «Баллы» or «Макс. балл» people write both `10` and `0–10`."""
    top = "max" if "max" in row.names else "marks"
    least = _number(row["min"], _MARK, header["min"])
    if both := _RANGE.fullmatch(row[top]):
        return {"min": _plain(both[1]) if least is None else least, "max": _plain(both[2])}
    return {"min": least, "max": _number(row[top], _MARK, header[top])}


def _number(cell: str, pattern: re.Pattern[str], column: str) -> float | None:
    if cell in _NOTHING:
        return None
    if found := pattern.fullmatch(cell):
        return _plain(found[1])
    if _DATE.fullmatch(cell):
        fault = Text(
            "“%(cell)s” under “%(column)s” is a date that the spreadsheet made of a number. Type the number again.",
            cell=cell,
            column=column,
        )
    else:
        fault = Text("“%(cell)s” under “%(column)s” is not a number such as 10 or 7.5.", cell=cell[:60], column=column)
    raise Invalid("invalid", fault)


def _plain(number: str) -> float:
    exact = Decimal(number.replace(",", ".").replace("−", "-"))
    return int(exact) if exact == int(exact) else float(exact)
