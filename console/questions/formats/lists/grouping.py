"""Gathers a list's lines into questions."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from console.importing.emphasis import Emphasised
from console.questions.formats.lists.lines import Line

_LOOK_AHEAD = 4  # an answer may run over this many lines
_TITLE = re.compile(
    r"\W*(?:\w+[ .-]+)?(?:quiz|test|round|part|section|topic|questions|викторина|квиз|тест|тур|раунд|часть|раздел|тема"
    r"|вопросы|вариант|вікторина|квіз|частина|розділ|варіант)"
    r"(?:\s*[\d:.№«“\"–—-][^?]*| (?:[IVX]+|one|two|three|about|on|for|об?|по|про|для|на|з)\b[^?]*)?",
    re.IGNORECASE,
)


@dataclass(slots=True)
class Draft:
    """A question's lines. `above` are those that were taken for its heading."""

    above: list[Line] = field(default_factory=list)
    stem: list[Line] = field(default_factory=list)
    numbered: Line | None = None
    options: list[list[Line]] = field(default_factory=list)
    key: Line | None = None
    lines: list[Line] = field(default_factory=list)

    @property
    def is_answered(self) -> bool:
        return bool(self.options or self.key)


def group(lines: Sequence[Line]) -> Iterator[Draft]:
    return _Grouping(lines).drafts()


class _Grouping:
    def __init__(self, lines: Sequence[Line]) -> None:
        self._lines = lines
        self._last_numbered: Line | None = None
        self._opens_answers = [False] * (len(lines) + 1)
        for at in reversed(range(len(lines))):
            self._opens_answers[at] = self._is_first_answer(at)

    def drafts(self) -> Iterator[Draft]:
        at = 0
        while at < len(self._lines):
            draft, start = Draft(), at
            at = self._take_key(draft, self._take_options(draft, self._take_stem(draft, at)))
            draft.lines = list(self._lines[start + len(draft.above) : at])
            yield draft

    def _is_first_answer(self, at: int) -> bool:
        line = self._lines[at]
        if line.kind == "bullet":
            return self._bullets_are_answers(at)
        if line.kind not in ("letter", "number") or 0 not in line.places:
            return False
        # "A. Pushkin wrote:" and "1. Who?" are questions when the first answer comes only after them.
        is_surely_lettered = (line.kind, line.style) == ("letter", ")")
        if self._opens_answers[at + 1]:
            return is_surely_lettered and _alike(line, self._lines[at + 1])
        if is_surely_lettered:
            return True
        second = self._next_answer(at + 1, line)
        if second is None or not self._lines[second].places & {1, 2, 3}:
            return False
        if line.style == " " and (second > at + 1 or 1 not in self._lines[second].places):
            return False
        return line.kind == "letter" or not self._opens_answers[second + 1]

    def _bullets_are_answers(self, at: int) -> bool:
        """Not the lines of a dialogue, which come before the real answers."""
        following = self._lines[at + 1] if at + 1 < len(self._lines) else None
        if following is None or following.kind != "bullet":
            return False
        after = self._lines[at + 2] if at + 2 < len(self._lines) else None
        if after and after.kind == "bullet":
            return self._opens_answers[at + 1]
        return not self._opens_answers[at + 2]

    def _next_answer(self, at: int, first: Line) -> int | None:
        for ahead in range(at, min(at + _LOOK_AHEAD, len(self._lines))):
            line = self._lines[ahead]
            if _alike(line, first):
                return ahead
            if line.after_gap or not _is_prose(line):
                break
        return None

    def _take_stem(self, draft: Draft, at: int) -> int:
        while at < len(self._lines):
            line = self._lines[at]
            if line.kind == "key" or (self._opens_answers[at] and self._takes_answers(draft, at)):
                break
            if line.kind == "round" and (draft.numbered or _asks(draft.stem)):
                break
            if draft.stem and draft.stem[-1].kind == "round":
                draft.above, draft.stem = [*draft.above, *draft.stem], []
            if self._numbers_a_question(draft, at):
                if draft.numbered or _asks(draft.stem):
                    break
                draft.above, draft.stem = [*draft.above, *draft.stem], []
                draft.numbered = self._last_numbered = line
            elif draft.stem and line.after_gap and not draft.numbered:
                if _asks(draft.stem):
                    break
                if _is_title(draft.stem, opens_file=at == 1):
                    draft.above, draft.stem = [*draft.above, *draft.stem], []
            elif len(draft.stem) == 1 and not draft.numbered and _is_named_title(draft.stem[0]):
                draft.above, draft.stem = [*draft.above, *draft.stem], []
            draft.stem.append(line)
            at += 1
        return at

    def _takes_answers(self, draft: Draft, at: int) -> bool:
        """Numbered lines are answers only under a question, and not when lettered answers follow them."""
        line = self._lines[at]
        if line.kind == "letter":
            return True
        return bool(draft.stem) and (line.kind == "bullet" or not self._is_inner_list(at))

    def _is_inner_list(self, at: int) -> bool:
        """`1) … 2) …` inside a question, as in "Which of these are true?"."""
        first, end = self._lines[at], at
        while end < len(self._lines) and _alike(self._lines[end], first) and self._lines[end].places == {end - at}:
            end += 1
        if end - at < 2 or not self._opens_answers[end] or self._lines[end].kind != "letter":
            return False
        return not self._lines[end - 1].whole.endswith("?")

    def _numbers_a_question(self, draft: Draft, at: int) -> bool:
        line = self._lines[at]
        if line.kind != "number":
            return line.kind == "question"
        inner = next((each for each in draft.stem if each.kind == "number" and each is not draft.numbered), None)
        if inner and _alike(line, inner) and not line.after_gap:
            return False
        return not (draft.stem and not _is_named_title(draft.stem[-1]) and self._is_inner_list(at))

    def _take_options(self, draft: Draft, at: int) -> int:
        if not self._opens_answers[at]:
            return at
        first = self._lines[at]
        draft.options.append([first])
        while (found := self._next_answer(at + 1, first)) is not None and self._is_one_more(draft, at, found):
            draft.options[-1] += self._lines[at + 1 : found]
            draft.options.append([self._lines[at := found]])
        # The last answer's further lines are told from the next question by the key that follows them.
        for end in range(at + 1, min(at + 1 + _LOOK_AHEAD, len(self._lines))):
            line = self._lines[end]
            if line.kind == "key":
                draft.options[-1] += self._lines[at + 1 : end]
                return end
            if line.after_gap or line.kind != "text" or line.whole.endswith("?"):
                break
        return at + 1

    def _is_one_more(self, draft: Draft, last: int, at: int) -> bool:
        line = self._lines[at]
        if line.kind == "bullet":
            return at == last + 1
        is_adjacent = at == last + 1 and not line.after_gap
        if line.style == ")" and line.kind == "letter":
            return is_adjacent or line.places != {0}
        if line.places == {0} or (line.style == " " and not is_adjacent):
            return False
        if self._opens_answers[at + 1]:
            return False
        if line.kind == "letter":
            return True
        asked = self._last_numbered
        next_question = asked and _alike(line, asked) and asked.label and int(line.label) == int(asked.label) + 1
        ends_list = at + 1 == len(self._lines) or self._lines[at + 1].kind != "text" or self._lines[at + 1].after_gap
        stands_apart = line.after_gap and not self._lines[last].after_gap
        if next_question and (stands_apart or not ends_list or line.whole.endswith("?")):
            return False
        return int(line.label) <= len(draft.options) + 3 and all(
            line.label != each[0].label for each in draft.options[-4:]
        )

    def _take_key(self, draft: Draft, at: int) -> int:
        """With the remarks round it."""
        while at < len(self._lines):
            line = self._lines[at]
            if line.kind == "key" and draft.key is None and (draft.stem or not line.after_gap or not draft.options):
                draft.key = line
                if not line.body.plain and at + 1 < len(self._lines):
                    following = self._lines[at := at + 1]
                    draft.key = replace(line, body=Emphasised(following.whole))
                at += 1
            elif line.kind == "remark" and draft.is_answered and not self._opens_answers[at + 1]:
                at = self._end_of_remark(at)
            else:
                break
        return at

    def _end_of_remark(self, at: int) -> int:
        """A remark runs to an empty line or a numbered question. With neither in sight, it is one sentence."""
        shortest = end = at + (1 if self._lines[at].body.plain else 2)
        while end < len(self._lines) and _is_prose(line := self._lines[end]) and not line.after_gap:
            if self._opens_answers[end]:
                break
            end += 1
        end = min(end, len(self._lines))
        while shortest < end - 1 and self._lines[shortest].whole[0].islower():
            shortest += 1
        return min(shortest, end) if self._opens_answers[end] else end


def _alike(line: Line, other: Line) -> bool:
    if line.kind != other.kind:
        return False
    # People mix "а)" and "б." in one list, but «В. Маяковский» after "б)" is the next question.
    slips = line.kind == "letter" and {line.style, other.style} == {")", "."}
    return line.style == other.style or (slips and line.label.islower() and other.label.islower())


def _is_prose(line: Line) -> bool:
    """`A cat` and «В лесу» only look lettered."""
    return line.kind == "text" or (line.kind, line.style) == ("letter", " ")


def _asks(stem: Sequence[Line]) -> bool:
    return bool(stem) and stem[-1].whole.endswith("?") and stem[-1].kind != "heading"


def _is_title(paragraph: Sequence[Line], *, opens_file: bool) -> bool:
    """A few words that end in no full stop. Further down, more than three are likelier to be a riddle."""
    words = paragraph[0].whole.split()
    unfinished = len(paragraph) == 1 and words[-1][-1].isalnum() and len(words) <= (5 if opens_file else 3)
    return unfinished or _is_named_title(paragraph[0])


def _is_named_title(line: Line) -> bool:
    is_bare = len(line.whole) <= 80 and not line.whole.endswith((".", ",", "…"))
    return line.kind == "heading" or (is_bare and bool(_TITLE.fullmatch(line.whole)))
