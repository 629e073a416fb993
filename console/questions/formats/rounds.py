"""How a file parts its questions into rounds."""

import re
from dataclasses import dataclass, field

from scenarios.commands import NAME_LENGTH
from scenarios.contract import Json

BEFORE_A_CAPITAL = r'(?=(?-i:[A-ZА-ЯЁІЇЄ«“"]))'

_ROUND = r"(?:round|тур|раунд)"
_ORDINAL = (
    r"(?:\d{1,2}(?:-?(?:[ыиіо]?й|st|nd|rd|th))?|[IVX]{1,4}|one|two|three|four|five|six|first|second|third|fourth|final"
    r"|(?:перв|перш|втор|друг|трет|четв[её]рт|пят|п.ят|шест|шост|седьм|сьом|восьм|финальн|фінальн)[ыиіо]й)"
)
_NUMBERING = rf"(?:{_ROUND} ?(?:[#№] ?)?{_ORDINAL}|{_ORDINAL}\.? {_ROUND}|{_ROUND}(?= ?[«“\":]))"
_HEADING = re.compile(
    rf'\W{{0,4}}{_NUMBERING}(?:(?: ?[-–—.:]| ?(?=[«“"(])| {BEFORE_A_CAPITAL})([^?]*))?', re.IGNORECASE
)


def names_a_round(text: str) -> bool:
    """«Тур 2», «Второй тур. Кино», `Round 3: Music`; but not «Тур Хейердал»."""
    return len(text) <= NAME_LENGTH and bool(_HEADING.fullmatch(text))


def without_number(title: str) -> str:
    """For a game that numbers its rounds itself: «Тур 2. Кино» is «Кино», and «Тур 2» has no title."""
    if found := _HEADING.fullmatch(title):
        return (found[1] or "").strip()
    return "" if title.isdecimal() else title


@dataclass(slots=True)
class Rounds:
    """`found` has each round's `title`, and its `questions` by their numbers among the items. None is empty."""

    found: list[Json] = field(default_factory=list)
    _current: Json = field(default_factory=lambda: {"title": "", "questions": []})
    _by_title: dict[str, Json] = field(default_factory=dict)

    def begin(self, title: str) -> None:
        plain = re.sub(r"\d", lambda digit: str(int(digit[0])), title)  # “１” and “1” are one round
        self._current = {"title": " ".join(plain.split())[:NAME_LENGTH], "questions": []}

    def enter(self, title: str) -> None:
        """For a table, which names the round in every row, and may be sorted in any way."""
        self.begin(title)
        self._current = self._by_title.setdefault(self._current["title"].casefold(), self._current)

    def add(self, number: int) -> None:
        if not self._current["questions"]:
            self.found.append(self._current)
        self._current["questions"].append(number)

    @property
    def are_stated(self) -> bool:
        return len(self.found) > 1 or any(each["title"] for each in self.found)
