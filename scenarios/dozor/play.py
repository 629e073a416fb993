"""The state of a quest in play, and how events change it."""

from dataclasses import dataclass, field

from scenarios.contract import Placing
from scenarios.dozor.events import (
    CodeJudged,
    HintOpened,
    Phase,
    PhaseEntered,
    QuestPublished,
    TeamPaused,
    TeamRenamed,
    TeamResumed,
)
from scenarios.dozor.quest import Point, Quest
from scenarios.events import Event


@dataclass(slots=True)
class Visit:
    """One team's time at one point."""

    point: Point
    reached: bool = False
    hints_open: int = 0
    found: dict[int, CodeJudged] = field(default_factory=dict)
    wrong: set[str] = field(default_factory=set)

    @property
    def ordinary_found(self) -> int:
        return sum(attempt.verdict == "ordinary" for attempt in self.found.values())


@dataclass(slots=True)
class Run:
    """One team's way through the quest."""

    id: int
    name: str
    visits: list[Visit]
    step: int = 0
    phase: Phase = "waiting"
    phase_began: int = 0
    deadline: int | None = None
    paused_at: int | None = None
    score: int = 0
    last_gain_at: int | None = None
    attempts: list[CodeJudged] = field(default_factory=list)
    wrong_times: list[int] = field(default_factory=list)

    @property
    def visit(self) -> Visit:
        return self.visits[self.step]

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


@dataclass(slots=True)
class Play:
    quest: Quest = field(default_factory=Quest)
    runs: dict[int, Run] = field(default_factory=dict)


def evolve(play: Play, event: Event) -> None:
    match event:
        case QuestPublished(quest=quest):
            play.quest = quest
            play.runs = {
                team.id: Run(team.id, team.name, [Visit(quest.point_by_id[point]) for point in team.route])
                for team in quest.teams
            }
        case TeamRenamed():
            play.runs[event.team].name = event.name
        case PhaseEntered():
            run = play.runs[event.team]
            run.step, run.phase, run.phase_began, run.deadline = event.step, event.phase, event.at, event.deadline
            run.visit.reached |= event.phase == "round"
        case HintOpened():
            play.runs[event.team].visit.hints_open = event.hints_open
        case CodeJudged():
            _record(play.runs[event.team], event)
        case TeamPaused():
            play.runs[event.team].paused_at = event.at
        case TeamResumed():
            play.runs[event.team].paused_at = None
            play.runs[event.team].shift(event.shift_ms)


def _record(run: Run, attempt: CodeJudged) -> None:
    run.attempts.append(attempt)
    run.score += attempt.points
    if attempt.points > 0:
        run.last_gain_at = attempt.at
    if attempt.verdict == "wrong":
        run.visit.wrong.add(attempt.folded)
        run.wrong_times.append(attempt.at)
    elif attempt.code is not None:
        run.visit.found.setdefault(attempt.code, attempt)


def standings(play: Play) -> list[Placing]:
    """By score, then by whose last gain came first. A full tie shares the place."""

    def rank(run: Run) -> tuple[int, bool, int]:
        return -run.score, run.last_gain_at is None, run.last_gain_at or 0

    places: dict[tuple[int, bool, int], int] = {}
    return [
        Placing(seat=run.id, place=places.setdefault(rank(run), position), score=run.score, team=run.name)
        for position, run in enumerate(sorted(play.runs.values(), key=rank), start=1)
    ]
