"""Points with two decimals. They are added up as whole hundredths, so sums are exact."""

import re
from decimal import Decimal

_TYPED = re.compile(r"[+-]?[0-9]{1,9}([.,][0-9]{1,2})?")


def to_hundredths(points: float) -> int:
    return round(points * 100)


def from_hundredths(hundredths: int) -> int | float:
    """A whole number stays whole, in JSON and on screen."""
    return hundredths / 100 if hundredths % 100 else hundredths // 100


def weighted(hundredths: int, weight: int) -> int:
    """The weight is in hundredths too. A half is rounded away from zero, as on paper."""
    size = (abs(hundredths) * weight + 50) // 100
    return size if hundredths >= 0 else -size


def read_hundredths(typed: str) -> int | None:
    """`7,5` and `7.5` are one number. None for anything but a number with up to two decimals."""
    plain = typed.strip().replace("\N{MINUS SIGN}", "-").replace("\N{EN DASH}", "-")
    return int(Decimal(plain.replace(",", ".")) * 100) if _TYPED.fullmatch(plain) else None
