"""When a typed code and a stored one are the same."""

import re
import unicodedata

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


def _visible(code: str) -> str:
    letters = unicodedata.normalize("NFKC", code).casefold()
    return "".join(c for c in letters if unicodedata.category(c)[0] != "C" and c not in _ALSO_INVISIBLE)
