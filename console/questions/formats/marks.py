"""The ways in which a right answer is marked where it stands: by bold or colour, or by a sign beside it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from console.importing.emphasis import Emphasised
from console.questions.formats.common import RIGHT_WORD
from console.questions.formats.right_answers import Unclear
from scenarios.refusals import Text

_RIGHT = rf"{RIGHT_WORD}(?: (?:answer|ответ|відповідь|вариант|варіант))?"
_TICK = r"[✓✔✅☑]\ufe0f?"
# Not the signs of "C++", "+5" and "a*", which are answers in themselves.
_SIGN = re.compile(
    rf"\A(?:{_TICK}|\[[xх+]\]|\([+*]\)|[+*](?=\s*[^\W\d]))\s*+(?=.)"
    rf"|(?<=\S)\s?(?:{_TICK}|\((?:[+*!]|{_RIGHT})\)|\s[+*]|(?<=\w\w)[+*]|\s[-–—←] {_RIGHT})[.;]?\Z",
    re.IGNORECASE | re.DOTALL,
)


@dataclass(frozen=True, slots=True)
class Option:
    written: str
    marks: frozenset[str] = frozenset()
    label: str = ""

    @classmethod
    def of(cls, text: Emphasised, label: str = "", more_marks: frozenset[str] = frozenset()) -> "Option":
        sign = {"sign"} if _SIGN.search(text.plain) else set()
        return cls(text.plain, text.kinds() | sign | more_marks, label)

    @property
    def unsigned(self) -> str:
        return _SIGN.sub("", self.written).strip()


def marked(options: Sequence[Option]) -> list[int]:
    """The options that stand out from the others. A mark that all of them have is only their style."""
    singled = {tuple(indexes) for indexes in _by_mark(options)}
    alone = {indexes for indexes in singled if len(indexes) == 1}
    if len(alone) > 1:
        raise Unclear(Text("Different answers are marked in different ways. Add a line such as “Answer: B”."))
    return list(min(alone or singled, default=()))


def texts(options: Sequence[Option], *right: int) -> list[str]:
    """A right answer loses the sign that would give it away."""
    is_signed = {index for index, option in enumerate(options) if "sign" in option.marks} == set(right)
    return [option.unsigned if is_signed and index in right else option.written for index, option in enumerate(options)]


def _by_mark(options: Sequence[Option]) -> Iterator[list[int]]:
    for mark in {mark for option in options for mark in option.marks}:
        if len(indexes := [index for index, option in enumerate(options) if mark in option.marks]) < len(options):
            yield indexes
