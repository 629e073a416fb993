"""Reading XLSX, XLS and ODS, and writing XLSX.

The libraries are imported where they are used, in a child process: they would add half a second to every start.
"""

import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from io import BytesIO
from typing import Any
from zipfile import ZipFile

from console.importing.reading import MOST_ROWS, Unreadable, too_many_rows
from console.importing.sheets import TITLE_ROWS, Cells, SheetRow
from console.importing.text import MOST_LINES
from runtime.giving_way import giving_way
from runtime.media import MEGABYTE
from scenarios.refusals import Text

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
UNPACKED_MB = 50

_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"  # also the wrapper of a workbook with a password
# openpyxl refuses the controls, but writes the rest into a file that nothing opens.
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def is_workbook(content: bytes) -> bool:
    return content.startswith((_ZIP, _OLD_OFFICE))


def read_sheets(content: bytes, *, with_merged: bool = False) -> dict[str, list[Cells]]:
    """The visible sheets, by title."""
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which do not matter here
            return _collect(_rows(content, with_merged))
    except Unreadable:
        raise
    except Exception as error:  # the libraries raise whatever their parsers meet
        message = Text("This workbook cannot be opened. Save it again as XLSX, with no password.")
        raise Unreadable(message) from error


def _rows(content: bytes, with_merged: bool) -> Iterator[SheetRow]:
    if content.startswith(_OLD_OFFICE):
        from console.importing.xls import xls_rows

        return xls_rows(content)
    with ZipFile(BytesIO(content)) as archive:
        if sum(part.file_size for part in archive.infolist()) > UNPACKED_MB * MEGABYTE:
            raise Unreadable(Text("Unpacked, the workbook is larger than %(most)s MB.", most=UNPACKED_MB))
        if "content.xml" not in archive.namelist():
            from console.importing.xlsx import xlsx_rows

            return xlsx_rows(content, with_merged=with_merged)
    from console.importing.ods import ods_rows

    return ods_rows(content)


def _collect(rows: Iterator[SheetRow]) -> dict[str, list[Cells]]:
    sheets: dict[str, list[Cells]] = {}
    begun: dict[int, tuple[int, str]] = {}
    rows_left = MOST_ROWS + TITLE_ROWS
    for title, number, values, last_rows in rows:
        if number > MOST_LINES or rows_left < 0:
            raise too_many_rows()
        if not any(values):
            continue
        if title not in sheets:
            sheets[title], begun = [], {}
        merged = {column: text for column, (last, text) in begun.items() if number <= last}
        sheets[title].append(Cells(number, values, merged=merged))
        begun |= {column: (last, values[column]) for column, last in last_rows.items() if column < len(values)}
        rows_left -= 1
    return sheets


def write_workbook(widths: dict[str, int], rows: Iterable[Sequence[str | float]]) -> bytes:
    """`widths` has the headings. Text stays text: `=1+1` is no formula, and `007` keeps its zeros."""
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Alignment, Font
    from openpyxl.utils import get_column_letter

    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet()
    sheet.freeze_panes = "A2"
    for number, width in enumerate(widths.values(), start=1):
        sheet.column_dimensions[get_column_letter(number)].width = width
    wrapped, bold = Alignment(wrap_text=True, vertical="top"), Font(bold=True)

    def cell(value: str | float, font: Font | None = None) -> Any:
        made = WriteOnlyCell(sheet, _NOT_XML.sub("", value) if isinstance(value, str) else value)
        made.alignment = wrapped
        if isinstance(value, str):
            made.data_type, made.number_format = "s", "@"
        if font:
            made.font = font
        return made

    sheet.append([cell(heading, bold) for heading in widths])
    for row in giving_way(rows):
        sheet.append([cell(value) if value != "" else None for value in row])
    workbook.save(saved := BytesIO())
    return saved.getvalue()
