"""Points with two decimals. They are added up as whole hundredths, so sums are exact."""

import re
from decimal import Decimal

_NUMBER = re.compile(r"[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)")
_AS_TYPED = str.maketrans({",": ".", "\N{MINUS SIGN}": "-", "\N{EN DASH}": "-"})
_TOO_LARGE = 10**9


def to_hundredths(points: float) -> int:
    return round(points * 100)


def from_hundredths(hundredths: int) -> int | float:
    """A whole number stays whole, in JSON and on screen."""
    return hundredths / 100 if hundredths % 100 else hundredths // 100


def weighted(hundredths: int, weight: int) -> int:
    """The weight is in hundredths too. A half is rounded away from zero, as on paper."""
    size = (abs(hundredths) * weight + 50) // 100
    return size if hundredths >= 0 else -size


def read_number(typed: str) -> Decimal | None:
    """`7,5` and `7.5` are one number. None for anything else, such as `1e3` or `1 000`."""
    plain = typed.strip().translate(_AS_TYPED)
    return Decimal(plain) if _NUMBER.fullmatch(plain) else None


def read_hundredths(typed: str) -> int | None:
    """None unless it is typed with at most two decimals: `1,000` may mean a thousand."""
    number = read_number(typed)
    if number is None or number.copy_abs() >= _TOO_LARGE or int(number.as_tuple().exponent) < -2:
        return None
    return int(number * 100)
