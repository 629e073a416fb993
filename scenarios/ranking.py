"""Places from merits."""

from collections.abc import Mapping
from fractions import Fraction
from typing import TypeVar

Key = TypeVar("Key")
Merit = float | tuple[float | Fraction, ...]


def ranked(merits: Mapping[Key, Merit]) -> dict[Key, int]:
    """The greatest merit is first. Equals keep their order and share a place, and the next is counted past them."""
    first_with: dict[Merit, int] = {}
    best_first = sorted(merits, key=merits.__getitem__, reverse=True)
    return {key: first_with.setdefault(merits[key], place) for place, key in enumerate(best_first, start=1)}
