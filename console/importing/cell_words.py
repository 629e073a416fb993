"""Words that mean the same in any table."""

import re

from console.importing.reading import Reading
from console.importing.tables import Row
from scenarios.refusals import Text

_YES = frozenset({"yes", "y", "true", "1", "+", "x", "х", "v", "✓", "✔", "да", "так", "истина", "істина"})
_NO = frozenset({"", "no", "n", "false", "0", "-", "–", "—", "нет", "ні", "ложь", "хибність"})
_TOTAL = re.compile(r"(?:totals?|sum|итого?|всего|сумма|разом|[ув]сього|сума):?", re.IGNORECASE)
_FORMULA_ERROR = re.compile(r"#(?:(?:DIV/0|VALUE|REF|NUM|ДЕЛ/0|ЗНАЧ|ССЫЛКА|ЧИСЛО)!|N/A|Н/Д|(?:NAME|ИМЯ)\?)")


def yes_or_no(cell: str) -> bool | None:
    """None if it says neither."""
    return True if cell.casefold() in _YES else False if cell.casefold() in _NO else None


def without_totals(rows: list[Row], reading: Reading) -> list[Row]:
    """A last row that only sums up the others is left out, with a notice."""
    word, *sums = [value for row in rows[-1:] for value in row.values if value] or [""]
    if not _TOTAL.fullmatch(word) or not all(re.fullmatch(r"[-\d\s.,:%]+", each) for each in sums):
        return rows
    reading.notice(rows[-1].where, Text("This row is taken for the totals, and left out."))
    return rows[:-1]


def formula_error(cell: str) -> Text | None:
    if not _FORMULA_ERROR.fullmatch(cell):
        return None
    return Text("“%(cell)s” is what a spreadsheet shows when a formula fails.", cell=cell)
