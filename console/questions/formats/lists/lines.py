"""What one line of a list seems to be. Whether `2.` numbers a question or an answer is for its neighbours to tell."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal

from console.importing.emphasis import Emphasised
from console.importing.text import tidy
from console.questions.formats.common import AS_LATIN, RIGHT_WORD

Kind = Literal["text", "heading", "round", "question", "number", "letter", "bullet", "key", "remark"]

LONGEST_SPLIT = 5_000  # no question with all its answers is longer

_ANSWER = r"(?:answer|ans|option|ответ|отв|вариант(?: ответа)?|відповідь|відп|варіант(?: відповіді)?)"
KEY_WORDS = rf"(?:(?:the )?{RIGHT_WORD} {_ANSWER}|answer|ans|ответ|отв|відповідь|відп|{RIGHT_WORD}|key|ключ|solution)"
REMARK_WORDS = (
    r"(?:explanation|rationale|reason|comment|feedback|note|source|author|hint|points?|difficulty|fun fact"
    r"|пояснение|объяснение|почему|обоснование|чому"
    r"|комментарий|примечание|источники?|автор|подсказка|баллы?|сложность|справка|интересный факт"
    r"|пояснення|коментар|примітка|джерел[оа]|підказка|бали?|складність|довідка|цікавий факт)"
)
_OPTIONS_WORD = r"(?:answers|options|choices|варианты(?: ответ\w+)?|варіанти(?: відповід\w+)?)\s*:"
_SIGN = r"(?P<sign>[+✓✔✅]\ufe0f? ?|\*)?"
_DASH = r"(?:\s[-–—]\s|[–—])"
_LETTER = r"[a-hа-зґєс]"
_BEGINNINGS: list[tuple[Kind, str]] = [
    ("key", rf"(?:[✓✔✅]\ufe0f? ?|[-•*] )?\(?{KEY_WORDS}(?:\.?\s*[:=]|\s*{_DASH}|(?: is)? (?=[a-hа-е\d][.)]?\Z))"),
    ("key", rf"(?:{RIGHT_WORD} {_ANSWER} (?=[a-hа-е\d]\))|(?:{RIGHT_WORD} )?(?:answer|ответ|відповідь)\. )"),
    ("remark", rf"\(?{REMARK_WORDS}\s*:"),
    ("text", rf"{_OPTIONS_WORD}(?P<drop>)"),
    (
        "question",
        r"(?:(?:question|q|вопрос|задание|(?:за)?питання|завдання) ?(?:[#№] ?)?|№ ?)"
        r"(?:(?P<label>\d{1,5})(?:\s*[.:)]|\s[-–—]\s|\s|\Z)|:)",
    ),
    ("question", r"(?P<label>\d{1,5}) (?:вопрос|питання)\s*(?:[.:]|\Z)"),
    ("number", rf"{_SIGN}\(?(?P<label>\d{{1,5}})(?P<style> ?\)|\.\)|\.(?!\d)|\t)"),
    ("letter", rf"{_SIGN}(?:[-•*] )?[(\[]?(?P<label>{_LETTER})(?P<style> ?[)\]]|\.\)|[.:\t]|{_DASH}| )"),
    ("letter", rf"{_ANSWER} (?P<label>{_LETTER}|\d)(?P<style>[:)])(?=\s*\S)"),
    ("bullet", r"(?:(?P<sign>[+✓✔✅☑]\ufe0f?|(?:- )?\[[xх+]\])|(?:- )?\[ ?\]|[-–—*](?=\s|[^\W\d])|[•·▪◦○●□☐❌])"),
]
_PATTERNS = [(kind, re.compile(pattern, re.IGNORECASE)) for kind, pattern in _BEGINNINGS]
_HEADING = re.compile(r"#{1,6} ")
_RULE = re.compile(r"[-_=*~—─ ]{3,}")
_INLINE_LABEL = re.compile(rf"(?<!\S)[+*]?\(?({_LETTER}|\d)([.)])", re.IGNORECASE)
_INLINE_KEY = re.compile(rf"(?<!\S)\(?{KEY_WORDS}\s*:|(?<=\t)(?={_LETTER}\Z)", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Line:
    """`whole` is the line as written, and `body` is without its number, letter or leading word."""

    number: int
    after_gap: bool
    kind: Kind
    whole: str
    body: Emphasised
    label: str = ""
    style: str = ""  # what follows the label
    marks: frozenset[str] = field(default_factory=frozenset)  # those on the label, or before it

    @property
    def places(self) -> set[int]:
        return places(self.label)


def places(label: str) -> set[int]:
    """From 0. `В` is the third Cyrillic letter, and is also typed for the second Latin one."""
    if label.isdecimal():
        return {int(label) - 1}
    letter = label.upper()
    found = (
        "ABCDEFGH".find(letter.translate(AS_LATIN)),
        *(alphabet.find(letter.replace("B", "В")) for alphabet in ("АБВГДЕЖЗ", "АБВГҐДЕЄ")),
    )
    return {place for place in found if place >= 0} if len(letter) == 1 else set()


def read_lines(text: str) -> Iterator[Line]:
    after_gap = True
    for number, written in enumerate(text.split("\n"), start=1):
        if not (written := tidy(written)) or _RULE.fullmatch(written):
            after_gap = True
            continue
        hashes = found[0] if (found := _HEADING.match(written)) else ""
        for part in _split(Emphasised.read(written.removeprefix(hashes))):
            if (line := _line(number, after_gap, part, hashes)).whole:
                yield line
            after_gap = False


def _line(number: int, after_gap: bool, text: Emphasised, hashes: str) -> Line:
    for kind, pattern in _PATTERNS:
        if found := pattern.match(text.plain):
            parts, body = found.groupdict(""), text.part(found.end())
            marks = {f"label {mark}" for mark in text.part(0, found.end()).kinds()}
            marks |= {"sign"} if parts.get("sign") else set()
            style = parts.get("style", "")
            style = ")" if style.endswith((")", "]")) else style.strip() or style
            whole = body.plain if "drop" in parts else text.plain
            return Line(number, after_gap, kind, whole, body, parts.get("label", ""), style, frozenset(marks))
    return Line(number, after_gap, "heading" if hashes else "text", hashes + text.plain, text)


def _split(text: Emphasised) -> list[Emphasised]:
    """A line may hold several answers, with their question before them and the right one after."""
    plain = text.plain
    if len(plain) > LONGEST_SPLIT or any(each.match(plain) for kind, each in _PATTERNS if kind in ("key", "remark")):
        return [text]
    cuts = _answer_starts(plain)
    if not cuts and (listed := re.match(_OPTIONS_WORD, plain, re.IGNORECASE)):
        answers = re.split(";" if ";" in plain else ", ", plain[listed.end() :].removesuffix("."))
        return [Emphasised(f"• {answer.strip()}") for answer in answers if answer.strip()] if answers[1:] else [text]
    if (cuts or _INLINE_LABEL.match(plain)) and (key := _INLINE_KEY.search(plain, cuts[-1] if cuts else 0)):
        is_wording = not cuts and not re.search(r"[\t.;?!)]\s*\Z", plain[: key.start()]) and key[0][:1] != "("
        if not is_wording:
            parts = [text.part(*span) for span in pairwise([0, *cuts, key.start()])]
            written = plain[key.start() :]
            return [*filter(lambda part: part.plain, parts), Emphasised(written if key[0] else f"Answer: {written}")]
    return [part for span in pairwise([0, *cuts, len(plain)]) if (part := text.part(*span)).plain]


def _answer_starts(plain: str) -> list[int]:
    labels = [each for each in _INLINE_LABEL.finditer(plain) if _outside_brackets(plain, each.start())]
    for index, first in enumerate(labels[:3]):
        if first.start() and 0 not in places(first[1]):
            continue
        run = [first]
        for label in labels[index + 1 :]:
            if _comes_after(label, run[-1], plain):
                run.append(label)
        spaced = all(plain[: label.start()].endswith(("\t", "  ")) for label in run if label.start())
        # After a full stop the letter may be an initial, and the number the end of a sentence.
        enough = 1 if spaced and first.start() else 2 if spaced or first[2] == ")" else 3
        if len(run) >= enough and plain[run[-1].end() :].strip():
            return [label.start() for label in run]
    return []


def _comes_after(label: re.Match[str], before: re.Match[str], plain: str) -> bool:
    between = plain[before.end() : label.start()]
    alike = label[2] == before[2] and (label[1].isdigit(), label[1].isupper()) == (
        before[1].isdigit(),
        before[1].isupper(),
    )
    # Answers that are set in columns run downwards: а and в share the first line.
    steps = (1, 2, 3) if between.endswith(("\t", "  ")) else (1,)
    follows = any(place + step in places(label[1]) for place in places(before[1]) for step in steps)
    return alike and follows and bool(between.strip())


def _outside_brackets(plain: str, at: int) -> bool:
    """Not the `b)` of `(a + b)`."""
    return plain.rfind("(", 0, at) <= plain.rfind(")", 0, at)
