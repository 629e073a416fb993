"""What a table holds beyond questions with one answer to choose: rounds, typed answers, comments, times and points."""

import re
from collections.abc import Callable
from functools import cached_property

from console.importing.reading import spot
from console.importing.tables import Row, Table, plain_heading
from console.questions.formats.common import QuestionReading, add_question, cannot_be_asked
from console.questions.formats.details import read_details
from console.questions.formats.lists.reader import choice_in
from console.questions.formats.rounds import names_a_round
from console.questions.formats.typed import add_number, add_typed, parts_of, spellings_of
from console.questions.numbers import number_in
from scenarios.contract import Json
from scenarios.refusals import Text

_TYPES = {
    "unknown": r"poll|draw|match|reorder|essay|опрос|опитуван|соответств|відповідніст|эссе",
    "number": r"num|closest|числ",
    "typed": r"typ(?:ed|e answer|ing)|fill|blank|open|short|text|ввод|введен|открыт|відкрит|текст|письм|слов",
    "several": r"several|checkbox|несколько|кільк",
}


def stated_type(row: Row) -> str | None:
    if "typing" in row.every(""):  # Blooket's
        return "typed"
    return next((name for name, words in _TYPES.items() if re.search(words, row["type"], re.IGNORECASE)), None)


class TableDetails:
    """`key` names the column of right answers, and `plain` takes the emphasis out of a cell."""

    def __init__(self, table: Table, reading: QuestionReading, key: str | None, plain: Callable[[str], str]) -> None:
        self._table, self._reading, self._key, self._plain = table, reading, key, plain
        self._choices = ["option", "options", "wrong", *(["answer"] if key != "answer" else [])]

    def enter_round(self, row: Row) -> bool:
        """Whether the row is only a round's title. An empty cell is in the round above it."""
        filled = [self._plain(value) for value in row.values if value]
        is_title = len(filled) == 1 and (bool(row["round"]) or names_a_round(filled[0]))
        if title := filled[0] if is_title else self._plain(row["round"]):
            self._reading.rounds.enter(title)
        return is_title

    def of(self, row: Row) -> Json:
        return read_details(
            self._reading,
            row.where,
            comment="\n".join(filter(None, map(self._plain, row.every("comment")))),
            time=self._plain(row["time"]),
            points=self._plain(row["points"]),
            time_heading=self._table.header["time"],
        )

    def has_no_choice(self, row: Row) -> bool:
        return stated_type(row) in ("unknown", "number", "typed") or not self._offered(row)

    def read_without_choice(self, row: Row) -> None:
        text, cell, kind = self._plain(row["question"]), self._right(row), stated_type(row)
        if kind == "unknown" or (kind == "typed" and not (cell or self._offered(row) or row["accepted"])):
            cannot_be_asked(self._reading, row.where, text)
            return
        shared: Json = {"details": self.of(row), "has_picture": bool(row["picture"])}
        if kind is None and (choice := choice_in(text, cell)):
            add_question(self._reading, row.where, *choice, **shared)
        elif kind == "number" or (self._is_bare_number(row) and self._closest_wins):
            add_number(self._reading, row.where, text, cell or next(iter(self._offered(row)), ""), **shared)
        else:
            # Templates put what is accepted in the answers' columns, and may number it in the right one's.
            is_template = bool(self._offered(row)) and not row["wrong"] and (not cell or cell[0].isdigit())
            right = self._offered(row) if is_template else parts_of(cell)
            if not row["written"]:  # as an export writes it, to the letter
                right = [spelling for answer in right for spelling in spellings_of(answer)]
            accepted, rejected = (
                "\n".join(map(self._plain, row.every(name))).strip() for name in ("accepted", "rejected")
            )
            add_typed(self._reading, row.where, text, right, accepted=accepted, rejected=rejected, **shared)

    def _offered(self, row: Row) -> list[str]:
        return [self._plain(cell) for name in self._choices for cell in row.every(name) if cell.strip("-–—")]

    def _right(self, row: Row) -> str:
        return self._plain(row["written"] or (row[self._key] if self._key else ""))

    def _is_bare_number(self, row: Row) -> bool:
        is_unsettled = not (stated_type(row) or self._offered(row) or row["accepted"] or row["rejected"])
        return is_unsettled and number_in(self._right(row)[:60]) is not None

    @cached_property
    def _closest_wins(self) -> bool:
        rows = list(filter(self._is_bare_number, self._table.rows))
        question = Text("Questions whose answer is a number: %(count)s. Who is right in them?", count=len(rows))
        options = {"typed": Text("Whoever gives exactly that number"), "number": Text("Whoever is closest")}
        key = f"numbers {spot(self._table.header.where)}"
        return self._reading.ask(key, rows[0].where, question, options, "typed") == "number"


def title_of(table: Table, *, is_one_of_several: bool) -> str:
    """Of the round that a table begins with: as a line above its header names it, or else its sheet."""
    above = (value for cells in reversed(table.titles) for value in cells.values if names_a_round(value))
    return next(above, table.sheet if is_one_of_several and plain_heading(table.sheet) else "")
