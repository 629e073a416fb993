"""JSON, with a bound on its depth and the line of a mistake."""

import json
import re

from console.importing.reading import Unreadable, line
from scenarios.refusals import Text

DEEPEST = 20

_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[\[\]{}]', re.DOTALL)


def read_json(text: str) -> object:
    """Whole numbers come as text, so that a long one keeps its digits."""
    depth = 0
    for token in _STRING_OR_BRACKET.finditer(text):
        depth += (token[0] in "[{") - (token[0] in "]}")
        if depth > DEEPEST:
            where = line(text.count("\n", 0, token.start()) + 1)
            raise Unreadable(Text("The JSON is nested more than %(most)s levels deep.", most=DEEPEST), where)
    try:
        return json.loads(text, strict=False, parse_int=str)
    except json.JSONDecodeError as error:
        message = Text(
            "The JSON breaks at character %(column)s. Check its commas, quotes and brackets.", column=error.colno
        )
        raise Unreadable(message, line(error.lineno)) from None
