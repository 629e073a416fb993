"""One team's way through a quest. Its tallies are kept as it goes, so judging never looks at earlier attempts."""

from dataclasses import dataclass, field

from scenarios.dozor.events import CodeJudged, CodeRefused, HelpAnswered, HelpCalled, Phase, ScoreAdjusted
from scenarios.dozor.quest import Point


@dataclass(slots=True)
class Visit:
    """One team's time at one point."""

    point: Point
    set_out: bool = False
    reached: bool = False
    skipped: bool = False
    void: bool = False  # the point was withdrawn with its scores
    hints_open: int = 0
    attempts: list[int] = field(default_factory=list)  # indexes into the team's attempts
    found: dict[int, CodeJudged] = field(default_factory=dict)
    tried: set[str] = field(default_factory=set)  # folded, and none of the point's codes
    ordinary_found: int = 0
    score: int = 0
    last_gain_at: int | None = None
    set_out_at: int | None = None
    reached_at: int | None = None
    refused: list[CodeRefused] = field(default_factory=list)  # while the team was here, or on its way

    def tally(self, attempt: CodeJudged) -> None:
        self.score += attempt.points
        self.ordinary_found += attempt.verdict == "ordinary"
        if attempt.points > 0:
            self.last_gain_at = max(attempt.at, self.last_gain_at or 0)
        if attempt.code is None:
            self.tried.add(attempt.folded)
        elif attempt.verdict != "already_found":
            self.found[attempt.code] = attempt

    def tally_again(self, attempts: list[CodeJudged]) -> None:
        self.found, self.tried, self.ordinary_found, self.score, self.last_gain_at = {}, set(), 0, 0, None
        for index in self.attempts:
            self.tally(attempts[index])


@dataclass(slots=True)
class Adjustment:
    number: int
    made: ScoreAdjusted
    undone: bool = False


@dataclass(slots=True)
class Call:
    number: int
    made: HelpCalled
    answer: HelpAnswered | None = None


@dataclass(slots=True)
class Run:
    id: int
    name: str
    visits: list[Visit]
    step: int = 0
    phase: Phase = "waiting"
    phase_began: int = 0
    deadline: int | None = None
    paused_at: int | None = None
    score: int = 0
    manual_score: int = 0
    last_gain_at: int | None = None
    attempts: list[CodeJudged] = field(default_factory=list)
    wrong_times: list[int] = field(default_factory=list)
    adjustments: list[Adjustment] = field(default_factory=list)
    calls: list[Call] = field(default_factory=list)
    waiting_calls: list[Call] = field(default_factory=list)
    uncounted: dict[str, CodeRefused] = field(default_factory=dict)  # by folded code, until it is judged

    @property
    def visit(self) -> Visit:
        return self.visits[self.step]

    @property
    def on_route(self) -> bool:
        return self.phase in ("transit", "round")

    def is_at(self, point: int) -> bool:
        """At the point, or on the way to it."""
        return self.on_route and self.visit.point.id == point

    def visit_to(self, point: int) -> Visit:
        if self.visit.point.id == point:
            return self.visit
        return next(visit for visit in self.visits if visit.point.id == point)

    def clock(self, now: int) -> int:
        return now if self.paused_at is None else self.paused_at

    @property
    def next_hint_at(self) -> int | None:
        hints, opened = self.visit.point.extra_hints, self.visit.hints_open
        return (
            self.phase_began + hints[opened].after_s * 1000 if self.phase == "round" and opened < len(hints) else None
        )

    @property
    def wakes_at(self) -> int | None:
        if self.deadline is None or self.paused_at is not None:
            return None
        return min(self.deadline, self.next_hint_at or self.deadline)

    def shift(self, by_ms: int) -> None:
        self.phase_began += by_ms
        if self.deadline is not None:
            self.deadline += by_ms
        if self.paused_at is not None:
            self.paused_at += by_ms

    def set_back(self, by_ms: int) -> None:
        """The instants that `scenarios.instants` does not know by their names."""
        self.phase_began -= by_ms
        self.wrong_times = [at - by_ms for at in self.wrong_times]

    def add_up(self) -> None:
        counted = [visit for visit in self.visits if not visit.void]
        self.score = self.manual_score + sum(visit.score for visit in counted)
        self.last_gain_at = max((visit.last_gain_at for visit in counted if visit.last_gain_at), default=None)
