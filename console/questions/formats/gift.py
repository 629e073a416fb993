"""GIFT, Moodle's text format: `Question {=right ~wrong ~wrong}`."""

import re
from collections.abc import Iterator
from itertools import pairwise

from console.importing.markup import html_as_text
from console.importing.reading import Reading, line
from console.importing.text import number_text, tidy
from console.questions.formats.common import (
    NEEDS_PICTURE,
    OTHER_TYPE,
    SEVERAL_RIGHT,
    add_question,
    cannot_be_asked,
    keeps_every_type,
)
from console.questions.formats.typed import add_number, add_typed
from console.questions.numbers import number_in
from scenarios.contract import Json
from scenarios.refusals import Text

GAP = "_____"
LONGEST_BLOCK = 1_000_000  # with its feedback, which may hold a picture

Lines = list[tuple[int, str]]

# While a question is taken apart, escaped characters hide as lone surrogates, which no decoded text has.
_ESCAPABLE = "\\~=#{}:n"
_HIDDEN = {character: chr(0xD800 + index) for index, character in enumerate(_ESCAPABLE)}
_REVEALED = str.maketrans("".join(_HIDDEN.values()), _ESCAPABLE.replace("n", "\n"))

_ANSWER_BLOCK = re.compile(r"\{\s*+(?:[=~#]|(?:T|F|TRUE|FALSE)\s*+[#}])", re.IGNORECASE)
_QUESTION = re.compile(r"([^{}]*+)\{([^{}]*+)\}([^{}]*+)")
_TITLE = re.compile(r"\A\s*::.*?::", re.DOTALL)
_MARKUP = re.compile(r"\s*\[(html|moodle|plain|markdown)\]")
_CHOICE = re.compile(r"([=~])\s*(?:%(-?\d+(?:\.\d+)?)%)?([^=~#]*)")
_CLOSED = re.compile(r"\}(?:[^{}]*[.?!…])?\Z")
_TRUTH = {"T": True, "TRUE": True, "F": False, "FALSE": False}


def fits(text: str) -> bool:
    return bool(_ANSWER_BLOCK.search(text))


def read(text: str, reading: Reading) -> None:
    source = text.split("\n")
    for lines in _split(text):
        where, written = line(lines[0][0]), tidy("\n".join(source[number - 1] for number, _ in lines))
        if (typed := reading.mended(where, [written])) is not None:
            for each in [lines] if typed == [written] else _split(typed[0]):
                _read_block(reading, where, _TITLE.sub("", " ".join(content for _, content in each)))


def _read_block(reading: Reading, where: Text, block: str) -> None:
    if len(block) > LONGEST_BLOCK:
        reading.fault(where, Text("The question is longer than %(most)s characters.", most=LONGEST_BLOCK))
    elif parts := _QUESTION.fullmatch(block):
        _read_question(reading, where, *parts.groups())
    elif "{" in block or "}" in block:
        reading.fault(where, Text("A question needs one pair of braces, and an empty line before the next question."))
    else:
        reading.skip(where, Text("this text has no answers."))


def _split(text: str) -> Iterator[Lines]:
    hidden = re.sub(r"\\([\\~=#{}:n])", lambda escape: _HIDDEN[escape[1]], text)
    for paragraph in _paragraphs(hidden):
        yield from _questions(paragraph)


def _paragraphs(text: str) -> Iterator[Lines]:
    """An empty line or a category ends a question, unless more of its answers follow."""
    lines: Lines = []
    after_gap = False
    for number, content in enumerate(map(str.strip, text.split("\n")), start=1):
        if content.startswith("//"):
            continue
        if not content or content.startswith("$CATEGORY:"):
            after_gap = True
            continue
        if after_gap and lines and content[0] not in "=~#}":
            yield lines
            lines = []
        lines.append((number, content))
        after_gap = False
    if lines:
        yield lines


def _questions(paragraph: Lines) -> Iterator[Lines]:
    """With no empty line between them, a question ends before a title, or where its answers close its sentence."""
    openings = [at for at, (_, content) in enumerate(paragraph) if "{" in content]
    start, is_answered = 0, False
    for at, ((_, before), (_, content)) in enumerate(pairwise(paragraph), start=1):
        is_answered = is_answered or "}" in before
        ends_sentence = _CLOSED.search(before[before.rfind("}") :]) and openings and at <= openings[-1]
        if is_answered and (content.startswith("::") or ends_sentence):
            yield paragraph[start:at]
            start, is_answered = at, False
    yield paragraph[start:]


def _read_question(reading: Reading, where: Text, before: str, inside: str, after: str) -> None:
    markup = found[1] if (found := _MARKUP.match(before)) else "plain"
    source = f"{before}{GAP}{after}" if after.strip() else before
    text = _plain(source, markup)
    inside, _, feedback = map(str.strip, inside.partition("####"))  # for the whole question
    choices = _CHOICE.findall(inside)
    right = [float(weight) == 100 if weight else sign == "=" for sign, weight, _ in choices]
    credited = right if any(right) else [float(weight or 0) > 0 for _, weight, _ in choices]
    has_picture, every_type = markup == "html" and "<img" in source, keeps_every_type(reading)
    more: Json = {"has_picture": has_picture, "details": {"comment": _plain(feedback, markup)}} if every_type else {}
    if has_picture and (not every_type or "<img" in text):
        reading.skip(where, NEEDS_PICTURE)
    elif (truth := _TRUTH.get(inside.partition("#")[0].strip().upper())) is not None:
        yes, no = ("Правда", "Неправда") if re.search("[а-я]", text, re.IGNORECASE) else ("True", "False")
        add_question(reading, where, text, [(yes, truth), (no, not truth)], **more)
    elif inside.startswith("#") or "~" not in inside:
        if every_type:
            _read_without_choice(reading, where, text, inside, markup, more)
        else:
            reading.skip(where, OTHER_TYPE)
    elif inside[0] not in "=~":
        reading.fault(where, Text("Each answer must begin with = or ~."))
    elif not every_type and (sum(right) > 1 or credited != right):
        reading.skip(where, SEVERAL_RIGHT)
    else:
        answers = zip((_plain(choice[2], markup) for choice in choices), credited, strict=True)
        add_question(reading, where, text, answers, **more)


def _read_without_choice(reading: Reading, where: Text, text: str, inside: str, markup: str, more: Json) -> None:
    """An answer for part of the credit counts as wrong."""
    listed = inside.removeprefix("#").strip()
    choices = _CHOICE.findall(listed if listed.startswith("=") else f"={listed}")
    right = [answer.strip() for sign, weight, answer in choices if sign == "=" and float(weight or 100) == 100]
    if not listed or "->" in listed:
        cannot_be_asked(reading, where, text)
    elif inside.startswith("#"):
        value, has_margin = _middle(right[0] if right else "")
        doubts = [Text("The margin of error is left out: whoever is closest is right.")] if has_margin else []
        add_number(reading, where, text, value, is_typed=False, doubts=doubts, **more)
    else:
        add_typed(reading, where, text, [_plain(answer, markup) for answer in right], **more)


def _middle(written: str) -> tuple[str, bool]:
    """Of `3.14:0.01` or `1..5`, and whether it has a margin."""
    value, _, margin = written.partition(":")
    first, dots, last = value.partition("..")
    if dots and (low := number_in(first)) is not None and (high := number_in(last)) is not None:
        return number_text((low + high) / 2), low != high
    return value.strip(), bool(number_in(margin))


def _plain(text: str, markup: str) -> str:
    """Tags go only where the file says that it is HTML, and an answer that is nothing but a tag stays."""
    if found := _MARKUP.match(text):
        text, markup = text[found.end() :], found[1]
    text = text.translate(_REVEALED)
    return html_as_text(text) if markup == "html" else text
