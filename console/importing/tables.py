"""The table reader: finds a header in a workbook or in delimited text, and hands out the rows under it by column."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from console.importing.choices import NOT_READ
from console.importing.grids import Sheet, settle
from console.importing.headers import Header, find_header
from console.importing.layouts import LONGEST_HEADING, Layout, plain_heading
from console.importing.reading import MOST_ROWS, Reading, Unreadable, too_many_rows
from console.importing.sheets import DELIMITERS, TITLE_ROWS, Cells, delimited_rows, likeliest_delimiter
from console.importing.workbooks import read_sheets
from scenarios.refusals import Text

__all__ = ["LONGEST_HEADING", "Layout", "Row", "Table", "plain_heading", "read_tables"]


@dataclass(frozen=True, slots=True)
class Row:
    """Cells by the name of their column. Those of unknown columns are under the empty name."""

    where: Text
    names: list[str]
    values: list[str]
    is_left_out: bool = False
    number: int = 0  # in its sheet, where empty rows count too

    def every(self, name: str) -> list[str]:
        return [value for column, value in zip(self.names, self.values, strict=True) if column == name]

    def __getitem__(self, name: str) -> str:
        return next(iter(self.every(name)), "")


@dataclass(frozen=True, slots=True)
class Table:
    header: Row
    rows: list[Row]
    sheet: str = ""
    titles: Sequence[Cells] = ()  # the rows above the header


def read_tables(source: bytes | str | Mapping[str, Sequence[Cells]], layout: Layout, reading: Reading) -> list[Table]:
    """The tables of a workbook's bytes, of text or of titled sheets, as the organiser has mended them in the preview.

    Rows that cannot be split into their columns, and sheets with no header, are reported to `reading`.
    """
    if isinstance(source, bytes):
        source = read_sheets(source, with_merged=bool(layout.mergeable))
    sheets = [_text_sheet(source, layout)] if isinstance(source, str) else _titled_sheets(source, layout)
    _guess_columns(sheets, layout)
    settled = [(sheet, settle(sheet, layout, reading)) for sheet in sheets]
    tables = [
        table
        for sheet, found in settled
        if found
        for table in _SheetReader(sheet, layout, reading, is_only=len(sheets) == 1).tables(*found)
    ]
    # A sheet of notes is no loss, but one as wide as the table may be more of it.
    width = min((sum(map(bool, table.header.names)) for table in tables), default=0)
    for sheet, found in settled:
        is_unwanted = reading.grids[sheet.title].header_row == NOT_READ
        if tables and not (found or is_unwanted) and any(sum(map(bool, row.values)) >= width for row in sheet.rows):
            reading.skip(Text("sheet “%(sheet)s”", sheet=sheet.title), Text("it has no header row."))
    return tables


def _guess_columns(sheets: list[Sheet], layout: Layout) -> None:
    """Beside a sheet with a header, one with none is more likely a note."""
    any_headed = any(sheet.header for sheet in sheets)
    for sheet in sheets:
        if layout.guess and not any_headed:
            sheet.guessed = layout.guess(sheet.rows)
        elif layout.amend and (header := sheet.header):
            sheet.guessed = layout.amend(header.headings, [row for row in sheet.rows if row.number > header.last_row])


def _titled_sheets(found: Mapping[str, Sequence[Cells]], layout: Layout) -> list[Sheet]:
    sheets = [Sheet(title, rows, find_header(rows, layout, layout.is_header)) for title, rows in found.items()]
    for sheet in sheets:
        if layout.may_be_header and not sheet.header:
            sheet.header = find_header(sheet.rows, layout, layout.may_be_header)
    return sheets


def _text_sheet(text: str, layout: Layout) -> Sheet:
    def rows(delimiter: str, most: int = MOST_ROWS + TITLE_ROWS + 2) -> list[Cells]:
        return list(islice(delimited_rows(text, delimiter), most))

    for delimiter in DELIMITERS:
        if delimiter in text and (header := find_header(rows(delimiter, TITLE_ROWS + 1), layout, layout.is_header)):
            return Sheet("", rows(delimiter), header)
    likeliest = rows(likeliest_delimiter(text))
    return Sheet("", likeliest, find_header(likeliest, layout, layout.may_be_header) if layout.may_be_header else None)


@dataclass(frozen=True, slots=True)
class _SheetReader:
    sheet: Sheet
    layout: Layout
    reading: Reading
    is_only: bool

    def tables(self, header: Header, headings: list[str]) -> Iterator[Table]:
        """A header that comes again is passed over. With its columns in another order, it begins another table."""
        above = [row for row in self.sheet.rows if header.rows and row.number < header.rows[0].number]
        body = [row for row in self.sheet.rows if row.number > header.last_row]
        if len(body) > MOST_ROWS:
            raise too_many_rows()
        table = Table(self._header(max(header.last_row, 1), headings), [], self.sheet.title, above)
        labels = _labels(table.header)
        repeats = [_words(row.values) for row in header.rows]
        renamed = {own.casefold(): given for own, given in zip(header.headings, headings, strict=False) if own}
        for cells in body:
            words = _words(cells.values)
            if words in repeats and table.header.values == headings:
                continue
            if sum(word in renamed for word in words) > 1:
                again = [renamed.get(value.casefold(), value) for value in cells.values]
                if self.layout.is_header(self.layout.count(again)):
                    yield table
                    table = Table(self._header(cells.number, again), [], self.sheet.title)
                    labels = _labels(table.header)
                    continue
            if row := self._row(cells, table.header.names, labels):
                table.rows.append(row)
        yield table

    def _header(self, number: int, headings: list[str]) -> Row:
        header = Row(self._where(number), list(map(self.layout.name_of, headings)), headings)
        for name, count in Counter(filter(None, header.names)).items():
            if count > 1 and name not in self.layout.repeatable:
                first, second, *_ = header.every(name)
                message = Text(
                    "The columns “%(first)s” and “%(second)s” mean the same. Keep one.", first=first, second=second
                )
                raise Unreadable(message, header.where)
        return header

    def _row(self, cells: Cells, names: list[str], labels: list[str | None]) -> Row | None:
        where, width, is_text = self._where(cells.number), len(names), not self.sheet.title
        written = self._with_merged((cells.values + [""] * width)[:width], names, cells)
        if is_text and (cells.bad_quotes or any(cells.values[width:])):
            written += cells.values[width:]
            labels = [label or "" for label in labels]  # the cells may have slipped into any column
        if (values := self.reading.mended(where, written, labels)) is None:
            return (
                Row(where, names, written[:width], is_left_out=True, number=cells.number)
                if self.layout.keeps_left_out
                else None
            )
        if cells.bad_quotes and values == written:
            self.reading.fault(where, Text("A quotation mark is not closed, or is not doubled inside a quoted cell."))
        elif any(values[width:]):
            message = Text("The row has more cells than the header. Put text with a separator in quotes.")
            self.reading.fault(where, message)
        else:
            return Row(where, names, values[:width], number=cells.number)
        return None

    def _with_merged(self, values: list[str], names: list[str], cells: Cells) -> list[str]:
        """A spare row, which has nothing but its number, stays empty."""
        if not cells.merged or not any(name and value for name, value in zip(names, values, strict=True)):
            return values
        return [
            cells.merged.get(column, value) if names[column] in self.layout.mergeable else value
            for column, value in enumerate(values)
        ]

    def _where(self, number: int) -> Text:
        if self.is_only:
            return Text("row %(number)s", number=number)
        return Text("sheet “%(sheet)s”, row %(number)s", sheet=self.sheet.title, number=number)


def _labels(header: Row) -> list[str | None]:
    return [heading if name else None for name, heading in zip(header.names, header.values, strict=True)]


def _words(values: list[str]) -> list[str]:
    return [value.casefold() for value in values if value]
