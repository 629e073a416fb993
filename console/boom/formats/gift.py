"""GIFT, Moodle's text format: `Question {=right ~wrong ~wrong}`."""

import re
from collections.abc import Iterator
from itertools import pairwise

from console.boom.formats.common import NEEDS_PICTURE, OTHER_TYPE, SEVERAL_RIGHT, add_question
from console.importing.markup import html_as_text
from console.importing.reading import Reading, line
from console.importing.text import tidy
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
    inside = inside.partition("####")[0].strip()  # feedback for the whole question
    choices = _CHOICE.findall(inside)
    right = [float(weight) == 100 if weight else sign == "=" for sign, weight, _ in choices]
    if markup == "html" and "<img" in source:
        reading.skip(where, NEEDS_PICTURE)
    elif (truth := _TRUTH.get(inside.partition("#")[0].strip().upper())) is not None:
        yes, no = ("Правда", "Неправда") if re.search("[а-я]", text, re.IGNORECASE) else ("True", "False")
        add_question(reading, where, text, [(yes, truth), (no, not truth)])
    elif inside.startswith("#") or "~" not in inside:
        reading.skip(where, OTHER_TYPE)
    elif inside[0] not in "=~":
        reading.fault(where, Text("Each answer must begin with = or ~."))
    elif sum(right) > 1 or (not any(right) and any(float(weight or 0) > 0 for _, weight, _ in choices)):
        reading.skip(where, SEVERAL_RIGHT)
    else:
        add_question(reading, where, text, zip((_plain(choice[2], markup) for choice in choices), right, strict=True))


def _plain(text: str, markup: str) -> str:
    """Tags go only where the file says that it is HTML, and an answer that is nothing but a tag stays."""
    if found := _MARKUP.match(text):
        text, markup = text[found.end() :], found[1]
    text = text.translate(_REVEALED)
    return html_as_text(text) if markup == "html" else text
