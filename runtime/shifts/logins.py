"""Logins made from names. Everyone sees a login, so it keeps only the first letter of the surname."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, count

from runtime.accounts import login_key

LONGEST_GIVEN_NAME = 24

_WORD = re.compile(r"[^\W\d_\u115f\u1160]+(?:['-][^\W\d_\u115f\u1160]+)*")
_SURNAME = re.compile(r".{2,}([оеёє]ва?|[сц]ь?к(ий|ая|а)|енко|[чн]ук|юк)")
_PATRONYMIC = re.compile(r".{2,}(ич|[вч]на)")


def _words(name: str) -> list[str]:
    return _WORD.findall(re.sub("[’ʼ`]", "'", unicodedata.normalize("NFKC", name)))


def _stem(name: str) -> str:
    """`Иван Петров` and `Петров Иван Ильич` both give `Иван.П`."""
    words = _words(name)
    if len(words) < 2:
        return words[0][:LONGEST_GIVEN_NAME] if words else "player"
    first, second, *rest = (word.casefold() for word in words)
    ends_in_patronymic = rest and _PATRONYMIC.fullmatch(rest[0]) and not _PATRONYMIC.fullmatch(second)
    begins_with_surname = ends_in_patronymic or (_SURNAME.fullmatch(first) and not _SURNAME.fullmatch(second))
    given, surname = (words[1], words[0]) if begins_with_surname else (words[0], words[-1])
    return f"{given[:LONGEST_GIVEN_NAME]}.{surname[0]}"


class LoginMaker:
    def __init__(self, taken: Iterable[str]) -> None:
        self._taken = {login_key(login) for login in taken}
        self._endings: dict[str, Iterator[object]] = defaultdict(lambda: chain([""], count(2)))

    def __call__(self, name: str) -> str:
        stem = _stem(name)
        candidates = (f"{stem}{ending}" for ending in self._endings[stem])
        login = next(login for login in candidates if login_key(login) not in self._taken)
        self._taken.add(login_key(login))
        return login
