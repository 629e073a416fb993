"""Which answer a table's "right answer" cell means. It may hold the answer's number, its letter or its text."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Literal

from console.importing.reading import MOST_ROWS
from console.questions.formats.common import AS_LATIN, no_such_answer
from scenarios.refusals import Text

Notation = Literal["number", "letter", "text", "place"]  # a place is a number or a letter

LATIN, CYRILLIC = "ABCDEF", "АБВГДЕ"

_POSITION = re.compile(
    r"(?:(?:answer|option|choice|ответ|вариант|відповідь|варіант)[ _]?)?"
    r"[(#№]? ?(?:(\d{1,2})(?:[.,]0+)?(?:e\+0+)?|(\w))[.)]?",
    re.IGNORECASE,
)
_WHOLE_NUMBER = re.compile(r"(-?\d+)[.,]0+")


class Unclear(Exception):
    def __init__(self, message: Text) -> None:
        self.message = message


class RightAnswers:
    """A cell such as `4` beside the answers 3, 4, 5, 6 is read as the rest of its column is written."""

    def __init__(self, column: Sequence[tuple[str, list[str]]], labels: Iterable[str], stated: Notation | None) -> None:
        """`column` pairs each cell with its row's answers; `labels` are the last words of the answers' headings."""
        clear = [set(found) for cell, answers in column if (found := _meanings(cell, answers))]
        common = set.intersection(*clear) if clear else set()
        self._is_stated = bool(stated)
        self._notation = stated or (common.pop() if len(common) == 1 else None)
        letters = {*map(str.upper, labels), *(_letter(cell) for cell, _ in column)}
        latin, cyrillic = bool(letters & set("CDF")), bool(letters & set("БГД"))
        # The second Latin letter looks like the third Cyrillic one, and the fifth like the sixth.
        self._strays = set() if latin == cyrillic else set("ВЕ" if latin else "BE")

    def is_unsettled(self, cell: str, answers: list[str]) -> bool:
        return len(set(self._likeliest(cell, answers).values())) > 1

    def _likeliest(self, cell: str, answers: list[str]) -> Mapping[Notation, int]:
        meanings = _meanings(cell, answers)
        if self._notation == "place":
            return _positions(cell, answers) or meanings
        return {notation: index for notation, index in meanings.items() if notation == self._notation} or meanings

    def doubt(self, cell: str, answers: list[str]) -> Text | None:
        """Where only the other rows tell whether the cell is a place or a text."""
        if self._is_stated or len(set(_meanings(cell, answers).values())) < 2:
            return None
        return place_or_text(cell, answers[self.index(cell, answers)])

    def index(self, cell: str, answers: list[str]) -> int:
        meanings = self._likeliest(cell, answers)
        if not meanings and cell == "0":
            raise Unclear(Text("Answers are counted from 1. If this file counts from 0, add 1 in every row."))
        if not meanings:
            raise Unclear(no_such_answer(cell) if cell else Text("The right answer is not given."))
        if "letter" in meanings and _letter(cell) in self._strays:
            raise Unclear(
                Text("“%(value)s” may be a Latin or a Cyrillic letter. Write the answer’s number.", value=cell)
            )
        if len(indexes := set(meanings.values())) > 1:
            raise Unclear(
                Text(
                    "“%(value)s” may be an answer’s text or its place in the row. "
                    "Head the column “Right answer number” or “Right answer text”.",
                    value=cell,
                )
            )
        return indexes.pop()


def place_or_text(written: str, taken: str) -> Text:
    return Text(
        "Check this: “%(value)s” may be an answer’s text or its place. The right answer is taken to be “%(answer)s”.",
        value=written,
        answer=taken[:80],
    )


def is_understood(cell: str, answers: list[str]) -> bool:
    return bool(_meanings(cell, answers))


def names_several(cell: str, answers: list[str]) -> bool:
    return not _meanings(cell, answers) and len(several_named(cell, answers)) > 1


def several_named(cell: str, answers: list[str]) -> list[int]:
    """The indexes of `1, 3` or `A C`; none, unless every part is a place."""
    parts = re.split(r"\s*[,;.]\s*|\s+", cell.rstrip(",;."))  # where the comma is decimal, Excel makes 1,2 into 1.2
    places = [index for part in parts for index in _positions(part, answers).values()]
    return places if len(places) == len(parts) else []


def _meanings(cell: str, answers: list[str]) -> Mapping[Notation, int]:
    return _meanings_among(cell, tuple(answers))


@lru_cache(MOST_ROWS)  # each row is looked at several times
def _meanings_among(cell: str, answers: tuple[str, ...]) -> Mapping[Notation, int]:
    meanings = _positions(cell, answers)
    for form in (str, _loose):
        wanted = form(cell)
        if cell and (same := [index for index, answer in enumerate(answers) if form(answer) == wanted]):
            # Of two answers that differ only in letter case, neither is meant for certain.
            if len({answers[index] for index in same}) == 1:
                meanings["text"] = next((index for index in same if index in meanings.values()), same[0])
            break
    return meanings


def _positions(cell: str, answers: Sequence[str]) -> dict[Notation, int]:
    if not (found := _POSITION.fullmatch(cell.rstrip(",;"))):
        return {}
    notation: Notation = "number" if found[1] else "letter"
    letter = _letter(cell)
    index = (
        int(found[1]) - 1
        if found[1]
        else (CYRILLIC.find(letter) if letter in CYRILLIC else LATIN.find(letter.translate(AS_LATIN)))
    )
    return {notation: index} if 0 <= index < len(answers) and answers[index] else {}


def _letter(cell: str) -> str:
    found = _POSITION.fullmatch(cell.rstrip(",;"))
    return (found[2] or "").upper() if found else ""


def _loose(text: str) -> str:
    whole = _WHOLE_NUMBER.fullmatch(text)
    return whole[1] if whole else " ".join(text.casefold().replace("ё", "е").split())
