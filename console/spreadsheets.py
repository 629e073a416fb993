"""Downloads: any file under a safe name, and a table as XLSX or as CSV that Excel opens correctly."""

import csv
import re
from collections.abc import Iterable, Mapping, Sequence
from io import BytesIO, StringIO
from typing import IO

from flask import Response, abort, send_file

from console.importing.workbooks import XLSX, write_workbook
from runtime.child_process import run_in_child
from runtime.giving_way import giving_way
from runtime.web.language import language

Cell = str | float

LONGEST_NAME = 80
CELLS_WRITTEN_IN_PLACE = 100  # a larger table takes less from the games in a process of its own

_MONTHS = (
    "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|янв|фев|мар|апр|ма[йя]|июн|июл|авг|сен|окт|ноя|дек"
    "|січ|лют|бер|кві|тра|чер|лип|сер|вер|жов|лис|гру"
)
# What Excel would take for a formula, a number, a date or a truth value.
_NOT_LEFT_ALONE = re.compile(
    rf"\s*([=+\-@＝＋－＠]|[(.,$€£₽₴ ]*\d|({_MONTHS})[^\W\d]*[ ./-]*\d|(true|false|истина|ложь|істина|хибність)$)",
    re.IGNORECASE,
)


def spreadsheet(name: str, extension: str, widths: Mapping[str, int], rows: Iterable[Sequence[Cell]]) -> Response:
    """`widths` maps each heading to its width in characters. An `extension` but `xlsx` or `csv` is a 404."""
    table = list(giving_way(rows))
    if extension == "csv":
        return download(name, "csv", write_csv(widths, table, language()), "text/csv")
    if extension != "xlsx":
        abort(404)
    small = len(table) * len(widths) <= CELLS_WRITTEN_IN_PLACE
    content = write_workbook(dict(widths), table) if small else run_in_child(write_workbook, dict(widths), table)
    return download(name, "xlsx", content, XLSX)


def download(name: str, extension: str, content: bytes | IO[bytes], mimetype: str) -> Response:
    """`name` may be anything that a user typed."""
    stem = " ".join(re.sub(r"[^\w()'’«»,+№-]", " ", name).split())[:LONGEST_NAME].strip() or "smena"
    file = BytesIO(content) if isinstance(content, bytes) else content
    response = send_file(file, mimetype, as_attachment=True, download_name=f"{stem}.{extension}")
    response.headers["Cache-Control"] = "no-store"
    return response


def write_csv(headings: Iterable[str], rows: Iterable[Sequence[Cell]], language: str) -> bytes:
    """Excel takes UTF-8 only with a byte order mark, and splits at the list separator of the reader's language."""
    text = StringIO()
    writer = csv.writer(text, delimiter="," if language == "en" else ";", quoting=csv.QUOTE_NONNUMERIC)
    cells = (map(_kept_as_text, row) for row in giving_way((list(headings), *rows)))
    writer.writerows(cells if language == "en" else (map(_with_decimal_comma, row) for row in cells))
    return text.getvalue().encode("utf-8-sig", errors="replace")


def _with_decimal_comma(value: Cell) -> Cell:
    """In those languages Excel reads 2.5 as the second of May."""
    return str(value).replace(".", ",") if isinstance(value, float) else value


def _kept_as_text(value: Cell) -> Cell:
    """Excel leaves a cell that begins with a tab alone. The tab does not show, and the table reader drops it."""
    return f"\t{value}" if isinstance(value, str) and _NOT_LEFT_ALONE.match(value) else value
