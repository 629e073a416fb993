"""Marks as people type them. The rules hold them as whole hundredths, so that sums are exact."""

import re
from decimal import Decimal
from fractions import Fraction
from math import floor
from typing import Literal

from scenarios.points import from_hundredths, read_number
from scenarios.refusals import Invalid, Text
from scenarios.state import Score

Unit = Literal["points", "time"]  # a time is in seconds
Exact = int | Fraction  # of hundredths; only a mean needs a fraction

ONE = 100
LARGEST = 1_000_000 * ONE

_TIME = re.compile(r"(?:([0-9]+):(?=[0-5][0-9]:))?([0-9]+):([0-5][0-9](?:[.,][0-9]*)?)")


def hundredths(value: float | str, unit: Unit = "points") -> int:
    """Reads 7.5, "7,5", and for a time also "1:07.4" and "1:02:03"."""
    typed = value.strip() if isinstance(value, str) else format(Decimal(str(value)), "f")
    if (plain := read_number(typed)) is not None:
        exact = Fraction(plain) * ONE
    elif unit == "time" and (time := _TIME.fullmatch(typed)) and (seconds := read_number(time[3])) is not None:
        exact = ((int(time[1] or 0) * 60 + int(time[2])) * 60 + Fraction(seconds)) * ONE
    elif unit == "time":
        raise Invalid("bad_mark", Text("“%(typed)s” is not a time. Write it as 1:07.4, or in seconds.", typed=value))
    else:
        raise Invalid("bad_mark", Text("“%(typed)s” is not a number.", typed=value))
    if abs(exact) > LARGEST:
        raise Invalid("bad_mark", Text("“%(typed)s” is past the limit of %(most)s.", typed=value, most=LARGEST // ONE))
    if exact.denominator != 1:
        raise Invalid("bad_mark", Text("“%(typed)s” has more than two decimals.", typed=value))
    return int(exact)


def rounded(value: Exact) -> int:
    """A half goes away from zero, as on paper."""
    if isinstance(value, int):
        return value
    return floor(abs(value) + Fraction(1, 2)) * (-1 if value < 0 else 1)


def number(value: Exact) -> Score:
    """For JSON."""
    return from_hundredths(rounded(value))


def number_or_none(value: Exact | None) -> Score | None:
    return None if value is None else number(value)


def written(value: Exact, unit: Unit = "points") -> str:
    """What `hundredths` reads back."""
    whole = rounded(value)
    if unit == "points" or whole < 0:
        return str(number(whole))
    minutes, rest = divmod(whole, 60 * ONE)
    return f"{minutes}:{rest // ONE:02}" + f".{rest % ONE:02}".rstrip("0").rstrip(".")
