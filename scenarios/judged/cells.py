"""One cell of the grid: its judges' marks, and all that was ever done to it."""

from dataclasses import dataclass, field
from fractions import Fraction

from scenarios.judged.contest import OfJudges
from scenarios.judged.events import CellEvent, Corrected, Marked, SetAside
from scenarios.judged.values import Exact

FEWEST_TO_TRIM = 3


@dataclass(frozen=True, slots=True)
class Change:
    number: int  # through the whole game, from 1
    event: CellEvent


def marker(judge: int | None, account: int) -> int:
    """Whose mark it is: a judge's number, or minus the account of staff who mark for themselves."""
    return judge or -account


@dataclass(slots=True)
class Cell:
    marks: dict[int, CellEvent] = field(default_factory=dict)  # by marker, the latest last
    correction: CellEvent | None = None
    changes: list[Change] = field(default_factory=list)

    @property
    def revision(self) -> int:
        return self.changes[-1].number if self.changes else 0

    def add(self, change: Change) -> None:
        self.changes.append(change)
        match event := change.event:
            case Marked():
                self.marks.pop(whose := marker(event.judge, event.by), None)
                if event.value is not None:
                    self.marks[whose] = event
            case Corrected():
                self.correction = None if event.value is None else event
                if event.clears_marks:
                    self.marks.clear()

    def mark_of(self, whose: int) -> int | None:
        return self.marks[whose].value if whose in self.marks else None

    def last_word(self, whose: int) -> CellEvent | None:
        """The organiser's correction that keeps this marker from changing anything here."""
        own = self.marks.get(whose)
        return self.correction or (own if own and own.reason else None)

    def value(self, of_judges: OfJudges) -> Exact | None:
        if self.correction:
            return self.correction.value
        marks = [mark.value for mark in self.marks.values() if mark.value is not None]
        if not marks:
            return None
        if of_judges == "last":
            return marks[-1]
        if of_judges == "sum":
            return sum(marks)
        if of_judges == "trimmed" and len(marks) >= FEWEST_TO_TRIM:
            marks = sorted(marks)[1:-1]
        return Fraction(sum(marks), len(marks))

    def disputes(self, of_judges: OfJudges) -> list[Change]:
        """The marks that were set aside since the organiser last acted here, and that differ from what counts."""
        latest: dict[int, Change] = {}
        for change in self.changes:
            if isinstance(change.event, SetAside):
                latest[marker(change.event.judge, change.event.by)] = change
            elif change.event.by_organiser:
                latest.clear()
        alone = of_judges == "last" or self.correction
        return [
            change
            for whose, change in latest.items()
            if change.event.value != (self.value(of_judges) if alone else self.mark_of(whose))
        ]
