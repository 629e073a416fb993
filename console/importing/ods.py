"""The rows of an ODS workbook, which keeps each cell's text as it is shown."""

import re
from collections.abc import Iterator
from datetime import datetime
from io import BytesIO

from odfdo import Document, Element

from console.importing.sheets import MOST_COLUMNS, SheetRow
from console.importing.shown import shown

MOST_PLACES = 10

# odfdo's own rows and cells spell out every repeat, and an empty row may be repeated a million times.
_ROWS = "table:table-row | *[not(self::table:table-row)]//table:table-row"
_CELLS = "table:table-cell | table:covered-table-cell"
_TEXT = "text:p | text:p//text() | text:p//text:line-break | text:p//text:s | text:p//text:tab"
_AS_IT_IS = re.compile(r"\d+|-?(\d+ )?\d+/\d+")  # zeros in front, or a fraction


def ods_rows(content: bytes) -> Iterator[SheetRow]:
    document = Document(BytesIO(content))
    for table in document.body.tables:
        if not document.get_table_displayed(table):
            continue
        first = 1
        for row in table.xpath(_ROWS):
            assert isinstance(row, Element)
            values, heights = _cells(row)
            repeats = _count(row, "number-rows-repeated")
            for number in range(first, first + repeats) if any(values) else ():
                last_rows = {column: number + height - 1 for column, height in heights.items()}
                yield SheetRow(table.name or "?", number, values, last_rows)
            first += repeats


def _cells(row: Element) -> tuple[list[str], dict[int, int]]:
    values: list[str] = []
    heights = {}
    for cell in row.get_elements(_CELLS)[:MOST_COLUMNS]:
        if (height := _count(cell, "number-rows-spanned")) > 1:
            heights[len(values)] = height
        text = _shown(cell) if cell.tag == "table:table-cell" else ""
        values += [text] * min(_count(cell, "number-columns-repeated"), MOST_COLUMNS - len(values))
    while values and not values[-1]:
        values.pop()
    return values, heights


def _count(element: Element, name: str) -> int:
    return max(element.get_attribute_integer(f"table:{name}") or 1, 1)


def _shown(cell: Element) -> str:
    """Numbers and dates come out as from XLSX, whatever the language of the program that saved them."""
    text = shown("".join(map(_text, cell.xpath(_TEXT))), "")
    match kind := cell.get_attribute_string("office:value-type"):
        case "float" | "currency" | "percentage":
            value = float(cell.get_attribute_string("office:value") or 0)
            return text if _AS_IT_IS.fullmatch(text) else _number(value, text, "%" if kind == "percentage" else "")
        case "date":
            return shown(datetime.fromisoformat(cell.get_attribute_string("office:date-value") or ""), "")
        case "boolean":
            return shown(cell.get_attribute_string("office:boolean-value") == "true", "")
    return text or shown(cell.get_attribute_string("office:string-value"), "")


def _number(value: float, text: str, unit: str) -> str:
    """Rounded to the digits that `text` has, whichever marks part them."""
    digits = re.sub(r"\D", "", text)
    roundings = (shown(value, f"0.{'0' * places}{unit}") for places in range(MOST_PLACES))
    return next((each for each in roundings if re.sub(r"\D", "", each) == digits), shown(value, unit))


def _text(part: object) -> str:
    if not isinstance(part, Element):
        return str(part)
    return " " if part.tag in ("text:s", "text:tab") else "\n"
