"""The rows of a sheet, and reading them from delimited text."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from console.importing.text import tidy

DELIMITERS = "\t;,|"
MOST_COLUMNS = 200
TITLE_ROWS = 1000  # how far down the header may be

_EXCEL_HINT = re.compile(r'\A"?sep=."?\n', re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Cells:
    """A row that is not empty, numbered as a spreadsheet shows it."""

    number: int
    values: list[str]
    bad_quotes: bool = False
    merged: dict[int, str] = field(default_factory=dict)  # by column, the text of a merged cell that began above


def delimited_rows(text: str, delimiter: str) -> Iterator[Cells]:
    lines = _EXCEL_HINT.sub("", text).split("\n")
    position = number = 0
    while position < len(lines):
        number += 1
        if not lines[position].strip("| -:" if delimiter == "|" else f"{delimiter} "):  # Markdown rules its header
            position += 1
            continue
        rest = (f"{lines[index]}\n" for index in range(position, len(lines)))
        reader = csv.reader(rest, delimiter=delimiter, skipinitialspace=True, strict=True)
        try:
            values, length, bad_quotes = next(reader), reader.line_num, False
        except csv.Error:
            # Text between tabs is often not quoted at all, and then a quotation mark is just a character.
            values, length, bad_quotes = lines[position].split(delimiter), 1, delimiter != "\t"
        position += length
        if any(values := [tidy(value) for value in values[:MOST_COLUMNS]]):
            yield Cells(number, values, bad_quotes)
