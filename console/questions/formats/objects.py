"""The JSON formats: `answer1`, `answer2`…, Open Trivia DB's and our own."""

import base64
import html
import re
from collections.abc import Callable, Mapping
from typing import Any
from urllib.parse import unquote_plus

from console.importing.documents import mended_entries, read_json
from console.importing.reading import MOST_ROWS, Reading, Unreadable, too_many_rows
from console.importing.text import number_text, tidy
from console.questions.formats.common import add_question, add_right_and_wrong, add_written, keeps_every_type
from console.questions.formats.details import read_details
from console.questions.formats.typed import add_number
from scenarios.contract import Json
from scenarios.questions import WrittenQuestion
from scenarios.refusals import Text

Answers = list[tuple[str, bool]]

LIST_KEYS = ("questions", "results", "tasks", "items")

# A GIFT file may begin with `[html]` or with a gap, `{=a ~b}`.
_JSON = re.compile(r'(?>(?:\s*+//.*+)*)\s*+(?:\[\s*+[\[\]{"/]|\{\s*+["}/])')
_SCRIPT_PART = re.compile(
    r"//[^\n]*+|/\*.*?(?:\*/|\Z)|`(?P<quoted>(?>(?:[^`\\]++|\\.)*))`?|=\s*+(?P<bare>\[\s*+\{.*+)", re.DOTALL
)
_QUESTION_LIST = re.compile(r'\s*+\[\s*+\{.*?"question"\s*+:', re.DOTALL)
_ENTITY = re.compile(r"&#?\w{1,32};")
_BASE64_TYPES = ("bXVsdGlwbGU=", "Ym9vbGVhbg==")  # "multiple" and "boolean"


class _Malformed(Exception):
    def __init__(self, key: str) -> None:
        self.message = Text("“%(key)s” is missing, or holds the wrong kind of value.", key=key)


def is_json(text: str) -> bool:
    return bool(_JSON.match(text))


def lists_in_script(text: str) -> list[Any]:
    """The entries of every ``const tasks = `[...]`;`` that is not commented out. Nothing is run."""
    entries = []
    for part in _SCRIPT_PART.finditer(text):
        if part.lastgroup and _QUESTION_LIST.match(source := part[part.lastgroup]):
            source = re.sub(r"\\([\\`$'])", r"\1", source) if part["quoted"] else source[: source.rfind("]") + 1]
            entries += list_in_json(source, first_line=text.count("\n", 0, part.start(part.lastgroup)) + 1)
        if len(entries) > MOST_ROWS:
            raise too_many_rows()
    return entries


def list_in_json(text: str, first_line: int = 1) -> list[Any]:
    entries = read_json(text, first_line)
    if isinstance(entries, dict):
        entries = next((value for key, value in _folded(entries).items() if key in LIST_KEYS), None)
    if not isinstance(entries, list):
        raise Unreadable(Text("The JSON must be a list of questions, or have one under “questions” or “results”."))
    return entries


def read_file(text: str, reading: Reading) -> None:
    """A list of questions, or a game file that has them in rounds."""
    rounds = _folded(read_json(text)).get("rounds") if keeps_every_type(reading) and '"rounds"' in text else None
    if not isinstance(rounds, list):
        read(list_in_json(text), reading)
        return
    entries: list[Any] = []
    titles = {}
    for each in map(_folded, rounds):
        titles[len(entries) + 1] = tidy(str(each.get("title") or ""))
        entries += questions if isinstance(questions := each.get("questions"), list) else []
    read(entries, reading, titles)


def read(entries: list[Any], reading: Reading, titles: Mapping[int, str] | None = None) -> None:
    """`titles` are those of the rounds, by the number of the question that opens each."""
    if len(entries) > MOST_ROWS:
        raise too_many_rows()

    def begin(number: int) -> Text:
        if keeps_every_type(reading) and titles and number in titles:
            reading.rounds.begin(titles[number])
        return Text("question %(number)s", number=number)

    for where, entry in mended_entries(entries, begin, reading):
        try:
            _add(reading, where, _folded(entry))
        except _Malformed as error:
            reading.fault(where, error.message)


def _add(reading: Reading, where: Text, entry: Json) -> None:
    if "correct_answer" in entry or "incorrect_answers" in entry:
        question, right, *wrong = _trivia_texts(entry)
        add_right_and_wrong(reading, where, question, right, wrong)
        return
    keep_order = None if entry.get("keep_order") is None else _flag(entry, "keep_order")
    if not keeps_every_type(reading):
        add_question(reading, where, *_question(entry), keep_order=keep_order)
        return
    kind = entry.get("type")
    comment, time, points = (_optional(entry, key) for key in ("comment", "time_s", "points"))
    details = read_details(reading, where, comment=comment, time=time, points=points)
    text = _optional(entry, "text") or _optional(entry, "question")
    if kind == "number":
        add_number(reading, where, text, _optional(entry, "value"), is_typed=False, details=details)
    elif kind == "typed" or (kind is None and "accept" in entry):
        accept, reject = ([_text(each, key) for each in _list({key: []} | entry, key)] for key in ("accept", "reject"))
        add_written(reading, where, WrittenQuestion(type="typed", text=text, accept=accept, reject=reject, **details))
    else:
        stated = {"type": kind} if kind in ("choice", "several") else {}
        add_question(reading, where, *_question(entry), keep_order=keep_order, details=details | stated)


def _optional(entry: Json, key: str) -> str:
    return "" if entry.get(key) is None else _text(entry[key], key)


def _question(entry: Json) -> tuple[str, Answers]:
    if "answers" in entry:
        answers = [_folded(answer) for answer in _list(entry, "answers")]
        return _text(entry.get("text"), "text"), [_answer(answer, "text", "correct") for answer in answers]
    answers = [_folded(value) for key, value in sorted(entry.items()) if re.fullmatch(r"answer\d+", key) and value]
    return _text(entry.get("question"), "question"), [_answer(answer, "value", "result") for answer in answers]


def _trivia_texts(entry: Json) -> list[str]:
    texts = [_text(entry.get(key), key) for key in ("question", "correct_answer")]
    texts += [_text(answer, "incorrect_answers") for answer in _list(entry, "incorrect_answers")]
    try:
        return list(map(_trivia_decoder(entry, texts), texts))
    except ValueError:
        raise _Malformed("question") from None


def _trivia_decoder(entry: Json, texts: list[str]) -> Callable[[str], str]:
    """The service encodes every text of a reply in one way, and percent-encoding leaves no spaces."""
    if entry.get("type") in _BASE64_TYPES:
        return lambda text: base64.b64decode(text).decode()
    if not any(" " in text for text in texts) and re.search(r"%[0-9A-Fa-f]{2}|\+", texts[0]):
        return lambda text: unquote_plus(text, errors="strict")
    return lambda text: _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)


def _answer(answer: Json, text_key: str, right_key: str) -> tuple[str, bool]:
    right = _flag(answer, right_key)
    return _text(answer.get(text_key), text_key), right


def _flag(entry: Json, key: str) -> bool:
    written = "false" if entry.get(key) is None else _text(entry[key], key).lower()
    if written not in ("true", "1", "false", "0"):
        raise _Malformed(key)
    return written in ("true", "1")


def _folded(value: object) -> Json:
    return {key.strip().lower(): each for key, each in value.items()} if isinstance(value, dict) else {}


def _list(entry: Json, key: str) -> list[Any]:
    if not isinstance(value := entry.get(key), list):
        raise _Malformed(key)
    return value


def _text(value: object, key: str) -> str:
    match value:
        case str():
            return value
        case bool():
            return str(value).lower()
        case float():
            return number_text(value)
    raise _Malformed(key)
