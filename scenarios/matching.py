"""When a typed code or answer and a stored one are the same."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from typing import Generic, TypeVar

from rapidfuzz.distance import OSA
from rapidfuzz.process import extractOne

Meaning = TypeVar("Meaning")

ALIKE = 2  # the most slips: a character that is wrong, missing, extra, or swapped with its neighbour
CHARACTERS_FOR_A_SLIP = 3  # or else any two short codes would be alike

_LOOK_ALIKES = str.maketrans("ёґавеікмнорстух0øłđı", "eгabeikmhopctyxooldi")
_LATIN_ACCENTS = re.compile("(?<=[a-z])[\u0300-\u036f]+")

_VARIATION_SELECTORS = dict.fromkeys(range(0xFE00, 0xFE10))
# Invisible characters, and then signs, that Unicode files under symbols, letters and marks.
_ALSO_INVISIBLE = frozenset("\u034f\u115f\u1160\u3164\uffa0\u2800") | set(map(chr, _VARIATION_SELECTORS))
_ALSO_PUNCTUATION = frozenset("\u2212\u2044\u2215\u02bc`")

_NUMBER_SIGNS = str.maketrans(",\u2212\u2044\u2215", ".-//")
_NUMBER = re.compile(r"[-+]?[0-9]+([./][0-9]+)?")


def fold(code: str) -> str:
    """Drops all that a tired person with a phone may type differently from what is painted on the wall."""
    kept = "".join(c for c in _visible(code) if unicodedata.category(c)[0] not in "ZP" and c not in _ALSO_PUNCTUATION)
    letters = unicodedata.normalize("NFKC", kept).translate(_LOOK_ALIKES)
    bare = _LATIN_ACCENTS.sub("", unicodedata.normalize("NFD", letters))
    return unicodedata.normalize("NFKC", bare).translate(_LOOK_ALIKES)


def number(code: str) -> str | None:
    """A code that is a number as written, with one kind of minus and of decimal mark. None for any other."""
    signs = "".join("-" if unicodedata.category(c) == "Pd" else c for c in _visible(code).strip())
    found = _NUMBER.fullmatch(signs.translate(_NUMBER_SIGNS))
    return found[0].translate(_LOOK_ALIKES) if found else None


def reading(code: str) -> str:
    """What tells one code from another: it is folded, but a number keeps its sign and its mark."""
    return number(code) or fold(code)


def literal(code: str) -> str:
    """For exact codes: only the spaces round it and the encoding of its accents and emoji do not count."""
    return unicodedata.normalize("NFC", code.translate(_VARIATION_SELECTORS)).strip()


class Spellings(Generic[Meaning]):
    """Stored texts, and what each stands for."""

    def __init__(self, meanings: Mapping[str, Meaning]) -> None:
        self._exact = {literal(form): meaning for form, meaning in meanings.items()}
        self.by_reading = {reading(form): meaning for form, meaning in self._exact.items() if reading(form)}
        self._numbers = {fold(form): meaning for form, meaning in self._exact.items() if number(form)}
        self._words = {fold(form): meaning for form, meaning in self._exact.items() if fold(form) and not number(form)}

    def find(self, typed: str, folded: str | None = None) -> Meaning | None:
        """A sign and a mark count only between two numbers. `folded` is the `reading`, for a caller who has that."""
        meaning = self._exact.get(literal(typed), self.by_reading.get(folded or reading(typed)))
        if meaning is not None:
            return meaning
        return (self._words if number(typed) else self._numbers).get(fold(typed))


def slip_of(typed: str, forms: Sequence[str]) -> str | None:
    """The form that `typed` misses by a letter or two. All are folded."""
    slips = min(ALIKE, len(typed) // CHARACTERS_FOR_A_SLIP)
    closest = extractOne(typed, forms, scorer=OSA.distance, score_cutoff=slips)
    return closest[0] if closest else None


def _visible(code: str) -> str:
    letters = unicodedata.normalize("NFKC", code).casefold()
    return "".join(c for c in letters if unicodedata.category(c)[0] != "C" and c not in _ALSO_INVISIBLE)
