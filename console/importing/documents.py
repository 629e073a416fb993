"""JSON, with a bound on its depth and the line of a mistake."""

import json
import re

from console.importing.reading import Unreadable, line
from scenarios.refusals import Text

DEEPEST = 20
LONGEST_NUMBER = 30

_STRING = r'"(?:[^"\\]++|\\.)*+"?'
_STRING_OR_BRACKET = re.compile(rf"{_STRING}|[\[\]{{}}]", re.DOTALL)
_STRING_OR_SLIP = re.compile(rf"({_STRING})|//[^\n]*+|,(?=(?:\s++|//[^\n]*+)*+[\]}}])", re.DOTALL)


def read_json(text: str, first_line: int = 1, *, keep_digits: bool = True) -> object:
    """Takes `//` remarks and a comma after the last item. With `keep_digits`, whole numbers come as text."""
    text = _STRING_OR_SLIP.sub(lambda found: found[1] or " " * len(found[0]), text)
    depth = 0
    for token in _STRING_OR_BRACKET.finditer(text):
        depth += (token[0] in "[{") - (token[0] in "]}")
        if depth > DEEPEST:
            where = line(text.count("\n", 0, token.start()) + first_line)
            raise Unreadable(Text("The JSON is nested more than %(most)s levels deep.", most=DEEPEST), where)
    try:
        return json.loads(text, strict=False, parse_int=str if keep_digits else _number)
    except json.JSONDecodeError as error:
        message = Text(
            "The JSON breaks at character %(column)s. Check its commas, quotes and brackets.", column=error.colno
        )
        raise Unreadable(message, line(first_line + error.lineno - 1)) from None


def _number(digits: str) -> int | str:
    return int(digits) if len(digits) <= LONGEST_NUMBER else digits
