"""The rows of an XLSX workbook."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from io import BytesIO
from typing import Any

from openpyxl import load_workbook
from openpyxl.utils import column_index_from_string

from console.importing.sheets import MOST_COLUMNS, SheetRow
from console.importing.shown import shown

_MERGED = re.compile(rb"""[<:]mergeCell\s+ref=["']([A-Z]{1,3})(\d{1,7}):[A-Z]{1,3}(\d{1,7})["']""")


def xlsx_rows(content: bytes, *, with_merged: bool) -> Iterator[SheetRow]:
    """openpyxl gives either formulas or their saved results, so the results are read in step once one is needed."""
    results = enumerate(_cells(content, results=True))
    last_rows: dict[int, dict[int, int]] = {}
    for index, (sheet, number, row) in enumerate(_cells(content, results=False)):
        if with_merged and number == 1:
            last_rows = _merged(sheet)
        if any(cell.data_type == "f" for cell in row):
            saved = next(cells for position, (_, _, cells) in results if position == index)
            # A formula that no spreadsheet has ever calculated was written by a script that meant it as text.
            row = [
                cell if result.value is None and result.data_type == "n" else result
                for cell, result in zip(row, saved, strict=True)
            ]
        values = ["" if cell.value is None else shown(cell.value, cell.number_format) for cell in row]
        yield SheetRow(sheet.title, number, values, last_rows.get(number, {}))


def _cells(content: bytes, *, results: bool) -> Iterator[tuple[Any, int, Sequence[Any]]]:
    workbook: Any = load_workbook(BytesIO(content), read_only=True, data_only=results, keep_links=False)
    for sheet in workbook.worksheets:
        if sheet.sheet_state == "visible":
            sheet.reset_dimensions()  # some programs state a wrong size, and rows past it would be lost
            for number, row in enumerate(sheet.iter_rows(), start=1):
                yield sheet, number, row[:MOST_COLUMNS]


def _merged(sheet: Any) -> dict[int, dict[int, int]]:
    """openpyxl's streaming reader leaves merged cells out, and its other one makes an object of each cell in them."""
    last_rows: dict[int, dict[int, int]] = defaultdict(dict)
    # No public name says which part of the archive holds a sheet's XML.
    with sheet._get_source() as source:
        for letters, top, bottom in _MERGED.findall(source.read()):
            last_rows[int(top)][column_index_from_string(letters.decode()) - 1] = int(bottom)
    return last_rows
