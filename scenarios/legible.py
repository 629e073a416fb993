"""Typed text, without the characters that hide a name or disturb what stands beside it."""

import re
import unicodedata
from typing import Any

from pydantic import BeforeValidator

_NONCHARACTERS = "\ufdd0-\ufdef" + "".join(chr(plane << 16 | end) for plane in range(17) for end in (0xFFFE, 0xFFFF))
_DIRECTION_MARKS = "\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069"
# The joiners U+200C and U+200D stay: emoji and some scripts are written with them.
_NO_WIDTH = "\u00ad\u180e\u200b\u2060-\u2064\u206a-\u206f\ufeff\ufff9-\ufffb"
_DROPPED = re.compile(f"[{_NONCHARACTERS}{_DIRECTION_MARKS}{_NO_WIDTH}]")
# Unicode counts these as letters and symbols, and fonts draw them empty.
_BLANKS = re.compile("[\u115f\u1160\u2800\u3164\uffa0\U0001d159]")
_LINE_BREAKS = re.compile("[\t\n\v\f\r\x85\u2028\u2029]+")
_SHOW_NOTHING_ALONE = frozenset({"Cc", "Cf", "Mn", "Me", "Zs", "Zl", "Zp"})


def legible(text: str) -> str:
    """Empty if nothing of it could be seen."""
    text = _BLANKS.sub(" ", _DROPPED.sub("", text)).strip()
    return "" if all(unicodedata.category(character) in _SHOW_NOTHING_ALONE for character in text) else text


def legible_line(text: str) -> str:
    return _LINE_BREAKS.sub(" ", legible(text))


def _as_line(value: Any) -> Any:
    return legible_line(value) if isinstance(value, str) else value


LEGIBLE = BeforeValidator(_as_line)  # for a name that is being given. Put it after the field's constraints
