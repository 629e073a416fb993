"""What a kind of table's columns are called."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from console.importing.sheets import Cells
from scenarios.refusals import Text

LONGEST_HEADING = 200

_REMARK = re.compile(r"\([^()]*\)|\s[-–—]\s\D.{3,}", re.DOTALL)


@dataclass(frozen=True)
class Layout:
    """`columns` maps a name to a pattern for its heading, as `plain_heading` gives it; the first that fits counts.

    `is_header` is told how many columns of each name a row would give. A name in `repeatable` may come many times.
    In a column named in `mergeable`, a cell that is merged over several rows of a workbook counts for each of them.
    """

    columns: Mapping[str, str]
    is_header: Callable[[Counter[str]], bool]
    repeatable: frozenset[str] = frozenset()
    mergeable: frozenset[str] = frozenset()
    # The headings that the preview lets her give to a column. `columns` must know each of them in English.
    offered: Sequence[Text] = ()
    # Tried when no row is a header: a laxer test, and then offered headings for the columns, going by their cells.
    may_be_header: Callable[[Counter[str]], bool] | None = None
    guess: Callable[[Sequence[Cells]], Mapping[int, Text]] | None = None
    # The same, for the columns that a header leaves unclear. It is given the headings and the rows under them.
    amend: Callable[[Sequence[str], Sequence[Cells]], Mapping[int, Text]] | None = None
    # A pattern for a heading, or its remark in brackets, that makes the columns under it someone else's.
    foreign: str = ""
    # For rows that say something of those below them: one that she left out still comes, marked.
    keeps_left_out: bool = False
    # Columns whose headings also stand in ordinary rows, as «Отряд 1» does, so that one of them marks no header.
    like_cells: frozenset[str] = frozenset()

    def name_of(self, heading: str) -> str:
        plain = plain_heading(heading) if len(heading) <= LONGEST_HEADING else ""
        name = next((name for name, pattern in self.columns.items() if plain and re.fullmatch(pattern, plain)), "")
        return "" if name and any(map(self.is_foreign, _REMARK.findall(heading))) else name

    def count(self, headings: Iterable[str]) -> Counter[str]:
        return Counter(filter(None, map(self.name_of, headings)))

    def is_foreign(self, heading: str) -> bool:
        return bool(
            self.foreign and re.fullmatch(self.foreign, plain_heading(heading[:LONGEST_HEADING].strip("() -–—")))
        )

    def is_enough(self, headings: Iterable[str]) -> bool:
        found = self.count(headings)
        return self.is_header(found) or bool(self.may_be_header and self.may_be_header(found))


def plain_heading(heading: str) -> str:
    """`  Answer_1 (optional):` is `answer 1`."""
    words = re.findall(r"[^\W\d_]+|\d+|[#№]", _REMARK.sub(" ", heading).casefold().replace("ё", "е"))
    return " ".join(words)
