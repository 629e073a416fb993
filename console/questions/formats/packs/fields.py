"""A pack's lines, gathered into questions and their labelled fields."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from console.importing.emphasis import Emphasised
from console.importing.text import tidy
from console.questions.formats.details import COMMENT_WORDS, POINTS_WORDS, TIME_WORDS
from console.questions.formats.rounds import BEFORE_A_CAPITAL, names_a_round
from console.questions.formats.typed import ACCEPT_WORDS, REJECT_WORDS

WRAPPED_AT = 72  # the base breaks its lines at this column, and indents those that their author began
LONGEST_SPLIT = 5_000

_ASKS = r"(?:вопрос|(?:за)?питання|question)"
_QUESTION = re.compile(
    rf"(?:{_ASKS} ?(?:[#№] ?)?(\d{{1,5}})(?: ?[.:)]| [-–—] |\Z| {BEFORE_A_CAPITAL})"
    rf"|(\d{{1,5}})(?:-?й)? {_ASKS}(?: ?[.:]|\Z)"
    rf"|(?:\d{{1,5}}[.)] )?{_ASKS} ?:|(?:нулевой|разминочный|запасной) вопрос(?: \d{{1,2}})?(?: ?[.:]|\Z))",
    re.IGNORECASE,
)
_WORDS = {
    "answer": r"(?:(?:правильн|верн|вірн)\w+ |correct |right )?(?:ответ|відповідь|answer)",
    "accepted": ACCEPT_WORDS,
    "rejected": REJECT_WORDS,
    "comment": COMMENT_WORDS,
    "time": TIME_WORDS,
    "points": POINTS_WORDS,
    "unused": r"(?:источники?|источник\(и\)|автор(?:ы|и|ка|\(ы\))?|джерел[оа]|sources?|authors?|рейтинг|взятия"
    r"|чемпионат|турнир|пакет|url|ссылка|дата|вид|тип|тема|редактор(?:ы|и|\(ы\))?|инфо|копирайт|обработан)",
}
_NAMED = "|".join(f"(?P<{name}>{words})" for name, words in _WORDS.items())
_LABEL = re.compile(rf"(?:{_NAMED})(?: ?:| [-–—] |\.(?= \S))", re.IGNORECASE)
_LATER_LABEL = re.compile(rf"(?<=[.?!»)] )(?=[A-ZА-ЯІ])(?i:{_NAMED}):")
_TELLING = ("accepted", "rejected", "comment")  # never the question's text, which the hall sees first
_BARE_ROUND = re.compile(r"(?:тур|раунд|round) ?:", re.IGNORECASE)
_RULE = re.compile(r"[-_=*~—─ ]{3,}")


class Line(NamedTuple):
    number: int
    text: str
    is_indented: bool = False
    after_gap: bool = False
    is_heading: bool = False


@dataclass(slots=True)
class Block:
    """A question's lines, from its label on. `round` is the title of a round that it opens."""

    number: str
    lines: list[Line] = field(default_factory=list)
    round: str | None = None
    is_answered: bool = False


def read_lines(text: str) -> Iterator[Line]:
    after_gap = True
    for number, written in enumerate(text.split("\n"), start=1):
        plain = tidy(Emphasised.read(written).plain).replace("\t", " ")
        if not plain or _RULE.fullmatch(plain):
            after_gap = True
            continue
        bare = re.sub(r"\A#{1,6} ", "", plain)
        yield Line(number, re.sub(" {2,}", " ", bare), written[0].isspace(), after_gap, bare != plain)
        after_gap = False


def blocks(lines: Sequence[Line]) -> Iterator[Block]:
    """What stands before the first question, or between a round's title and its first, is not read."""
    block: Block | None = None
    title: str | None = None
    for at, line in enumerate(lines):
        before, following = lines[at - 1] if at else None, lines[at + 1] if at + 1 < len(lines) else None
        asks = _QUESTION.match(line.text)
        number = (asks[1] or asks[2] or "") if asks else ""
        if asks and (number or not block or block.is_answered or not block.number):
            yield from [block] if block else ()
            block, title = Block(number, [line], title), None
        elif (named := _round_title(line, before, following, block, title)) is not None:
            yield from [block] if block else ()
            block, title = None, named
        elif block:
            block.lines.append(line)
        if block and not block.is_answered:
            block.is_answered = any(_label_of(part) == "answer" for part in _split(line))
    yield from [block] if block else ()


def _round_title(
    line: Line, before: Line | None, following: Line | None, block: Block | None, title: str | None
) -> str | None:
    if _BARE_ROUND.fullmatch(line.text):
        return ""
    if before and _BARE_ROUND.fullmatch(before.text):
        return None if _LABEL.match(line.text) else line.text.removesuffix(".")
    is_value = before and (_LABEL.fullmatch(before.text) or _QUESTION.fullmatch(before.text))
    if is_value or _LABEL.match(line.text):
        return None
    opens_questions = bool(following and _QUESTION.match(following.text))
    if names_a_round(line.text) and (opens_questions or not block or (block.is_answered and not line.text.islower())):
        return line.text.removeprefix(found[0] if (found := _BARE_ROUND.match(line.text)) else "").strip(" .:")
    stands_alone = block and block.is_answered and line.after_gap and len(line.text.split()) <= 5
    is_title = line.is_heading or (stands_alone and line.text[-1].isalnum())
    return line.text if is_title and opens_questions and title is None else None


def fields_of(block: Block) -> dict[str, list[list[Line]]]:
    """Each field's lines, as often as it comes. Above the answer, «Автор:» and the like are the question's text."""
    first, *more = block.lines
    lines = [first._replace(text=_QUESTION.sub("", first.text, count=1).strip()), *more]
    labelled = [at for at, line in enumerate(lines) if at and _label_of(line) == "answer"]
    start = next((at for at in labelled if _LABEL.fullmatch(lines[at].text)), labelled[0] if labelled else 0)
    start = next((at for at in range(1, start) if _label_of(lines[at]) in _TELLING), start)
    found: dict[str, list[list[Line]]] = {"question": [current := lines[:start]]}
    for part in (part for line in lines[start:] for part in _split(line)):
        name = _label_of(part)
        if name and (name in ("answer", *_TELLING) or len(found) > 1):
            current = [part._replace(text=_LABEL.sub("", part.text, count=1).strip())]
            found.setdefault(name, []).append(current)
        else:
            current.append(part)
    return {name: [[line for line in lines if line.text] for lines in each] for name, each in found.items()}


def _label_of(line: Line) -> str | None:
    return found.lastgroup if (found := _LABEL.match(line.text)) else None


def _split(line: Line) -> list[Line]:
    """`Ответ: ель. Зачёт: ёлка.`"""
    if len(line.text) > LONGEST_SPLIT:
        return [line]
    cuts = [0, *(found.start() for found in _LATER_LABEL.finditer(line.text)), len(line.text)]
    return [line._replace(text=line.text[start:end].strip()) for start, end in pairwise(cuts)]


def paragraphs(lines: Sequence[Line], *, is_prose: bool = True) -> list[str]:
    """Without the breaks that only the width of a page made. In prose, so is one from a long line to a small letter."""
    joined: list[list[str]] = []
    for before, line in zip([None, *lines], lines, strict=False):
        width = len(before.text) + 3 * before.is_indented if before else 0
        is_wrapped = width <= WRAPPED_AT + 8 and width + 1 + len(line.text.split()[0]) > WRAPPED_AT
        goes_on = is_wrapped or (is_prose and width > WRAPPED_AT / 2 and line.text[0].islower())
        if joined and goes_on and not (line.is_indented or line.after_gap or re.match(r"\w[.)] \D", line.text)):
            joined[-1].append(line.text)
        else:
            joined.append([line.text])
    return list(map(" ".join, joined))
