"""Settles which column of a sheet is which: by its header, by a guess, or as the organiser has said."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from console.importing.choices import NO_HEADINGS, NOT_READ, UNREAD_COLUMN, field_key
from console.importing.headers import NEAR_ROWS, Header, likeliest_header
from console.importing.layouts import Layout
from console.importing.reading import Column, Grid, Reading
from console.importing.sheets import SAMPLE_ROWS, Cells
from runtime.i18n import translate
from scenarios.refusals import Text

SAMPLES = 3
SAMPLE_LENGTH = 60


@dataclass(slots=True)
class Sheet:
    title: str  # text has none
    rows: Sequence[Cells]
    header: Header | None = None
    guessed: Mapping[int, Text] = field(default_factory=dict)


def settle(sheet: Sheet, layout: Layout, reading: Reading) -> tuple[Header, list[str]] | None:
    """The header, and the headings to read by; None if they are too few. Either way the preview is told."""
    key = field_key(sheet.title)
    chosen_row = reading.choices.header_rows.get(key)
    chosen = {column: each for column, each in reading.choices.headings.get(key, {}).items() if each}
    header = _chosen_header(sheet, chosen_row) or (None if sheet.guessed else likeliest_header(sheet.rows, layout))
    is_known, header = bool(header or sheet.guessed), header or Header([], [])
    body = [row.values for row in sheet.rows if row.number > header.last_row][:SAMPLE_ROWS]
    width = len(header.headings) if sheet.header and header is sheet.header else 0
    width = width or max(map(len, [header.headings, *body]))
    written = (header.headings + [""] * width)[:width]
    given = {column: str(text) for column, text in sheet.guessed.items()} | chosen
    headings = [_heading(given.get(column), own, layout, reading.language) for column, own in enumerate(written)]
    is_meant = bool(sheet.header or given or chosen_row is not None)
    is_read = is_meant and chosen_row != NOT_READ and layout.is_enough(headings)
    columns = [
        Column(own, _samples(body, column), bool(layout.name_of(heading)), given.get(column) or _meaning(own, layout))
        for column, (own, heading) in enumerate(zip(written, headings, strict=True))
    ]
    first_rows = {row.number: _in_short(row.values) for row in [*sheet.rows[:NEAR_ROWS], *header.rows]}
    header_row = NOT_READ if chosen_row == NOT_READ else header.last_row if is_known else None
    is_guess = bool(sheet.guessed) and chosen_row is None and sum(bool(each.samples) for each in columns) > 1
    reading.grids[sheet.title] = Grid(key, first_rows, header_row, columns, layout.offered, is_read, is_guess)
    return (header, headings) if is_read else None


def _chosen_header(sheet: Sheet, number: int | None) -> Header | None:
    if number == NO_HEADINGS:
        return Header([], [])
    if sheet.header and number == sheet.header.last_row:
        return sheet.header
    return next((Header([row], row.values) for row in sheet.rows if row.number == number), sheet.header)


def _heading(given: str | None, own: str, layout: Layout, language: str) -> str:
    """Messages quote a heading, so one that she gave is put in her language, if the layout knows it so."""
    if given == UNREAD_COLUMN:
        return ""
    if (text := next((text for text in layout.offered if str(text) == given), None)) is None:
        return own
    translated = translate(text, language)
    return translated if layout.name_of(translated) == layout.name_of(str(text)) else str(text)


def _meaning(heading: str, layout: Layout) -> str:
    name = layout.name_of(heading)
    fitting = [str(text) for text in layout.offered if name and layout.name_of(str(text)) == name]
    return fitting[0] if len(fitting) == 1 else ""


def _samples(rows: list[list[str]], column: int) -> list[str]:
    cells = (row[column][:SAMPLE_LENGTH] for row in rows if column < len(row) and row[column])
    return list(dict.fromkeys(cells))[:SAMPLES]


def _in_short(values: list[str]) -> str:
    return ", ".join(filter(None, values))[:SAMPLE_LENGTH]
