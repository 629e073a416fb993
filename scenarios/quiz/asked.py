"""One question in play: what the sides gave, what staff ruled, and who is right."""

from collections import Counter
from dataclasses import dataclass, field
from decimal import Decimal

from scenarios.matching import literal, number, reading
from scenarios.personal import GONE
from scenarios.quiz.content import Question
from scenarios.quiz.events import Answered, KeyCorrected, Mark, Ruled
from scenarios.quiz.shapes import QuestionState


def group_key(text: str) -> str:
    """Equal for texts that no accepted answer could tell apart. One of signs alone, such as "%", is taken as it is."""
    return f"#{digits}" if (digits := number(text)) else reading(text) or literal(text)


@dataclass(slots=True)
class Group:
    """Typed answers that read the same."""

    by_key: bool | None = None
    near: bool = False
    ruling: bool | None = None
    key: str | None = None  # None while its every text is erased
    texts: dict[int, str] = field(default_factory=dict)  # by seat

    @property
    def right(self) -> bool | None:
        return self.by_key if self.ruling is None else self.ruling

    @property
    def text(self) -> str:
        return next((text for text in self.texts.values() if text != GONE), GONE)


@dataclass(frozen=True, slots=True)
class Outcome:
    """How a closed question went. It is worked out once for each change, so that no view walks over the sides."""

    verdicts: dict[int, bool] = field(default_factory=dict)  # by seat, of those who answered
    gains: dict[int, int] = field(default_factory=dict)  # by seat, of those who are right
    counts: Counter[int] = field(default_factory=Counter)  # by the index of an answer
    guesses: list[tuple[float, int]] = field(default_factory=list)  # values and how many gave each, the closest first
    fastest: int | None = None


@dataclass(slots=True)
class Asked:
    question: Question
    number: int
    round: int
    time_s: int
    points: int
    state: QuestionState = "waiting"
    withdrawn: bool = False
    given: dict[int, Answered] = field(default_factory=dict)  # by seat
    marks: dict[int, Mark] = field(default_factory=dict)
    answered: set[int] = field(default_factory=set)  # the seats in either
    groups: dict[int, Group] = field(default_factory=dict)
    group_with: dict[str, int] = field(default_factory=dict)  # by key
    last_group: int = 0
    outcome: Outcome = field(default_factory=Outcome)

    @property
    def is_running(self) -> bool:
        return self.state in ("reading", "open")

    @property
    def counts(self) -> bool:
        """Whether it is in the scores."""
        return self.state == "revealed" and not self.withdrawn

    @property
    def unjudged(self) -> int:
        return sum(map(self.awaits_ruling, self.groups.values()))

    def awaits_ruling(self, group: Group) -> bool:
        """Not if staff have marked each of its sides by hand."""
        return group.right is None and any(seat not in self.marks for seat in group.texts)

    def group_for(self, text: str) -> int:
        """Its number, which is a new one if nobody has typed the like."""
        return self.group_with.get(group_key(text), self.last_group + 1)

    def take(self, answer: Answered) -> None:
        earlier = self.given.get(answer.seat)
        self.given[answer.seat] = answer
        self.answered.add(answer.seat)
        if answer.group is not None and answer.text is not None:
            group = self._group(answer.group, answer.text)
            group.by_key, group.near, group.texts[answer.seat] = answer.right, answer.near, answer.text
        if earlier and earlier.group != answer.group:
            self._leave_group(earlier)

    def rule(self, ruling: Ruled) -> None:
        self._group(ruling.group, ruling.text).ruling = ruling.right

    def correct_key(self, key: KeyCorrected) -> None:
        """It changes nothing in place, so it can be tried on a shallow copy."""
        written = enumerate(self.question.answers)
        answers = [each.model_copy(update={"correct": index in key.correct}) for index, each in written]
        self.question = self.question.model_copy(update={"answers": answers, "value": key.value})
        if answers:
            self.given = {
                seat: each.model_copy(update={"right": each.choices == key.correct})
                for seat, each in self.given.items()
            }

    def mark(self, mark: Mark) -> None:
        self.marks = with_mark(self.marks, mark)
        self.answered.discard(mark.seat)
        if mark.seat in self.marks or mark.seat in self.given:
            self.answered.add(mark.seat)

    def forget(self, seat: int) -> None:
        self.answered.discard(seat)
        self.marks.pop(seat, None)
        if answer := self.given.pop(seat, None):
            self._leave_group(answer)

    def _group(self, group_number: int, text: str) -> Group:
        self.last_group = max(self.last_group, group_number)
        if (group := self.groups.get(group_number)) is None:
            group = self.groups[group_number] = Group()
        if group.key is None and text != GONE:
            group.key = group_key(text)
            self.group_with[group.key] = group_number
        return group

    def _leave_group(self, answer: Answered) -> None:
        """An empty group goes, so that a side that keeps changing its answer leaves nothing behind."""
        if answer.group is None:
            return
        group = self.groups[answer.group]
        del group.texts[answer.seat]
        if not group.texts and group.ruling is None:
            del self.groups[answer.group]
            self.group_with.pop(group.key or "", None)

    def verdict_so_far(self, seat: int) -> bool | None:
        """Of a side that has answered. None while a judge, or the other sides' numbers, have yet to decide."""
        if mark := self.marks.get(seat):
            verdict = mark.right
        elif (answer := self.given[seat]).group is not None:
            return self.groups[answer.group].right
        else:
            verdict = answer.right
        return self.outcome.verdicts.get(seat) if verdict is None else verdict

    def worked_out(self) -> Outcome:
        """Whatever is not judged yet is wrong."""
        phones = {seat: answer for seat, answer in self.given.items() if seat not in self.marks}
        counted: dict[int, Answered | Mark] = {**phones, **self.marks}
        values = {seat: each.value for seat, each in counted.items() if each.value is not None}
        guesses = sorted(Counter(values.values()).items(), key=lambda guess: (self.distance(guess[0]), guess[0]))
        best = {value for value, _ in guesses[:2] if self.distance(value) == self.distance(guesses[0][0])}
        verdicts = {
            seat: values[seat] in best if seat in values else bool(self.verdict_so_far(seat)) for seat in counted
        }
        right = [seat for seat, is_right in verdicts.items() if is_right]
        return Outcome(
            verdicts=verdicts,
            gains={seat: (self.given.get(seat) or self.marks[seat]).worth for seat in right},
            counts=Counter(index for answer in self.given.values() for index in answer.choices),
            guesses=guesses,
            fastest=min((seat for seat in right if seat in phones), key=lambda s: phones[s].spent_ms, default=None),
        )

    def distance(self, value: float) -> Decimal:
        """In decimals, where 0.1 and 0.3 are equally far from 0.2."""
        return abs(Decimal(str(value)) - Decimal(str(self.question.value)))


def with_mark(marks: dict[int, Mark], mark: Mark) -> dict[int, Mark]:
    others = {seat: each for seat, each in marks.items() if seat != mark.seat}
    return others if mark.right is None and mark.value is None else others | {mark.seat: mark}
