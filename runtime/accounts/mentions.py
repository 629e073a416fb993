"""Finds people in free text, by full name, phone number or login."""

import re
import unicodedata
from collections.abc import Iterator

from peewee import ModelSelect

from models import Account
from runtime.accounts.names import ERASED_MARK
from runtime.accounts.passes import is_person
from runtime.giving_way import give_way, giving_way

PHONE_DIGITS = 9  # the end of a number, which is the same however its beginning is written

_WORD = re.compile(r"[^\W_]+(?:['’ʼ-][^\W_]+)*")
_LOGIN = re.compile(r"\w(?:[\w.\-']*\w)?")
_NUMBER = re.compile(r"\+?\d[\d ().-]{7,}\d")

Name = tuple[str, ...]
Found = tuple[int, int, int]  # where it begins and ends, and whose it is


def nameless(account: int) -> str:
    return f"{ERASED_MARK}{account}"


def _fold(word: str) -> str:
    return unicodedata.normalize("NFKC", word).casefold().replace("ё", "е").replace("’", "'").replace("ʼ", "'")


def _forms(name: str) -> set[Name]:
    """In any order, with or without a patronymic. One word is no full name: it would be found everywhere."""
    words = [_fold(word) for word in _WORD.findall(name)]
    return {tuple(sorted(form)) for form in (words, words[:2], [words[0], words[-1]])} if words[1:] else set()


class Mentions:
    def __init__(self, people: "ModelSelect[Account]") -> None:
        """A name that somebody else has too is taken to be theirs."""
        people = people.where(is_person())  # a pass is called whatever its holder liked
        rows = list(people.select(Account.id, Account.login, Account.name, Account.phone).namedtuples())
        others = Account.select(Account.name).where(Account.id.not_in(people.select(Account.id)), Account.name != "")
        shared = {form for name in giving_way(others.where(is_person()).scalars()) for form in _forms(name)}
        self._names = {form: row.id for row in giving_way(rows) for form in _forms(row.name) - shared}
        self._words = {word for form in self._names for word in form}
        self._longest = max(map(len, self._names), default=0)
        self._phones = {row.phone[-PHONE_DIGITS:]: row.id for row in rows if row.phone}
        self._logins = {_fold(row.login) for row in giving_way(rows) if not row.login.isdigit()}

    def are_in(self, text: str) -> bool:
        return any(self._found(text))

    def are_hinted_in(self, text: str) -> bool:
        """A login counts too. It may be an ordinary word, so ask this only about the games that concern them."""
        return self.are_in(text) or not self._logins.isdisjoint(_LOGIN.findall(_fold(text)))

    def replaced(self, text: str) -> str:
        """With each full name and phone number turned into its owner's number."""
        for start, end, account in sorted(self._found(text), reverse=True):
            text = text[:start] + nameless(account) + text[end:]
        return text

    def _found(self, text: str) -> Iterator[Found]:
        give_way()
        for number in _NUMBER.finditer(text):
            digits = re.sub(r"\D", "", number[0])
            endings = (digits[start : start + PHONE_DIGITS] for start in range(len(digits)))
            if account := next(filter(None, map(self._phones.get, endings)), None):
                yield *number.span(), account
        if not self._words.isdisjoint(_WORD.findall(_fold(text))):
            yield from self._names_in(text)

    def _names_in(self, text: str) -> Iterator[Found]:
        words, free_from = list(_WORD.finditer(text)), 0
        for first, word in enumerate(words):
            for count in range(self._longest, 1, -1) if word.start() >= free_from else ():
                phrase = text[word.start() : words[first : first + count][-1].end()]
                if account := self._names.get(tuple(sorted(_fold(phrase).split()))):
                    yield word.start(), (free_from := word.start() + len(phrase)), account
                    break
