"""What a preview shows of a reading, and asks about it. `review` in templates/console/importing.html draws it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import zip_longest

from console.importing.choices import NOT_READ
from console.importing.reading import Doubt, Grid, Piece, Problem, Reading, spot
from runtime.i18n import translate
from scenarios.contract import Json

# Together these keep the form under the server's limit on fields.
LINES_SHOWN = 300
ROWS_MENDABLE = 25  # in each list
CELLS_MENDABLE = 30
SHEETS_SHOWN = 30
COLUMNS_SHOWN = 60


@dataclass(slots=True)
class Entry:
    """All that is said of one place in the file."""

    where: str
    spot: str
    messages: list[str] = field(default_factory=list)
    cells: list[tuple[int, str, str]] = field(default_factory=list)  # the column, its heading and the value


@dataclass(frozen=True, slots=True)
class Review:
    """Each list is `{count, shown}`."""

    is_ready: bool  # there is something to save, with no fault or open question in its way
    faults: Json
    skipped: Json
    notices: Json
    doubts: list[Doubt]
    grids: dict[str, Grid]
    asks_for_columns: bool
    mended: list[Entry]
    left_out: list[Entry]
    choices: str


def review(reading: Reading) -> Review:
    faults = [problem for problem in reading.problems if not problem.skipped]
    unanswered = [doubt for doubt in reading.doubts if doubt.answer is None]
    changed = {
        key: piece
        for key in reading.choices.cells
        if (piece := reading.pieces.get(key)) and piece.values != list(piece.original)
    }
    left_out = [piece for key, piece in reading.pieces.items() if key in reading.choices.left_out]
    grids = _grids(reading)
    is_unread = not reading.items and not reading.pieces
    return Review(
        is_ready=bool(reading.items) and not faults and not unanswered,
        faults=_listed(faults, reading),
        skipped=_listed([problem for problem in reading.problems if problem.skipped], reading),
        notices=_listed(reading.notices, reading),
        doubts=sorted(reading.doubts, key=lambda doubt: doubt.answer is not None)[:LINES_SHOWN],
        grids=grids,
        asks_for_columns=any(grid.is_guess or is_unread for grid in grids.values()),
        mended=_changes((piece for key, piece in changed.items() if key not in reading.choices.left_out), reading),
        left_out=_changes(left_out, reading),
        # The form sends every cell that it shows, changed or not.
        choices=reading.choices.model_copy(
            update={
                "cells": {key: cells for key, cells in reading.choices.cells.items() if key in changed or is_unread}
            }
        ).model_dump_json(),
    )


def _listed(problems: list[Problem], reading: Reading) -> Json:
    entries: dict[str, Entry] = {}
    order = {key: index for index, key in enumerate(reading.pieces)}
    for problem in sorted(problems, key=lambda problem: order.get(spot(problem.where), -1))[:LINES_SHOWN]:
        piece = reading.pieces.get(spot(problem.where))
        key = spot(piece.where if piece else problem.where)
        if key not in entries:
            entries[key] = Entry(translate(problem.where, reading.language), key if piece else "")
            if piece and len(entries) <= ROWS_MENDABLE:
                entries[key].cells = _cells(piece)
        entries[key].messages.append(translate(problem.message, reading.language))
    return {"count": len(entries) + len(problems[LINES_SHOWN:]), "shown": list(entries.values())}


def _cells(piece: Piece) -> list[tuple[int, str, str]]:
    labelled = enumerate(zip_longest(piece.labels, piece.values, fillvalue=""))
    return [(column, label, value or "") for column, (label, value) in labelled if label is not None][:CELLS_MENDABLE]


def _changes(pieces: Iterable[Piece], reading: Reading) -> list[Entry]:
    return [
        Entry(translate(piece.where, reading.language), spot(piece.where), cells=_cells(piece)) for piece in pieces
    ][:LINES_SHOWN]


def _grids(reading: Reading) -> dict[str, Grid]:
    """Text that turned out to be in another format has no columns to speak of."""
    is_other_format = bool(reading.items or reading.pieces)
    shown = [
        (title, grid._replace(columns=grid.columns[:COLUMNS_SHOWN]))
        for title, grid in reading.grids.items()
        if grid.offered
        and grid.columns
        and (title or grid.is_read or grid.header_row == NOT_READ or not is_other_format)
    ]
    return dict(shown[:SHEETS_SHOWN])
