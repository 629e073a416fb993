"""Tells each team what staff have done to it. The words follow from the events, so they say what did happen."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from scenarios.commands import Body
from scenarios.dozor import events
from scenarios.dozor.commands import AddTime, DisqualifyTeam, LetIn, ReinstateTeam
from scenarios.dozor.play import Play
from scenarios.dozor.quest import Point
from scenarios.dozor.run import Run, Visit
from scenarios.durations import signed_time, stopwatch_time
from scenarios.events import Event
from scenarios.notices import tell
from scenarios.wording import KeyedText, Phrase

MINUTES_ADDED = Phrase("dozor.told_minutes_added", "Your team was given %(minutes)s min more.")
SECONDS_ADDED = Phrase("dozor.told_seconds_added", "Your team was given %(seconds)s s more.")
MINUTES_TAKEN = Phrase("dozor.told_minutes_taken", "Your team’s time was cut by %(minutes)s min.")
SECONDS_TAKEN = Phrase("dozor.told_seconds_taken", "Your team’s time was cut by %(seconds)s s.")
PAUSED = Phrase("dozor.told_paused", "Your team was paused.")
RESUMED = Phrase("dozor.told_resumed", "Your team’s clock runs again.")
SKIPPED = Phrase("dozor.told_skipped", "“%(point)s” was taken off your route. What you scored there stays.")
VOIDED = Phrase("dozor.told_voided", "“%(point)s” was withdrawn. What was won and lost there no longer counts.")
ROUTE_SHORTENED = Phrase("dozor.told_route_shortened", "A point that you had not reached was taken off your route.")
HINT_CHANGED = Phrase("dozor.told_hint_changed", "Your hint was changed. Read it again.")
CODES_COUNTED = Phrase("dozor.told_codes_counted", "Counted for your team: %(codes)s (%(points)s).")
CODES_REJUDGED = Phrase("dozor.told_codes_rejudged", "Judged again: %(codes)s (%(points)s).")
TIMED_CODES_COUNTED = Phrase("dozor.told_timed_codes_counted", "Counted for your team: %(codes)s.")
TIMED_CODES_REJUDGED = Phrase("dozor.told_timed_codes_rejudged", "Judged again: %(codes)s.")
SCORE_CHANGED = Phrase("dozor.told_score_changed", "Your team’s score was changed: %(points)s.")
CHANGE_UNDONE = Phrase("dozor.told_change_undone", "An earlier change of your score (%(points)s) was taken back.")
TIME_CHANGED = Phrase("dozor.told_time_changed", "Your team’s time was changed: %(time)s.")
TIME_UNDONE = Phrase("dozor.told_time_undone", "An earlier change of your time (%(time)s) was taken back.")
PENALTY_CHANGED = Phrase("dozor.told_penalty_changed", "The quest’s penalty for running out of time is now %(time)s.")
LET_IN = Phrase("dozor.told_let_in", "Your team was let in. Look for the codes.")
DISQUALIFIED = Phrase("dozor.told_disqualified", "Your team was disqualified.")
REINSTATED = Phrase("dozor.told_reinstated", "Your team was reinstated.")
CODE_TAKEN_BACK = Phrase("dozor.told_code_taken_back", "“%(code)s”, typed with no signal, was taken back (%(points)s).")
TIMED_CODE_TAKEN_BACK = Phrase("dozor.told_timed_code_taken_back", "“%(code)s”, typed with no signal, was taken back.")

CODES_NAMED = 5
_WITH_REASONS = events.ScoreAdjusted | events.TeamDisqualified | events.CodeTakenBack


def notices(play: Play, order: Body, decided: Sequence[Event]) -> Iterator[Event]:
    """`play` is as it was before the order."""
    for event in decided:
        if isinstance(event, events.PointWithdrawn):
            yield from _of_withdrawal(play, event)
        elif isinstance(event, events.RulesRevised):
            old, new = play.quest.settings, event.settings
            if new.ranking == "time" and new.timeout_penalty_s != old.timeout_penalty_s:
                yield tell(PENALTY_CHANGED(time=stopwatch_time(new.timeout_penalty_s)), seats=play.runs)
        elif isinstance(event, events.PointRevised):
            if seats := [run.id for run in play.runs.values() if _hint_changes(run, event.point)]:
                yield tell(HINT_CHANGED(), seats=seats)
        elif isinstance(event, events.TeamEvent) and (words := _words(play, order, event)):
            reason = event.reason if isinstance(event, _WITH_REASONS) else None
            yield tell(words, seats=[event.team], reason=reason)
    yield from _of_codes(play, decided)


def _words(play: Play, order: Body, event: events.TeamEvent) -> KeyedText | None:
    run = play.runs[event.team]
    match event:
        case events.TimeAdded():
            return _time((event.deadline - (run.deadline or 0)) // 1000)
        case events.PhaseEntered() if isinstance(order, AddTime):  # its last round is open again
            return _time(order.seconds)
        case events.PhaseEntered() if isinstance(order, LetIn):
            return LET_IN()
        case events.TeamDisqualified():
            return DISQUALIFIED()
        case events.TeamReinstated():
            return REINSTATED()
        case _ if isinstance(order, DisqualifyTeam | ReinstateTeam):
            return None  # its pause goes without saying
        case events.TeamPaused():
            return PAUSED()
        case events.TeamResumed():
            return RESUMED()
        case events.CodeTakenBack() if _time_decides(play):
            return TIMED_CODE_TAKEN_BACK(code=run.attempts[event.attempt].typed.strip())
        case events.CodeTakenBack():
            attempt = run.attempts[event.attempt]
            return CODE_TAKEN_BACK(code=attempt.typed.strip(), points=_signed(-attempt.points))
        case events.PointSkipped():
            return _dropped(run.visit_to(event.point), void=False)
    return _of_adjustment(run, event)


def _of_adjustment(run: Run, event: events.TeamEvent) -> KeyedText | None:
    match event:
        case events.ScoreAdjusted(seconds=seconds, points=points):
            return TIME_CHANGED(time=signed_time(seconds)) if seconds else SCORE_CHANGED(points=_signed(points))
        case events.AdjustmentUndone():
            made = run.adjustments[event.adjustment - 1].made
            if made.seconds:
                return TIME_UNDONE(time=signed_time(made.seconds))
            return CHANGE_UNDONE(points=_signed(made.points))
    return None


def _time(seconds: int) -> KeyedText:
    minutes, rest = divmod(abs(seconds), 60)
    if rest:
        return (SECONDS_ADDED if seconds > 0 else SECONDS_TAKEN)(seconds=abs(seconds))
    return (MINUTES_ADDED if seconds > 0 else MINUTES_TAKEN)(minutes=minutes)


def _dropped(visit: Visit, *, void: bool) -> KeyedText:
    """A team that has not reached the point has not earned its title."""
    return (VOIDED if void else SKIPPED)(point=visit.point.title) if visit.reached else ROUTE_SHORTENED()


def _of_withdrawal(play: Play, event: events.PointWithdrawn) -> Iterator[Event]:
    groups = defaultdict(list)
    for run in play.runs.values():
        visit = run.visit_to(event.point)
        if visit.reached or not visit.skipped:
            groups[visit.reached].append(run)
    for runs in groups.values():
        words = _dropped(runs[0].visit_to(event.point), void=not event.keep_scores)
        yield tell(words, seats=[run.id for run in runs])


def _hint_changes(run: Run, new: Point) -> bool:
    def shown(visit: Visit) -> list[object]:
        in_round = [visit.point.point_hint, *(hint.words for hint in visit.open_hints)] if run.phase == "round" else []
        return [visit.point.transit_hint, *in_round]

    visit = run.visit_to(new.id)
    return run.is_at(new.id) and shown(visit) != shown(replace(visit, point=new, bought=visit.bought_at(new)))


def _of_codes(play: Play, decided: Sequence[Event]) -> Iterator[Event]:
    """One notice for a team, which names only codes that it has sent, and says what they do to its score."""
    changes: dict[int, list[tuple[str, int]]] = defaultdict(list)
    rejudged = set()
    for event in decided:
        if isinstance(event, events.CodeJudged) and event.code is not None and event.verdict != "already_found":
            changes[event.team].append((event.typed, event.points))
        elif isinstance(event, events.AttemptsRejudged) and not play.runs[event.team].visit_to(event.point).void:
            attempts = play.runs[event.team].attempts
            changes[event.team] += [
                (attempts[i].typed, new.points - attempts[i].points) for i, new in event.rulings.items()
            ]
            rejudged.add(event.team)
    for team, changed in changes.items():
        codes = list(dict.fromkeys(typed.strip() for typed, _ in changed))
        named = ", ".join(codes[:CODES_NAMED]) + ("…" if len(codes) > CODES_NAMED else "")
        if _time_decides(play):
            words = (TIMED_CODES_REJUDGED if team in rejudged else TIMED_CODES_COUNTED)(codes=named)
        else:
            phrase = CODES_REJUDGED if team in rejudged else CODES_COUNTED
            words = phrase(codes=named, points=_signed(sum(points for _, points in changed)))
        yield tell(words, seats=[team])


def _time_decides(play: Play) -> bool:
    """Then a notice names no points: beside a team's clock, “+10” reads as minutes."""
    return play.quest.settings.ranking == "time"


def _signed(points: int) -> str:
    return f"{points:+}".replace("-", "−") if points else "0"
