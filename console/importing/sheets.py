"""The rows of a sheet, and reading them from delimited text."""

import csv
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from console.importing.text import tidy

DELIMITERS = "\t;,|"
MOST_COLUMNS = 200
TITLE_ROWS = 1000  # how far down the header may be
SAMPLE_ROWS = 50

_EXCEL_HINT = re.compile(r'\A"?sep=."?\n', re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Cells:
    """A row that is not empty, numbered as a spreadsheet shows it."""

    number: int
    values: list[str]
    bad_quotes: bool = False
    merged: dict[int, str] = field(default_factory=dict)  # by column, the text of a merged cell that began above


class SheetRow(NamedTuple):
    """A row as the reader of a workbook's format gives it."""

    sheet: str
    number: int
    values: list[str]
    last_rows: Mapping[int, int]  # by column, where a merged cell that begins here ends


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


def likeliest_delimiter(text: str) -> str:
    """For text whose header does not tell. A tab stands for none, as in a single column."""

    def rows_split(delimiter: str) -> int:
        return sum(len(row.values) > 1 for row in islice(delimited_rows(text, delimiter), SAMPLE_ROWS))

    # A comma with a space after it, as in “Moss, Ida”, is punctuation.
    present = [each for each in DELIMITERS if (re.search(",(?! )", text) if each == "," else each in text)]
    return max(["\t", *present], key=rows_split)
