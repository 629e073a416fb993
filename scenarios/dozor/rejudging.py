"""Judging earlier attempts again after a point has changed. It moves no team back, and springs no trap on one."""

from collections.abc import Iterator, Mapping, Sequence

from scenarios.dozor import route
from scenarios.dozor.events import AttemptsRejudged, CodeJudged, HintOpened, PointRevised, Ruling
from scenarios.dozor.play import Play
from scenarios.dozor.quest import Point
from scenarios.dozor.run import Run, Visit
from scenarios.events import Event
from scenarios.state import Game

Heirs = Mapping[int, int]  # for each old code that lives on, the index that it has now


def revise(game: Game[Play], revisions: Sequence[tuple[PointRevised, Heirs]], now: int) -> list[Event]:
    """The revisions and their rulings, then the moves of the teams that now have all that they need."""
    events: list[Event] = []
    solved = []
    for revision, heirs in revisions:
        point = revision.point
        events.append(revision)
        for run in game.play.runs.values():
            visit = run.visit_to(point.id)
            rulings = dict(_rulings(run, visit, point, heirs))
            if changed := {index: new for index, new in rulings.items() if new != _ruling_on(run.attempts[index])}:
                events.append(AttemptsRejudged(team=run.id, point=point.id, rulings=changed))
            if run.is_at(point.id) and (earned := _hints_earned(visit, point)) < visit.hints_open:
                events.append(HintOpened(team=run.id, hints_open=earned))
            if route.is_solved(game, run, point, sum(ruling.verdict == "ordinary" for ruling in rulings.values())):
                solved.append(run)
    return [
        *events,
        *route.move_on(game, solved, now, {revision.point.id: revision.point for revision, _ in revisions}),
    ]


def _ruling_on(attempt: CodeJudged) -> Ruling:
    return Ruling(verdict=attempt.verdict, code=attempt.code, points=attempt.points)


def _rulings(run: Run, visit: Visit, point: Point, heirs: Heirs) -> Iterator[tuple[int, Ruling]]:
    """In the order of sending, so that the first attempt at a code is the one that scores."""
    found = set()
    for index in sorted(visit.attempts, key=lambda index: run.attempts[index].at):
        attempt = run.attempts[index]
        code = _code_meant(attempt, visit.point, point, heirs)
        if code in found:
            yield index, Ruling(verdict="already_found", code=code, points=0)
        elif code is not None:
            found.add(code)
            yield index, Ruling(verdict=point.codes[code].kind, code=code, points=point.codes[code].points)
        elif attempt.code is not None and attempt.points > 0:
            # The code is gone, but the team found it in good faith.
            yield index, Ruling(verdict="bonus", code=None, points=attempt.points)
        elif attempt.code is not None:
            yield index, Ruling(verdict="already_tried", code=None, points=0)


def _code_meant(attempt: CodeJudged, old: Point, new: Point, heirs: Heirs) -> int | None:
    code = new.find(attempt.typed, attempt.folded)
    if code is None and attempt.code is not None:
        code = heirs.get(attempt.code)
    was_trap = attempt.code is not None and old.codes[attempt.code].kind == "trap"
    return None if code is not None and new.codes[code].kind == "trap" and not was_trap else code


def _hints_earned(visit: Visit, point: Point) -> int:
    """Taking out a hint that was open must not open the next one early."""
    waited_s = max((hint.after_s for hint in visit.point.extra_hints[: visit.hints_open]), default=0)
    return sum(hint.after_s <= waited_s for hint in point.extra_hints)
