"""Reading and writing XLSX."""

import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime, time
from fractions import Fraction
from io import BytesIO
from typing import Any
from zipfile import ZipFile

from openpyxl import Workbook, load_workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Alignment, Font
from openpyxl.utils import column_index_from_string, get_column_letter

from console.importing.reading import MOST_ROWS, Unreadable, too_many_rows
from console.importing.sheets import MOST_COLUMNS, TITLE_ROWS, Cells
from console.importing.text import MOST_LINES, number_text, tidy
from runtime.media import MEGABYTE
from scenarios.refusals import Text

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
UNPACKED_MB = 50

_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"  # also the wrapper of a workbook with a password
_MERGED = re.compile(rb"""[<:]mergeCell\s+ref=["']([A-Z]{1,3})(\d{1,7}):[A-Z]{1,3}(\d{1,7})["']""")


def is_workbook(content: bytes) -> bool:
    return content.startswith((_ZIP, _OLD_OFFICE))


def read_sheets(content: bytes, *, with_merged: bool = False) -> dict[str, list[Cells]]:
    """The visible sheets, by title."""
    try:
        with ZipFile(BytesIO(content)) as archive:
            if sum(part.file_size for part in archive.infolist()) > UNPACKED_MB * MEGABYTE:
                raise Unreadable(Text("Unpacked, the workbook is larger than %(most)s MB.", most=UNPACKED_MB))
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which do not matter here
            sheets = _read_sheets(content)
            if with_merged:
                _note_merged(content, sheets)
            return sheets
    except Unreadable:
        raise
    except Exception as error:  # openpyxl raises whatever its parsers meet
        message = Text("This workbook cannot be opened. Save it again as XLSX, with no password.")
        raise Unreadable(message) from error


def _read_sheets(content: bytes) -> dict[str, list[Cells]]:
    sheets: dict[str, list[Cells]] = {}
    rows_left = MOST_ROWS + TITLE_ROWS
    for title, number, values in _all_rows(content):
        if number > MOST_LINES or rows_left < 0:
            raise too_many_rows()
        if any(values):
            sheets.setdefault(title, []).append(Cells(number, values))
            rows_left -= 1
    return sheets


def _note_merged(content: bytes, sheets: dict[str, list[Cells]]) -> None:
    """openpyxl's streaming reader leaves merged cells out, and its other one makes an object of each cell in them."""
    workbook: Any = load_workbook(BytesIO(content), read_only=True, keep_links=False)
    for title, rows in sheets.items():
        # No public name says which part of the archive holds a sheet's XML.
        with workbook[title]._get_source() as source:
            last_rows = {
                (int(top), column_index_from_string(letters.decode()) - 1): int(bottom)
                for letters, top, bottom in _MERGED.findall(source.read())
            }
        begun: dict[int, tuple[int, str]] = {}
        for row in rows:
            row.merged.update({column: text for column, (last, text) in begun.items() if row.number <= last})
            for column, text in enumerate(row.values):
                if last := last_rows.get((row.number, column)):
                    begun[column] = last, text


def _all_rows(content: bytes) -> Iterator[tuple[str, int, list[str]]]:
    """openpyxl gives either formulas or their saved results, so the results are read in step once one is needed."""
    results = enumerate(_cells(content, results=True))
    for index, (title, number, row) in enumerate(_cells(content, results=False)):
        if any(cell.data_type == "f" for cell in row):
            saved = next(cells for position, (_, _, cells) in results if position == index)
            # A formula that no spreadsheet has ever calculated was written by a script that meant it as text.
            row = [
                cell if result.value is None and result.data_type == "n" else result
                for cell, result in zip(row, saved, strict=True)
            ]
        yield title, number, [_shown(cell) for cell in row]


def _cells(content: bytes, *, results: bool) -> Iterator[tuple[str, int, Sequence[Any]]]:
    workbook: Any = load_workbook(BytesIO(content), read_only=True, data_only=results, keep_links=False)
    for sheet in workbook.worksheets:
        if sheet.sheet_state == "visible":
            sheet.reset_dimensions()  # some programs state a wrong size, and rows past it would be lost
            for number, row in enumerate(sheet.iter_rows(), start=1):
                yield sheet.title, number, row[:MOST_COLUMNS]


def _shown(cell: Any) -> str:
    """The cell as its author saw it."""
    match value := cell.value:
        case None:
            return ""
        case bool():
            return str(value)
        case int() | float() if cell.number_format.endswith("%"):
            return f"{number_text(value * 100)}%"
        case float() if value % 1 and "?/" in cell.number_format:
            whole, part = divmod(Fraction(abs(value)).limit_denominator(999), 1)
            return f"{'-' * (value < 0)}{f'{whole} ' if whole else ''}{part}"
        case float() if value % 1 and (decimals := re.search(r"0\.(0+)(?![0#E])", cell.number_format)):
            return f"{value:.{len(decimals[1])}f}"
        case time():
            # Without its seconds, a span of 0:05:00 would read as five of them.
            is_span = not value.hour and "s" in cell.number_format
            return value.isoformat("seconds" if value.second or is_span else "minutes")
        case int() | float():
            padded = re.fullmatch("0+", cell.number_format)
            return number_text(value).zfill(len(padded[0]) if padded else 0)
        case datetime():
            return f"{value:%d.%m.%Y %H:%M}".removesuffix(" 00:00")
    return tidy(str(value).replace("_x000D_", ""))


def write_workbook(widths: dict[str, int], rows: Iterable[Sequence[str | int]]) -> bytes:
    """`widths` has the headings. Text stays text: `=1+1` is no formula, and `007` keeps its zeros."""
    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet()
    sheet.freeze_panes = "A2"
    for number, width in enumerate(widths.values(), start=1):
        sheet.column_dimensions[get_column_letter(number)].width = width
    wrapped, bold = Alignment(wrap_text=True, vertical="top"), Font(bold=True)

    def cell(value: str | int, font: Font | None = None) -> Any:
        made = WriteOnlyCell(sheet, ILLEGAL_CHARACTERS_RE.sub("", value) if isinstance(value, str) else value)
        made.alignment = wrapped
        if isinstance(value, str):
            made.data_type, made.number_format = "s", "@"
        if font:
            made.font = font
        return made

    sheet.append([cell(heading, bold) for heading in widths])
    for row in rows:
        sheet.append([cell(value) if value != "" else None for value in row])
    workbook.save(saved := BytesIO())
    return saved.getvalue()
