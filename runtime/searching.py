"""What a search box finds: every word, in any order and letter case, and a phone number however it is typed."""

import operator
import re
from collections.abc import Iterable
from functools import reduce

from peewee import ColumnBase, Expression, Value, fn

from scenarios.legible import legible_line

MOST_WORDS = 12

_SAME_LETTERS = {"ё": "е", "Ё": "е", "’": "'", "ʼ": "'"}
_PHONE = re.compile(r"\+?[\d ().-]{5,20}")
_TRUNK_PREFIX = re.compile("^(00|[08])")


def _folded(text: str) -> str:
    return text.translate(str.maketrans(_SAME_LETTERS)).lower()


def _readings(query: str) -> list[list[str]]:
    """Each is a list of words that must all be there."""
    query = legible_line(query)
    readings = [_folded(query).replace(",", " ").split()[:MOST_WORDS]]
    if _PHONE.fullmatch(query) and len(digits := re.sub(r"\D", "", query)) >= 4:
        readings.append([_TRUNK_PREFIX.sub("", digits)])
    return readings


def finds(query: str, *texts: str | None) -> bool:
    whole = _folded(" ".join(filter(None, texts)))
    return any(all(word in whole for word in words) for words in _readings(query))


def found_in(query: str, *columns: ColumnBase) -> Expression:
    """`finds`, as a condition for the database."""
    folded = [reduce(lambda text, pair: fn.REPLACE(text, *pair), _SAME_LETTERS.items(), each) for each in columns]

    def has_all(words: Iterable[str]) -> Expression:
        somewhere = (reduce(operator.or_, (column.contains(word) for column in folded)) for word in words)
        return reduce(operator.and_, somewhere, Value(1) == 1)

    return reduce(operator.or_, map(has_all, _readings(query)))
