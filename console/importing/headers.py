"""Finding a sheet's header, which may take two rows."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import zip_longest
from typing import NamedTuple

from console.importing.layouts import Layout
from console.importing.sheets import TITLE_ROWS, Cells

NEAR_ROWS = 10  # how far down a header is looked for that has too few known headings


class Header(NamedTuple):
    rows: Sequence[Cells]  # none when the sheet has no headings
    headings: list[str]

    @property
    def last_row(self) -> int:
        return self.rows[-1].number if self.rows else 0


def find_header(rows: Sequence[Cells], layout: Layout, fits: Callable[[Counter[str]], bool]) -> Header | None:
    def two_rows(index: int) -> Header | None:
        pair = rows[index : index + 2]
        joined = _joined(pair[0], pair[1], layout) if len(pair) == 2 else None
        return Header(pair, joined) if joined and fits(layout.count(joined)) else None

    for index, row in enumerate(rows[:TITLE_ROWS]):
        if header := two_rows(index):
            return two_rows(index + 1) or header  # a title in several cells looks like a header's upper row
        if fits(layout.count(row.values)):
            return Header([row], row.values)
    return None


def likeliest_header(rows: Sequence[Cells], layout: Layout) -> Header | None:
    """The early row with the most known headings, for the organiser to name the rest."""
    known = {
        index: len(layout.count(row.values).keys() - layout.like_cells) for index, row in enumerate(rows[:NEAR_ROWS])
    }
    best = max(known, key=known.__getitem__, default=None)
    return Header([rows[best]], rows[best].values) if best is not None and known[best] else None


def _joined(top: Cells, bottom: Cells, layout: Layout) -> list[str] | None:
    """The headings of two rows, if the lower one divides some of the upper one's: `Child` over `Surname`, `Name`."""
    pairs = list(zip_longest(top.values, bottom.values, fillvalue=""))
    if bottom.number > top.number + 2 or sum(map(bool, top.values)) < 2:
        return None
    if not any(layout.name_of(lower) for upper, lower in pairs if not upper):
        return None
    # A row of data may hold a word that is a heading, but it has other words under the undivided headings.
    undivided = (pair for pair, (beside, _) in zip(pairs, [*pairs[1:], ("end", "")], strict=True) if beside)
    if any(layout.name_of(upper) and lower and not layout.name_of(lower) for upper, lower in undivided):
        return None
    headings, group = [], ""
    for upper, lower in pairs:
        group = (upper or group) if lower else ""
        headings.append(_under(group, lower, layout) if lower else upper)
    return headings


def _under(group: str, heading: str, layout: Layout) -> str:
    if layout.is_foreign(group):
        return f"{heading} ({group})"
    return heading if layout.name_of(heading) else f"{group} {heading}".strip()
