"""Aiken: a question, its lettered answers, and a line `ANSWER: B`."""

import re
from dataclasses import dataclass, field

from console.boom.formats.common import AS_LATIN, SEVERAL_RIGHT, add_question, no_such_answer
from console.importing.reading import Reading, line
from console.importing.text import tidy
from scenarios.refusals import Text

_OPTION = re.compile(r"([A-ZА-Е])[.)]\s*(.*)", re.IGNORECASE)
_KEY = re.compile(r"(?:(?:correct|правильный|правильна)\s+)?(?:answer|ответ|відповідь)\s*:\s*(.*)", re.IGNORECASE)
_LETTER_LIST = re.compile(r"\w(?:\s*[,;]\s*\w)+")


@dataclass
class _Draft:
    first_line: int
    lines: list[str]
    options: list[tuple[str, str]] = field(default_factory=list)


def fits(text: str) -> bool:
    lines = [each.strip() for each in text.split("\n")]
    return any(map(_KEY.match, lines)) and any(map(_OPTION.match, lines))


def read(text: str, reading: Reading) -> None:
    lines = [(number, tidied) for number, each in enumerate(text.split("\n"), start=1) if (tidied := tidy(each))]
    draft: _Draft | None = None
    for (number, content), (_, following) in zip(lines, [*lines[1:], (0, "")], strict=True):
        key, option = _KEY.fullmatch(content), _OPTION.fullmatch(content)
        # "A. Pushkin wrote:" is a question when the first answer comes only after it.
        if option and _is_first_option(following) and not (draft and draft.options):
            option = None
        if draft and key:
            _finish(draft, key[1], number, reading)
            draft = None
        elif draft and option:
            draft.options.append((_letter(option[1]), option[2]))
        elif key or option:
            reading.fault(line(number), Text("This line belongs to no question."))
        elif draft and not draft.options and number == draft.first_line + len(draft.lines):
            draft.lines.append(content)
        else:
            if draft:
                _abandon(draft, number, reading)
            draft = _Draft(number, [content])
    if draft:
        _abandon(draft, lines[-1][0], reading)


def _letter(written: str) -> str:
    return written.upper().translate(AS_LATIN)


def _is_first_option(content: str) -> bool:
    return _letter(content[:2]) in ("A)", "A.")


def _abandon(draft: _Draft, noticed_at: int, reading: Reading) -> None:
    if draft.options:
        message = Text("The question from line %(number)s has no “ANSWER:” line.", number=draft.first_line)
        reading.fault(line(noticed_at), message)
    else:
        reading.skip(line(draft.first_line), Text("this text has no answers."))


def _finish(draft: _Draft, key: str, number: int, reading: Reading) -> None:
    right = _letter(key.rstrip(".)"))
    if _LETTER_LIST.fullmatch(right):
        reading.skip(line(number), SEVERAL_RIGHT)
    elif right not in dict(draft.options):
        reading.fault(line(number), no_such_answer(key))
    else:
        answers = [(text, letter == right) for letter, text in draft.options]
        add_question(reading, line(number), "\n".join(draft.lines), answers)
