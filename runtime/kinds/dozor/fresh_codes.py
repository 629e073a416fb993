"""Codes that a tired child with a torch cannot misread, such as KMT-4792."""

import re
from collections.abc import Iterable, Iterator
from itertools import count
from random import Random, SystemRandom

from scenarios.dozor.matching import fold

# Each looks the same in Latin and in Cyrillic, so either keyboard types it. With no vowel, no rude word comes up.
LETTERS = "CHKMPTX"
# Without 0 and 1, without 3, 6 and 8, which worn ink turns into each other, and so with no 6 to turn over into a 9.
DIGITS = "24579"
TRIES_AT_A_LENGTH = 30

_HARD_TO_COUNT = re.compile(r"(.)\1\1")


def fresh_codes(taken: Iterable[str], rng: Random | None = None) -> Iterator[str]:
    """No two, nor one of them and one of `taken`, are a single wrong character apart: a slip never hits a trap."""
    rng = rng or SystemRandom()
    near = {pattern for code in taken for pattern in _one_slip(code)}
    while True:
        for tries in count():
            letters, digits = rng.choices(LETTERS, k=3), rng.choices(DIGITS, k=4 + tries // TRIES_AT_A_LENGTH)
            code = f"{''.join(letters)}-{''.join(digits)}"
            if not _HARD_TO_COUNT.search(code) and near.isdisjoint(_one_slip(code)):
                break
        near |= _one_slip(code)
        yield code


def _one_slip(code: str) -> set[str]:
    folded = fold(code)
    return {f"{folded[:place]}?{folded[place + 1 :]}" for place in range(len(folded))}
