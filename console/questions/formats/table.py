"""Questions in a table: our own export, Kahoot's, Quizizz's and Blooket's templates, and home-made ones."""

import re
from collections import Counter
from contextlib import suppress

from console.importing.cell_words import without_totals
from console.importing.reading import Reading, spot
from console.importing.tables import Row, Table, plain_heading
from console.questions.formats import marks
from console.questions.formats.common import (
    OTHER_TYPE,
    SEVERAL_RIGHT,
    add_question,
    add_right_and_wrong,
    keeps_every_type,
)
from console.questions.formats.lists.keys import Meant, meant_by
from console.questions.formats.lists.lines import KEY_WORDS
from console.questions.formats.marks import Option
from console.questions.formats.right_answers import (
    Notation,
    RightAnswers,
    Unclear,
    is_understood,
    names_several,
    several_named,
)
from console.questions.formats.rounds import names_a_round
from console.questions.formats.table_answers import AnswerColumns, keeps_order
from console.questions.formats.table_columns import LAYOUT, has_choices, lacks_column, right_column, what_is_missing
from console.questions.formats.table_details import TableDetails, stated_type
from console.questions.formats.typed import parts_of
from scenarios.contract import Json
from scenarios.refusals import Text

__all__ = ["LAYOUT", "read", "what_is_missing"]

# Our own heading, then Kahoot's and Blooket's.
_SAYS_NUMBER = re.compile(r"number|номер|[#№]|answer\(s\)", re.IGNORECASE)
_SAYS_TEXT = re.compile(r"text|текст", re.IGNORECASE)
_OTHER_TYPES = re.compile(r"fill|blank|open|poll|draw|match|reorder|essay|short", re.IGNORECASE)
_QUIZIZZ_INSTRUCTIONS = "text of the question"


def read(table: Table, reading: Reading, *, is_emphasised: bool = False) -> None:
    """A spreadsheet's stars are just text, unless nothing else could tell the right answer."""
    key = right_column(Counter(table.header.names))
    reader = _TableReader(table, reading, key, is_emphasised or key is None)
    if key is None and not reader.has_marks() and not table.header["written"]:
        raise lacks_column(table.header)
    reader.read()


def is_answer_sheet(table: Table) -> bool:
    """`Question | 1 | 2` over `Answer | B | A` ends a list of questions, and holds none itself."""
    has_key = right_column(Counter(table.header.names))
    if has_key and not has_choices(table.header) and table.rows:  # `Question | Answer` over `1 | B`
        return {row["question"].strip("*.").isdecimal() for row in table.rows if row["question"]} == {True}
    return bool(table.rows and not has_key and re.fullmatch(KEY_WORDS, plain_heading(table.rows[0]["question"][:100])))


class _TableReader:
    def __init__(self, table: Table, reading: Reading, key: str | None, is_emphasised: bool) -> None:
        self._header, self._reading, self._key = table.header, reading, key
        self._columns = AnswerColumns(table.header, is_emphasised=is_emphasised)
        self._details = TableDetails(table, reading, key, self._plain) if keeps_every_type(reading) else None
        self._rows: list[tuple[Row, list[Option]]] = []
        for row in without_totals(table.rows, reading):
            if not _is_written(row, takes_rounds=bool(self._details)):
                continue
            try:
                has_none = self._details and self._details.has_no_choice(row)
                self._rows.append((row, [] if has_none else self._columns.options(row)))
            except Unclear as unclear:
                reading.fault(row.where, unclear.message)
        self._cells = [(self._right_cell(row), [each.written for each in options]) for row, options in self._rows]

    def has_marks(self) -> bool:
        return any(option.marks for _, options in self._rows for option in options)

    def read(self) -> None:
        header, places = self._header, self._columns.places
        notation = _stated_notation(header, self._key)
        # "Right answer, Answer 2, Answer 3": the right one is the missing first.
        stands_apart = bool(self._key and places and min(places) == 1 and notation != "number")
        if not stands_apart and notation is None and self._may_be_one_more_answer():
            if (notation := self._ask_what_the_column_holds()) is None:
                return
            stands_apart = notation == "text"
        by_wrong = bool(header["wrong"] and not header["option"])
        column = RightAnswers(self._cells, self._columns.labels, notation)
        if not stands_apart and not by_wrong:
            column = self._settled(column)
        for row, options in self._rows:
            if self._details and self._details.enter_round(row):
                continue
            if self._details and self._details.has_no_choice(row):
                self._details.read_without_choice(row)
                continue
            if _OTHER_TYPES.search(row["type"]) or "typing" in row.every(""):
                self._reading.skip(row.where, OTHER_TYPE)
                continue
            try:
                if stands_apart or by_wrong:
                    self._read_apart(row, [each.written for each in options if each.written] if stands_apart else None)
                elif not column.is_unsettled(self._right_cell(row), [each.written for each in options]):
                    self._read_choice(row, options, column)
            except Unclear as unclear:
                self._reading.fault(row.where, unclear.message)

    def _plain(self, cell: str) -> str:
        return self._columns.text(cell).plain

    def _details_of(self, row: Row) -> Json:
        if not self._details:
            return {}
        return self._details.of(row) | ({"type": "several"} if stated_type(row) == "several" else {})

    def _right_cell(self, row: Row) -> str:
        return self._columns.text(row[self._key]).plain if self._key else ""

    def _may_be_one_more_answer(self) -> bool:
        """Numbers that stand before a row of other numbers, and never among them."""
        names = self._header.names
        cells = [each for each in self._cells if each[1] or not self._details]
        comes_first = self._key and "option" in names and names.index(self._key) < names.index("option")
        all_numbers = all(each.isdigit() for cell, answers in cells for each in (cell, *answers) if each)
        return bool(cells and comes_first and all_numbers and not any(cell in answers for cell, answers in cells))

    def _ask_what_the_column_holds(self) -> Notation | None:
        question = Text("The right answers’ column may hold the answers themselves or their places.")
        return self._ask(self._header.where, question)

    def _settled(self, column: RightAnswers) -> RightAnswers:
        """Asks once about all the rows that the rest of the column does not explain. They wait for the answer."""
        pairs = zip(self._rows, self._cells, strict=True)
        if not (
            unsettled := [(row, cell) for (row, _), (cell, answers) in pairs if column.is_unsettled(cell, answers)]
        ):
            return column
        row, cell = unsettled[0]
        question = Text(
            "“%(value)s” may be an answer’s text or its place in the row. Rows like this: %(count)s.",
            value=cell,
            count=len(unsettled),
        )
        notation = self._ask(row.where, question)
        return RightAnswers(self._cells, self._columns.labels, notation) if notation else column

    def _ask(self, where: Text, question: Text) -> Notation | None:
        options = {"text": Text("The right answer itself is written"), "place": Text("Its place in the row is written")}
        answer = self._reading.ask(f"right answers {spot(self._header.where)}", where, question, options)
        return "text" if answer == "text" else "place" if answer else None

    def _read_apart(self, row: Row, wrong: list[str] | None) -> None:
        text, wrong = self._columns.text(row["question"]).plain, self._columns.wrong(row) if wrong is None else wrong
        add_right_and_wrong(
            self._reading,
            row.where,
            text,
            self._right_cell(row),
            wrong,
            has_picture=bool(row["picture"]),
            details=self._details_of(row),
        )

    def _read_choice(self, row: Row, options: list[Option], column: RightAnswers) -> None:
        cell, answers = self._right_cell(row), [option.written for option in options]
        several = several_named(cell, answers) if names_several(cell, answers) else []
        meant = Meant(several or (_by_texts(cell, answers) if self._details else []))
        meant = meant if meant.indexes else _meant(cell, options, column)
        if len(meant.indexes) > 1 and not self._details:
            self._reading.skip(row.where, SEVERAL_RIGHT)
            return
        # Beside a column of right answers, a sign is part of its answer.
        texts = answers if is_understood(cell, answers) else marks.texts(options, *meant.indexes)
        add_question(
            self._reading,
            row.where,
            self._columns.text(row["question"]).plain,
            [(text, index in meant.indexes) for index, text in enumerate(texts) if text],
            has_picture=bool(row["picture"]),
            keep_order=keeps_order(row["order"]),
            doubts=filter(None, [meant.doubt]),
            details=self._details_of(row),
        )


def _meant(cell: str, options: list[Option], column: RightAnswers) -> Meant:
    answers = [option.written for option in options]
    if not cell:
        filled = [index for index, answer in enumerate(answers) if answer]
        if marked := marks.marked([options[index] for index in filled]):
            return Meant([filled[index] for index in marked])
    elif len(cell) > 2 and not is_understood(cell, answers):
        with suppress(Unclear):  # the column's own message says more
            return meant_by(cell, options)
    return Meant([column.index(cell, answers)], column.doubt(cell, answers))


def _by_texts(cell: str, answers: list[str]) -> list[int]:
    """Several right answers, each written out."""
    folded, parts = [answer.casefold() for answer in answers], parts_of(cell.casefold(), at_commas=True)
    is_list = len(parts) > 1 and set(parts) <= set(folded) and not is_understood(cell, answers)
    return list(map(folded.index, parts)) if is_list else []


def _is_written(row: Row, *, takes_rounds: bool) -> bool:
    """Templates come with numbered empty rows, and with instructions."""
    filled = [(name, value) for name, value in zip(row.names, row.values, strict=True) if value]
    has_cells = any(name not in ("", "type", "picture", "time", "points", "comment", "round") for name, _ in filled)
    has_cells = has_cells or (
        takes_rounds and len(filled) == 1 and (filled[0][0] == "round" or names_a_round(filled[0][1]))
    )
    return has_cells and plain_heading(row["question"][:100]) != _QUIZIZZ_INSTRUCTIONS


def _stated_notation(header: Row, key: str | None) -> Notation | None:
    heading = header[key] if key else ""
    says_number, says_text = _SAYS_NUMBER.search(heading), _SAYS_TEXT.search(heading)
    is_quizizz = header["type"] and "time in seconds" in map(plain_heading, header.values)
    if says_text:
        return None if says_number else "text"
    return "number" if says_number or is_quizizz else None
