"""The state of a quiz."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain

from scenarios.contract import Logins
from scenarios.quiz.asked import Asked
from scenarios.quiz.content import Content, Settings, Team
from scenarios.quiz.events import BotTurn
from scenarios.quiz.scores import Tally
from scenarios.quiz.shapes import Phase
from scenarios.refusals import NotFound, Text

# Controls, joiners and variation selectors: `legible` leaves them in a name.
_UNSEEN = re.compile(r"[\x00-\x08\x0e-\x1b\x7f-\x9f\u034f\u200c\u200d\ufe00-\ufe0f\U000e0000-\U000e01ef]")


def name_key(name: str) -> str:
    """The same for names that differ only in case, spaces, ё, or characters that cannot be seen."""
    letters = _UNSEEN.sub("", unicodedata.normalize("NFKC", name))
    return " ".join(letters.casefold().replace("ё", "е").split())


@dataclass(slots=True)
class Sides:
    """Each by seat."""

    teams: dict[int, Team] = field(default_factory=dict)
    bots: dict[int, str] = field(default_factory=dict)
    singles: dict[int, str | None] = field(default_factory=dict)  # a guest's name, or None for a player's login
    guest_named: dict[str, int] = field(default_factory=dict)  # by `name_key`
    barred: set[int] = field(default_factory=set)

    def __len__(self) -> int:
        return len(self.teams) + len(self.bots) + len(self.singles)

    def __iter__(self) -> Iterator[int]:
        return chain(self.teams, self.bots, self.singles)

    def __contains__(self, seat: int) -> bool:
        return seat in self.singles or seat in self.teams or seat in self.bots

    def own_name(self, seat: int) -> str | None:
        return team.name if (team := self.teams.get(seat)) else self.bots.get(seat) or self.singles.get(seat)

    def name(self, seat: int, login: Logins) -> str:
        return self.own_name(seat) or login(seat)


@dataclass(slots=True)
class Play:
    content: Content = field(default_factory=Content)
    questions: list[Asked] = field(default_factory=list)
    sides: Sides = field(default_factory=Sides)

    phase: Phase = "lobby"
    step: int = 0
    round: int = 0  # the one on the screens
    current: Asked | None = None  # the question on the screens
    reached: int = 0  # the highest number that has been shown
    table_due: bool = False  # an answer has been revealed since the last table
    autoplay: bool | None = None  # None: as the settings say
    deadline: int | None = None

    opened_at: int = 0
    least_spent_ms: int = 0  # where the question's clock stood when the server went away
    bot_turns: list[BotTurn] = field(default_factory=list)

    round_scores: dict[int, Counter[int]] = field(default_factory=dict)
    tally: Tally = field(default_factory=Tally)
    earlier: Tally = field(default_factory=Tally)  # as the last table showed it
    frozen: Tally = field(default_factory=Tally)  # as it stood at the last freeze

    @property
    def settings(self) -> Settings:
        return self.content.settings

    @property
    def runs_itself(self) -> bool:
        return self.settings.autoplay if self.autoplay is None else self.autoplay

    @property
    def running(self) -> Asked | None:
        return self.current if self.current and self.current.is_running else None

    @property
    def upcoming(self) -> Asked | None:
        return next((each for each in self.questions if each.state == "waiting" and not each.withdrawn), None)

    @property
    def unrevealed(self) -> list[Asked]:
        return [each for each in self.questions if each.state == "closed" and not each.withdrawn]

    def numbered(self, number: int) -> Asked:
        if not 1 <= number <= len(self.questions):
            raise NotFound("unknown_question", Text("There is no question %(number)s.", number=number))
        return self.questions[number - 1]

    def spent_ms(self, now: int) -> int:
        """The seconds added for phones to come back after an outage are free, but buy back none that were spent."""
        return max(self.least_spent_ms, now - self.opened_at)
