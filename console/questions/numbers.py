"""A number as people write it."""

import re

from scenarios.refusals import Text

_NUMBER = re.compile(r"[-+]?(?:\d{1,3}(?: \d{3}){1,5}|\d{1,18})(?:[.,]\d{1,18})?(?:e[-+]?\d{1,2})?", re.IGNORECASE)
_THOUSANDS_OR_FRACTION = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")
_IN_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}([.,])\d{3}(?:\1\d{3}){1,4}")


def number_in(text: str) -> int | float | None:
    """`1 000`, `1,000,000`, `2,5` and `2.5`. None for anything else."""
    plain = " ".join(text.replace("−", "-").split())
    if _IN_THOUSANDS.fullmatch(plain):
        plain = re.sub("[.,]", "", plain)
    if not _NUMBER.fullmatch(plain):
        return None
    value = float(plain.replace(" ", "").replace(",", "."))
    return int(value) if value.is_integer() else value


def may_be_thousands(text: str) -> bool:
    """`8,848`, which `number_in` reads as a fraction."""
    return bool(_THOUSANDS_OR_FRACTION.fullmatch(text))


def not_a_number(text: str) -> Text:
    return Text("“%(value)s” is not a number. Write digits alone, such as 88 or 2.5.", value=text[:80])
