"""A workbook's cell as its author saw it."""

import re
from datetime import datetime, time
from decimal import ROUND_HALF_UP, Decimal, localcontext
from fractions import Fraction
from math import isfinite

from console.importing.text import number_text, tidy

_LITERALS = re.compile(r'"[^"]*"|\[[^\]]*\]|[\\_*].')
_FIXED_PLACES = re.compile(r"[^0#?.]*[#,0 ]*0(?:\.(0{0,15})(#{0,15}))?[^0#?.E]*")


def shown(value: object, number_format: str) -> str:
    match value:
        case None:
            return ""
        case bool():
            return str(value)
        case int() | float() if isfinite(value):
            return _number(value, _LITERALS.sub("", number_format).partition(";")[0])
        case time():
            # Without its seconds, a span of 0:05:00 would read as five of them.
            is_span = not value.hour and "s" in number_format.lower()
            return value.isoformat("seconds" if value.second or is_span else "minutes")
        case datetime():
            return f"{value:%d.%m.%Y %H:%M}".removesuffix(" 00:00")
    return tidy(str(value).replace("_x000D_", ""))


def _number(value: float, pattern: str) -> str:
    if "%" in pattern:
        return f"{_rounded(value * 100, pattern)}%"
    if value % 1 and "?/" in pattern:
        whole, part = divmod(Fraction(abs(value)).limit_denominator(999), 1)
        return f"{'-' * (value < 0)}{f'{whole} ' if whole else ''}{part}"
    return _rounded(value, pattern).zfill(len(pattern) if re.fullmatch("0+", pattern) else 0)


def _rounded(value: float, pattern: str) -> str:
    """A whole number gets no zeros after it. A spreadsheet rounds a half up, and Python to even."""
    text = number_text(value)
    if "." not in text or not (found := _FIXED_PLACES.fullmatch(pattern)):
        return text
    fixed, optional = (len(each or "") for each in found.groups())
    with localcontext(rounding=ROUND_HALF_UP):
        whole, _, decimals = f"{Decimal(text):z.{fixed + optional}f}".partition(".")
    return f"{whole}.{decimals.rstrip('0').ljust(fixed, '0')}".rstrip(".")
