"""What one cell of a sheet of points may hold: a number, a length of time, a yes or no, or a list."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from console.importing import cell_words
from scenarios.refusals import Text

LONGEST_GUESSED_MINUTES = 90  # with no unit anywhere, a larger number is as likely to be seconds

_UNITS = {1: r"s|secs?|seconds?|с|сек\w*", 60: r"m|mins?|minutes?|м|мин\w*|хв\w*", 3600: r"h|hours?|ч|час\w*|год\w*"}
_AMOUNT = r"(\d{1,9}(?:[.,]\d{1,6})?)"
_QUOTED = r'"((?:[^"]|"")*)"'


class BadCell(Exception):
    def __init__(self, message: Text) -> None:
        super().__init__(message)
        self.message = message


class Item(NamedTuple):
    text: str
    quoted: bool


def whole_number(cell: str, least: int, most: int) -> int:
    plain = re.sub(r"(?<=\d)\s(?=\d{3}\b)", "", re.sub("[−–—]", "-", cell))
    found = re.fullmatch(r"([+-]?\d{1,9})(?:[.,]00?)?", plain)
    if not found or not least <= int(found[1]) <= most:
        text = Text("“%(cell)s” is not a whole number from %(least)s to %(most)s.", cell=cell, least=least, most=most)
        raise BadCell(text)
    return int(found[1])


def yes_or_no(cell: str) -> bool:
    if (said := cell_words.yes_or_no(cell)) is None:
        raise BadCell(Text("“%(cell)s” is neither yes nor no.", cell=cell))
    return said


def seconds(cell: str, heading: str) -> int:
    """The cell's own unit counts first, then the heading's."""
    typed = cell.casefold()
    if re.fullmatch(_AMOUNT, typed):
        amount = float(typed.replace(",", "."))
        unit = _heading_unit(heading)
        if (unit is None and amount > LONGEST_GUESSED_MINUTES) or re.search(r"[.,]\d00$", typed):
            raise _unclear_time(cell)
        return round(amount * (unit or 60))
    if clock := re.fullmatch(r"(?:(\d{1,3}):)?(\d{1,4}):([0-5]\d)", typed):
        hours, minutes, rest = (int(part or 0) for part in clock.groups())
        # 0:15 is often a quarter of an hour, and Excel turns a typed 25:00 into 25:00:00.
        under_a_minute = clock[1] is None and not minutes and rest and not re.search("mm.ss|мм.сс", heading.casefold())
        if under_a_minute or hours > 2:
            raise _unclear_time(cell)
        return hours * 3600 + minutes * 60 + rest
    spelt = "".join(rf"(?:{_AMOUNT} ?(?:{_UNITS[unit]})\.? ?)?" for unit in (3600, 60, 1))
    if not (found := re.fullmatch(spelt, typed)):
        raise _unclear_time(cell)
    amounts = (float((part or "0").replace(",", ".")) for part in found.groups())
    return round(sum(amount * unit for amount, unit in zip(amounts, (3600, 60, 1), strict=True)))


def _heading_unit(heading: str) -> int | None:
    words = re.findall(r"[^\W\d_]+", heading.casefold())
    return next((unit for unit in (1, 60) if any(re.fullmatch(_UNITS[unit], word) for word in words)), None)


def _unclear_time(cell: str) -> BadCell:
    return BadCell(Text("“%(cell)s” is not a clear length of time. Give its unit: 15 min, or 90 s.", cell=cell))


def items(cell: str) -> list[Item]:
    """Split at semicolons and line ends, or else at commas. An item in double quotes is taken whole."""
    unquoted = re.sub(_QUOTED, "", cell)
    marks = ";|\n" if re.search("[;|\n]", unquoted) else ","
    found = re.finditer(rf"[ \t]*(?:{_QUOTED}[ \t]*(?![^{marks}])|([^{marks}]+))", cell)
    listed = (Item(each[2].strip(), False) if each[2] else Item(each[1].replace('""', '"'), True) for each in found)
    return [item for item in listed if item.text]


def as_list(texts: Iterable[str]) -> str:
    """The cell that `items` reads as these texts."""
    plain = re.compile(r'[^";|,\n\[][^";|,\n]*')
    return "; ".join(text if plain.fullmatch(text) else '"{}"'.format(text.replace('"', '""')) for text in texts)
