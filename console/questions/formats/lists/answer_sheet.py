"""The right answers listed apart, after their questions: `Answers: 1-B, 2-A`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from console.importing.emphasis import Emphasised
from console.importing.text import tidy
from console.questions.formats.lists.lines import KEY_WORDS

_HEADING = re.compile(
    r"(?:#+ )?(?:(?:the )?(?:correct|right|правильные|верные|правильні|вірні) )?"
    r"(?:answers|answer keys?|keys?|ответы|відповіді|ключ[иі]?)"
    r"(?: (?:to|for|к|на|до|для|ответов|відповідей)\b[^:\d]{0,60})?\s*+(?:[:.]\s*+(.*)|\Z)",
    re.IGNORECASE,
)
_NUMBER = re.compile(r"(?<![^\s,;])(?:№ ?)?(\d{1,5})(?:\s*[-–—.):=]+|\s|(?=[^\W\d]\b))\s*")
_KEY_ROW = re.compile(rf"{KEY_WORDS}:?\t", re.IGNORECASE)
_LEADING_WORD = re.compile(r"\A(?:[^\W\d]{2,}|№)[^\t\d]{0,20}\t")


@dataclass(frozen=True, slots=True)
class AnswerSheet:
    """From its heading's line to its last, with each question's number and key."""

    first_line: int
    last_line: int
    keys: list[tuple[str, str]]


def answer_sheets(text: str, *, every_type: bool = False) -> Iterator[AnswerSheet]:
    lines = [
        (number, Emphasised.read(tidy(each)).plain) for number, each in enumerate(text.split("\n"), 1) if each.strip()
    ]
    last = 0
    for at, (number, content) in enumerate(lines):
        if number <= last:
            continue
        if heading := _HEADING.fullmatch(content):
            keys, ahead = _pairs(heading[1] or ""), at + 1
            if heading[1] and not keys:
                continue
        elif at + 1 < len(lines) and _KEY_ROW.match(lines[at + 1][1]) and _across(content, lines[at + 1][1]):
            keys, ahead = [], at
        else:
            continue
        last = number
        while ahead < len(lines):
            following = lines[ahead + 1][1] if ahead + 1 < len(lines) else ""
            if across := _across(lines[ahead][1], following):
                keys, ahead = keys + across, ahead + 2
            elif (pairs := _pairs(lines[ahead][1])) and _goes_on(keys, pairs, following):
                keys, ahead = keys + pairs, ahead + 1
            elif ahead == at + 1 and "\t" in lines[ahead][1]:  # a table's own header
                ahead += 1
            else:
                break
            last = lines[ahead - 1][0]
        above_number, above = lines[at - 1] if at else (0, "")
        # Questions to type end in the last of them, not in its answers.
        ends_typed = every_type and keys and above_number < number - 1 and re.match(rf"{keys[-1][0]}[.)]", above)
        if len(keys) > 1 and (ends_typed or not _are_options(above, keys)):
            yield AnswerSheet(number, last, keys)


def _pairs(content: str) -> list[tuple[str, str]]:
    """In `1. 4  2. 12` only the numbers that rise by one begin a pair."""
    if not (first := _NUMBER.match(content)):
        return []
    starts = [first]
    for found in _NUMBER.finditer(content, first.end()):
        between = content[starts[-1].end() : found.start()].strip()
        is_next = int(found[1]) == int(starts[-1][1]) + 1 or (len(between) == 1 and between.isalpha())
        if between and is_next and content[found.end() :].strip():
            starts.append(found)
    ends = [*(found.start() for found in starts[1:]), len(content)]
    pairs = [(found[1], content[found.end() : end].strip(" \t,;")) for found, end in zip(starts, ends, strict=True)]
    return pairs if all(key for _, key in pairs) else []


def _across(numbers: str, keys: str) -> list[tuple[str, str]]:
    """A table's row of numbers over its row of letters."""
    top, bottom = (_LEADING_WORD.sub("", row).split("\t") for row in (numbers, keys))
    is_pair = len(top) == len(bottom) > 1 and all(re.fullmatch(r"\d{1,5}", cell) for cell in top)
    counts = is_pair and all(int(cell) == int(top[0]) + place for place, cell in enumerate(top))
    return list(zip(top, bottom, strict=True)) if counts and (len(top) > 2 or not bottom[0].isdecimal()) else []


def _goes_on(keys: list[tuple[str, str]], pairs: list[tuple[str, str]], following: str) -> bool:
    """Not into the next round's first question."""
    return not (keys and (pairs[0][1].endswith("?") or re.match(r"\(?[aа1]\)", following, re.IGNORECASE)))


def _are_options(above: str, keys: list[tuple[str, str]]) -> bool:
    """`Answers:` may also stand between a question and its numbered answers."""
    is_question = above.endswith(("?", ":", "…")) and not re.match(r"\(?[^\W\d][.)]", above)
    return is_question and any(len(key) > 2 for _, key in keys)
