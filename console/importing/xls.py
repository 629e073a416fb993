"""The rows of an XLS workbook. xlrd gives each cell's format, without which 33% would read as 0.333."""

from collections.abc import Iterator
from io import StringIO
from typing import Any

import xlrd
from openpyxl.styles.numbers import is_timedelta_format
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_excel

from console.importing.sheets import MOST_COLUMNS, SheetRow
from console.importing.shown import shown


def xls_rows(content: bytes) -> Iterator[SheetRow]:
    # Its warnings would go to the standard output, which carries the result.
    book: Any = xlrd.open_workbook(file_contents=content, formatting_info=True, ragged_rows=True, logfile=StringIO())
    for sheet in book.sheets():
        if not sheet.visibility:
            last_rows: dict[int, dict[int, int]] = {}
            for top, bottom, left, _ in sheet.merged_cells:
                last_rows.setdefault(top, {})[left] = bottom
            for index in range(sheet.nrows):
                values = [_shown(cell, book) for cell in sheet.row_slice(index, 0, MOST_COLUMNS)]
                yield SheetRow(sheet.name, index + 1, values, last_rows.get(index, {}))


def _shown(cell: Any, book: Any) -> str:
    if cell.ctype == xlrd.XL_CELL_BOOLEAN:
        return shown(bool(cell.value), "")
    if cell.ctype == xlrd.XL_CELL_ERROR:
        return str(xlrd.error_text_from_code.get(cell.value, ""))
    if cell.ctype not in (xlrd.XL_CELL_NUMBER, xlrd.XL_CELL_DATE):
        return shown(cell.value, "")
    value, pattern = cell.value, book.format_map[book.xf_list[cell.xf_index].format_key].format_str or ""
    if cell.ctype == xlrd.XL_CELL_DATE:
        value = from_excel(value, MAC_EPOCH if book.datemode else WINDOWS_EPOCH, is_timedelta_format(pattern))
    return shown(value, pattern)
