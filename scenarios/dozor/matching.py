"""When a typed code and a stored one are the same."""

import unicodedata

_LOOK_ALIKES = str.maketrans("ёëавеікмнорстух0", "eeabeikmhopctyxo")

# Dashes, apostrophes and invisible characters that Unicode files under symbols, letters and marks.
_ALSO_DROPPED = frozenset("\u2212\u02bc`\u034f\u115f\u1160\u3164\uffa0\u2800") | {chr(c) for c in range(0xFE00, 0xFE10)}


def fold(code: str) -> str:
    """Drops all that a tired person with a phone may type differently from what is painted on the wall."""
    letters = unicodedata.normalize("NFKC", code).casefold()
    kept = "".join(c for c in letters if unicodedata.category(c)[0] not in "ZPC" and c not in _ALSO_DROPPED)
    return unicodedata.normalize("NFKC", kept).translate(_LOOK_ALIKES)


def literal(code: str) -> str:
    """For exact codes: only the spaces round it and the encoding of its accents do not count."""
    return unicodedata.normalize("NFC", code).strip()
