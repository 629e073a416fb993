"""Logins made from names. Everyone sees a login, so it keeps only the first letter of the surname."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, count

from runtime.accounts.names import login_look

LONGEST_GIVEN_NAME = 24

_WORD = re.compile(r"[^\W\d_\u115f\u1160]+(?:['-][^\W\d_\u115f\u1160]+)*")
_SURNAME = re.compile(r".{2,}([оеёє]ва?|[сц]ь?к(ий|ая|а)|енко|[чн]ук|юк|[иы]х)")
_PATRONYMIC = re.compile(r".{2,}(ич|[вч]на)")


def _words(name: str) -> list[str]:
    return _WORD.findall(re.sub("[’ʼ`]", "'", unicodedata.normalize("NFKC", name)))


def _surname_leads(words: list[str]) -> bool | None:
    """None when the words do not tell."""
    if len(words) < 2:
        return None
    first, second, *rest = (word.casefold() for word in words)
    if rest and _PATRONYMIC.fullmatch(rest[0]) and not _PATRONYMIC.fullmatch(second):
        return True
    leads, follows = bool(_SURNAME.fullmatch(first)), bool(_SURNAME.fullmatch(second))
    if leads != follows:
        return leads
    return False if rest and _PATRONYMIC.fullmatch(second) else None


def surname_leads(name: str) -> bool | None:
    """None when the name does not tell."""
    return _surname_leads(_words(name))


def _stem(name: str, usually_leads: bool) -> str:
    """`Иван Петров` and `Петров Иван Ильич` both give `Иван.П`."""
    words = _words(name)
    if len(words) < 2:
        return words[0][:LONGEST_GIVEN_NAME] if words else "player"
    leads = usually_leads if (told := _surname_leads(words)) is None else told
    given, surname = (words[1], words[0]) if leads else (words[0], words[-1])
    return f"{given[:LONGEST_GIVEN_NAME]}.{surname[0]}"


class LoginMaker:
    def __init__(self, taken: Iterable[str], listed: Iterable[str] = ()) -> None:
        """A name that does not show which word is its surname is read in the order of most `listed` names."""
        orders = Counter(map(surname_leads, listed))
        self._surname_leads = orders[True] > orders[False]
        self._taken = {login_look(login) for login in taken}
        self._endings: dict[str, Iterator[object]] = defaultdict(lambda: chain([""], count(2)))

    def __call__(self, name: str) -> str:
        stem = _stem(name, self._surname_leads)
        candidates = (f"{stem}{ending}" for ending in self._endings[stem])
        login = next(login for login in candidates if login_look(login) not in self._taken)
        self._taken.add(login_look(login))
        return login
