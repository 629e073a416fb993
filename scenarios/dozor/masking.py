"""Hiding codes in what a team writes from moderators, who may see none."""

import re
from collections.abc import Iterable, Iterator
from itertools import accumulate

from scenarios.dozor.matching import fold

MASK = "•••"
SHORTEST_INSIDE_A_WORD = 4  # a shorter code would be found inside most words

_WORD = re.compile(r"[^\W_]+|[^\w\s]")  # a symbol, such as +, may be part of a code


def masked(text: str, folded_codes: Iterable[str]) -> str:
    """A code may be spread over several words, or stuck to one. Whole words go, since the rest would be a clue."""
    words = [word for word in _WORD.finditer(text) if fold(word[0])]
    folded = [fold(word[0]) for word in words]
    bounds, joined = [0, *accumulate(map(len, folded))], "".join(folded)
    secret = {
        place
        for code in folded_codes
        for start in _places(code, joined)
        if len(code) >= SHORTEST_INSIDE_A_WORD or (start in bounds and start + len(code) in bounds)
        for place in range(start, start + len(code))
    }
    shown, end, after_mask = "", 0, False
    for word, first, last in zip(words, bounds, bounds[1:], strict=False):
        hidden = not secret.isdisjoint(range(first, last))
        if not (hidden and after_mask):
            shown += text[end : word.start()] + (MASK if hidden else word[0])
        end, after_mask = word.end(), hidden
    return shown + text[end:]


def _places(code: str, text: str) -> Iterator[int]:
    start = -1
    while (start := text.find(code, start + 1)) >= 0:
        yield start
