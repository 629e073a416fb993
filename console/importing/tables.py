"""The table reader: finds a header in a workbook or in delimited text, and hands out the rows under it by column."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice

from console.importing.reading import MOST_ROWS, Reading, Unreadable, too_many_rows
from console.importing.sheets import DELIMITERS, TITLE_ROWS, Cells, delimited_rows
from console.importing.workbooks import read_sheets
from scenarios.refusals import Text

LONGEST_HEADING = 200

_REMARK = re.compile(r"\([^()]*\)|\s[-–—]\s\D.{3,}", re.DOTALL)


@dataclass(frozen=True)
class Layout:
    """`columns` maps a name to a pattern for its heading, as `plain_heading` gives it; the first that fits counts.

    `is_header` is told how many columns of each name a row would give. A name in `repeatable` may come many times.
    In a column named in `mergeable`, a cell that is merged over several rows of a workbook counts for each of them.
    """

    columns: Mapping[str, str]
    is_header: Callable[[Counter[str]], bool]
    repeatable: frozenset[str] = frozenset()
    mergeable: frozenset[str] = frozenset()

    def name_of(self, heading: str) -> str:
        plain = plain_heading(heading) if len(heading) <= LONGEST_HEADING else ""
        return next((name for name, pattern in self.columns.items() if plain and re.fullmatch(pattern, plain)), "")


@dataclass(frozen=True, slots=True)
class Row:
    """Cells by the name of their column. Those of unknown columns are under the empty name."""

    where: Text
    names: list[str]
    values: list[str]

    def every(self, name: str) -> list[str]:
        return [value for column, value in zip(self.names, self.values, strict=True) if column == name]

    def __getitem__(self, name: str) -> str:
        return next(iter(self.every(name)), "")


@dataclass(frozen=True, slots=True)
class Table:
    header: Row
    rows: list[Row]


def plain_heading(heading: str) -> str:
    """`  Answer_1 (optional):` is `answer 1`."""
    words = re.findall(r"[^\W\d_]+|\d+|[#№]", _REMARK.sub(" ", heading).casefold().replace("ё", "е"))
    return " ".join(words)


def read_tables(source: bytes | str, layout: Layout, reading: Reading) -> list[Table]:
    """From a workbook's bytes, a table for each sheet that has the header; from text, at most one.

    Rows that cannot be split into their columns, and sheets with no header, are reported to `reading`.
    """
    if isinstance(source, str):
        present = (delimiter for delimiter in DELIMITERS if delimiter in source)
        found = (_table(delimited_rows(source, each), layout, reading, delimited=True) for each in present)
        return list(islice(filter(None, found), 1))
    sheets = read_sheets(source, with_merged=bool(layout.mergeable))
    tables = {
        title: _table(rows, layout, reading, title if len(sheets) > 1 else None) for title, rows in sheets.items()
    }
    if not (headed := list(filter(None, tables.values()))):
        return []
    # A sheet of notes is no loss, but one as wide as the table may be more of it.
    width = min(sum(map(bool, table.header.names)) for table in headed)
    for title, rows in sheets.items():
        if tables[title] is None and any(sum(map(bool, row.values)) >= width for row in rows):
            reading.skip(Text("sheet “%(sheet)s”", sheet=title), Text("it has no header row."))
    return headed


def _table(
    rows: Iterable[Cells], layout: Layout, reading: Reading, sheet: str | None = None, *, delimited: bool = False
) -> Table | None:
    remaining = iter(rows)
    if (header := _find_header(remaining, layout, sheet)) is None:
        return None
    table, width = Table(header, []), len(header.names)
    for count, cells in enumerate(remaining, start=1):
        where = _where(cells, sheet)
        if count > MOST_ROWS:
            raise too_many_rows()
        if cells.bad_quotes:
            reading.fault(where, Text("A quotation mark is not closed, or is not doubled inside a quoted cell."))
        elif delimited and any(cells.values[width:]):
            reading.fault(where, Text("The row has more cells than the header. Put text with a separator in quotes."))
        elif (values := (cells.values + [""] * width)[:width]) != header.values:
            table.rows.append(Row(where, header.names, _with_merged(values, header.names, cells, layout)))
    return table


def _with_merged(values: list[str], names: list[str], cells: Cells, layout: Layout) -> list[str]:
    """A spare row, which has nothing but its number, stays empty."""
    if not cells.merged or not any(name and value for name, value in zip(names, values, strict=True)):
        return values
    return [
        cells.merged.get(column, value) if names[column] in layout.mergeable else value
        for column, value in enumerate(values)
    ]


def _find_header(rows: Iterator[Cells], layout: Layout, sheet: str | None) -> Row | None:
    for cells in islice(rows, TITLE_ROWS):
        names = [layout.name_of(value) for value in cells.values]
        counts = Counter(filter(None, names))
        if not layout.is_header(counts):
            continue
        header = Row(_where(cells, sheet), names, cells.values)
        for name in (name for name, count in counts.items() if count > 1 and name not in layout.repeatable):
            first, second, *_ = header.every(name)
            message = Text(
                "The columns “%(first)s” and “%(second)s” mean the same. Keep one.", first=first, second=second
            )
            raise Unreadable(message, header.where)
        return header
    return None


def _where(cells: Cells, sheet: str | None) -> Text:
    if sheet is None:
        return Text("row %(number)s", number=cells.number)
    return Text("sheet “%(sheet)s”, row %(number)s", sheet=sheet, number=cells.number)
