"""What a list says of a question that is answered in words: the answer beside it, and the remarks under it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from console.importing.emphasis import Emphasised
from console.questions.formats.details import COMMENT_WORDS, POINTS_WORDS, TIME_WORDS
from console.questions.formats.lists.grouping import Draft
from console.questions.formats.lists.lines import KEY_WORDS, LONGEST_SPLIT, Line
from console.questions.formats.rounds import names_a_round
from console.questions.formats.typed import ACCEPT_WORDS, REJECT_WORDS

_REMARK = re.compile(
    rf"\(?(?:(?P<accepted>{ACCEPT_WORDS})|(?P<rejected>{REJECT_WORDS})|(?P<comment>{COMMENT_WORDS})"
    rf"|(?P<time>{TIME_WORDS})|(?P<points>{POINTS_WORDS})) ?:\s*",
    re.IGNORECASE,
)
_KEY = rf"{KEY_WORDS} ?[:–—-] ?"
_NAMED_BESIDE = re.compile(rf"(?<=[?.…!:])\s++(?:\({_KEY}([^()]+)\)\.?|{_KEY}(.+))\Z", re.I)
_BARE_BESIDE = re.compile(r"(?<=[?.…!])\s*+\(([^()]+)\)\.?\Z|(?<=\?)(?:\s*+[-–—]\s|\t)\s*+([^?]+)\Z")
_ALONE_IN_BRACKETS = re.compile(rf"\((?:{KEY_WORDS} ?: ?)?([^()]+)\)\.?", re.IGNORECASE)


def with_typed_answers(lines: Sequence[Line]) -> list[Line]:
    """`Who builds dams? (A beaver)` becomes a question and its key, unless answers or a key follow it."""
    has_keys = any(line.kind == "key" and line.whole[0] != "(" for line in lines)
    found: list[Line] = []
    for line, following in zip(lines, [*lines[1:], None], strict=False):
        is_answered_below = following and (following.kind in ("key", "bullet") or _is_first_option(following))
        if line.kind == "text" and _REMARK.match(line.whole):
            found.append(replace(line, kind="remark", body=Emphasised(_REMARK.sub("", line.whole, count=1))))
        elif line.kind in ("text", "number", "heading") and names_a_round(line.whole):
            found.append(replace(line, kind="round", label="", body=Emphasised(line.whole)))
        elif is_answered_below or len(line.whole) > LONGEST_SPLIT or not _may_ask(line):
            found.append(line)
        else:
            found += _with_key(line, takes_bare=not has_keys, follows_text=bool(found) and _may_ask(found[-1]))
    return found


def _is_first_option(line: Line) -> bool:
    return line.kind in ("letter", "number") and line.style != " " and 0 in line.places


def _may_ask(line: Line) -> bool:
    """«В каком году…» only looks lettered."""
    return line.kind in ("text", "number", "question") or (line.kind == "letter" and line.style != ")")


def _with_key(line: Line, *, takes_bare: bool, follows_text: bool) -> Iterator[Line]:
    if takes_bare and follows_text and (alone := _ALONE_IN_BRACKETS.fullmatch(line.whole)):
        yield replace(line, kind="key", body=Emphasised(alone[1].strip()))
    elif found := _NAMED_BESIDE.search(line.whole) or (takes_bare and _BARE_BESIDE.search(line.whole)):
        body = line.body.part(0, max(0, len(line.body.plain) - len(found[0])))
        yield replace(line, whole=line.whole[: found.start()], body=body)
        yield Line(line.number, False, "key", found[0].strip(), Emphasised((found[1] or found[2]).strip()))
    else:
        yield line


def remarks_of(draft: Draft) -> dict[str, str]:
    """Those that a question can keep: `accepted`, `rejected`, `comment`, `time` and `points`."""
    found: dict[str, list[str]] = {}
    current: list[str] = []
    for line in draft.lines[len(draft.stem) :]:
        if (named := _REMARK.match(line.whole)) and named.lastgroup:
            current = found.setdefault(named.lastgroup, [])
            current.append(line.whole[named.end() :].removesuffix(")" if line.whole[0] == "(" else ""))
        elif line.kind in ("remark", "key"):
            current = []
        else:
            current.append(line.whole)
    return {name: "\n".join(lines).strip() for name, lines in found.items()}
