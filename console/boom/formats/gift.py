"""GIFT, Moodle's text format: `Question {=right ~wrong ~wrong}`."""

import html
import re
from collections.abc import Iterator

from console.boom.formats.common import OTHER_TYPE, SEVERAL_RIGHT, add_question
from console.importing.reading import Reading, line
from scenarios.refusals import Text

GAP = "_____"
LONGEST_BLOCK = 1_000_000  # with its feedback, which may hold a picture

# While a question is taken apart, escaped characters hide as lone surrogates, which no decoded text has.
_ESCAPABLE = "\\~=#{}:n"
_HIDDEN = {character: chr(0xD800 + index) for index, character in enumerate(_ESCAPABLE)}
_REVEALED = str.maketrans("".join(_HIDDEN.values()), _ESCAPABLE.replace("n", "\n"))

_ANSWER_BLOCK = re.compile(r"\{\s*+(?:[=~#]|(?:T|F|TRUE|FALSE)\s*+[#}])", re.IGNORECASE)
_QUESTION = re.compile(r"([^{}]*+)\{([^{}]*+)\}([^{}]*+)")
_TITLE = re.compile(r"\A\s*::.*?::", re.DOTALL)
_MARKUP = re.compile(r"\s*\[(html|moodle|plain|markdown)\]")
_CHOICE = re.compile(r"([=~])\s*(?:%(-?\d+(?:\.\d+)?)%)?([^=~#]*)")
_SCRIPT = re.compile(r"<(sup|sub)>([^<>]*)</\1>")
_SCRIPT_DIGITS = {
    "sup": str.maketrans("0123456789+-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻"),
    "sub": str.maketrans("0123456789+-", "₀₁₂₃₄₅₆₇₈₉₊₋"),
}
_TRUTH = {"T": True, "TRUE": True, "F": False, "FALSE": False}


def fits(text: str) -> bool:
    return bool(_ANSWER_BLOCK.search(text))


def read(text: str, reading: Reading) -> None:
    hidden = re.sub(r"\\([\\~=#{}:n])", lambda escape: _HIDDEN[escape[1]], text)
    for number, lines in _blocks(hidden):
        block = _TITLE.sub("", " ".join(lines))
        if len(block) > LONGEST_BLOCK:
            reading.fault(line(number), Text("The question is longer than %(most)s characters.", most=LONGEST_BLOCK))
        elif parts := _QUESTION.fullmatch(block):
            _read_question(reading, line(number), *parts.groups())
        elif "{" in block or "}" in block:
            message = Text("A question needs one pair of braces, and an empty line before the next question.")
            reading.fault(line(number), message)
        else:
            reading.skip(line(number), Text("this text has no answers."))


def _blocks(text: str) -> Iterator[tuple[int, list[str]]]:
    """An empty line ends a question, unless more of its answers follow."""
    lines: list[str] = []
    first, after_gap = 0, False
    for number, content in enumerate(map(str.strip, text.split("\n")), start=1):
        if content.startswith(("//", "$CATEGORY:")):
            continue
        if content and after_gap and lines and content[0] not in "=~#}":
            yield first, lines
            lines = []
        if content:
            first = first if lines else number
            lines.append(content)
        after_gap = not content
    if lines:
        yield first, lines


def _read_question(reading: Reading, where: Text, before: str, inside: str, after: str) -> None:
    markup = found[1] if (found := _MARKUP.match(before)) else "plain"
    source = f"{before}{GAP}{after}" if after.strip() else before
    text = _plain(source, markup)
    inside = inside.partition("####")[0].strip()  # feedback for the whole question
    choices = _CHOICE.findall(inside)
    right = [float(weight) == 100 if weight else sign == "=" for sign, weight, _ in choices]
    if markup == "html" and "<img" in source:
        reading.skip(where, Text("this question needs a picture."))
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
    if markup != "html":
        return text
    text = _SCRIPT.sub(_raised_or_lowered, text)
    without_tags = re.sub(r"</?[a-zA-Z][^<>]*>", "", re.sub(r"<br\s*/?>|</p>", "\n", text))
    return html.unescape(without_tags if without_tags.strip() else text)


def _raised_or_lowered(found: re.Match[str]) -> str:
    """Without its tag, 2<sup>3</sup> would read as 23."""
    tag, inside = found.groups()
    if re.fullmatch(r"[0-9+-]*", inside):
        return inside.translate(_SCRIPT_DIGITS[tag])
    return f"{'^' if tag == 'sup' else '_'}({inside})"
