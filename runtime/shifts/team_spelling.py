"""The ways that people write one team's name: «Отряд №1», «1-й отряд», «Первый отряд», `1`."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from runtime.accounts.names import login_key

# Words for a team. A camp may have both a first «отряд» and a first «команда».
NOUNS = {
    "squad": "отряда?|отр|загін|загону|squad",
    "team": "команд[аыи]|team",
    "group": "групп[аы]|груп[аи]|group",
    "cabin": "cabin|домик|будиночок",
    "class": "класса?|класу?|кл|class",
    "crew": "звено|ланка|рій|бригада|экипаж|екіпаж|bunk|crew|patrol|troop|unit",
}
ANY_NOUN = "|".join(NOUNS.values())

_STEMS = (
    "перв|перш|first|one",
    "втор|друг|second|two",
    "трет|треть|third|three",
    "четверт|fourth|four",
    "пят|fifth|five",
    "шест|шост|sixth|six",
    "седьм|сьом|seventh|seven",
    "восьм|eighth|eight",
    "девят|ninth|nine",
    "десят|tenth|ten",
    "одиннадцат|одинадцят|eleventh|eleven",
    "двенадцат|дванадцят|twelfth|twelve",
    "тринадцат|тринадцят|thirteenth",
    "четырнадцат|чотирнадцят|fourteenth",
    "пятнадцат|пятнадцят|fifteenth",
    "шестнадцат|шістнадцят|sixteenth",
    "семнадцат|сімнадцят|seventeenth",
    "восемнадцат|вісімнадцят|eighteenth",
    "девятнадцат|девятнадцят|nineteenth",
    "двадцат|двадцят|twentieth",
)
_ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii")
_ORDINAL = re.compile("(?:" + "|".join(f"({stems})" for stems in _STEMS) + ")(?:[ыоиіе]й|ая|[ая]|[ое]го)?")
_NUMBER_SIGN = re.compile(r"№|\b(?:no|nr|n|номер|number)(?=\W*\d)")
_ORDINAL_ENDING = re.compile(r"(?<=\d)(?:[- ]?(?:[ыоиі]?й|[ао]?я|о?го)|st|nd|rd|th)\b")
_WORD = re.compile(r"\d+|[^\W\d_]+|[^\w\s.,:;!?\"«»„“”()\[\]#\-–—]")
_LOOK_ALIKES = str.maketrans("aek", "аек")  # a class's letter, typed on the other keyboard


class Spelling(NamedTuple):
    noun: str
    number: str  # with a class's letter
    title: str

    @property
    def key(self) -> tuple[str, str]:
        return self.number, self.title

    @property
    def is_whole(self) -> bool:
        return bool(self.number) and any(map(str.isalpha, self.title))

    def is_same(self, other: "Spelling") -> bool:
        return any(self.key) and self.key == other.key and (self.noun == other.noun or not (self.noun and other.noun))

    def shortens(self, other: "Spelling") -> bool:
        """As `2` and «Ёжики» do «Отряд 2 «Ёжики»»."""
        return other.is_whole and self.key in ((other.number, ""), ("", other.title))


def spelling(name: str) -> Spelling:
    plain = _NUMBER_SIGN.sub(" ", re.sub("['’ʼ`]", "", login_key(name)))
    words = _WORD.findall(_ORDINAL_ENDING.sub("", plain))
    nouns = ((word, noun) for word in words for noun, pattern in NOUNS.items() if re.fullmatch(pattern, word))
    written, noun = next(nouns, ("", ""))
    if noun and len(words) > 1:
        words.remove(written)
        if words[-1].isdecimal() and not words[0].isdecimal():  # «Отряд «Совы» №2»
            words.insert(0, words.pop())
    number = _number(words[0], is_expected=bool(noun)) if words else ""
    if number and len(words) > 1 and len(words[1]) == 1 and words[1].isalpha():
        return Spelling(noun, number + words[1].translate(_LOOK_ALIKES), " ".join(words[2:]))
    return Spelling(noun, number, " ".join(words[bool(number) :]))


def _number(word: str, *, is_expected: bool) -> str:
    """A word is a number only beside a word for a team: «Друг» and `X` may be names."""
    if word.isdecimal():
        return word.lstrip("0") or "0"
    if is_expected and (ordinal := _ORDINAL.fullmatch(word)):
        return str(ordinal.lastindex)
    word = word.replace("і", "i")  # as typed on a Ukrainian keyboard
    return str(_ROMAN.index(word) + 1) if is_expected and word in _ROMAN else ""


class TeamFinder:
    """Finds the one of some teams that a name means."""

    def __init__(self, names: Iterable[str] = ()) -> None:
        self._exact: dict[str, str] = {}
        self._by_key: dict[tuple[str, str], list[tuple[Spelling, str]]] = {}
        for name in names:
            self.add(name)

    def add(self, name: str) -> None:
        self._exact.setdefault(login_key(name), name)
        self._by_key.setdefault((spelled := spelling(name)).key, []).append((spelled, name))

    def __call__(self, name: str) -> str | None:
        if (exact := self._exact.get(login_key(name))) or not name:
            return exact
        spelled = spelling(name)
        same = [each for other, each in self._by_key.get(spelled.key, ()) if spelled.is_same(other)]
        return same[0] if len(same) == 1 else None
