"""The state of a quest in play, and how events change it."""

from collections import deque
from dataclasses import dataclass, field

from scenarios.contract import Placing
from scenarios.dozor import events, ranking, timekeeping
from scenarios.dozor.applications import Applications
from scenarios.dozor.quest import Point, Quest, Team
from scenarios.dozor.run import Adjustment, Call, Run, Visit
from scenarios.dozor.suspects import Suspects
from scenarios.events import Event, Paused, Resumed, StatusChanged, TimeReturned

__all__ = ["Play", "Run", "evolve", "standings"]

RECENT_KEPT = 10


@dataclass(slots=True)
class Wait:
    """For phones that have not come back."""

    deadline: int
    away: list[int] = field(default_factory=list)  # accounts


@dataclass(slots=True)
class Play:
    quest: Quest = field(default_factory=Quest)
    runs: dict[int, Run] = field(default_factory=dict)
    started_at: int | None = None
    withdrawn: set[int] = field(default_factory=set)
    suspects: Suspects = field(default_factory=Suspects)
    # Each is a team, and an index into its attempts.
    recent_wrong: deque[tuple[int, int]] = field(default_factory=lambda: deque(maxlen=RECENT_KEPT))
    last_paused_at: int | None = None
    wait: Wait | None = None
    applications: Applications = field(default_factory=Applications)
    answers_open: bool = False
    answers_known: bool = False  # they have been open, so no phone is believed any more about when it had a code
    # The earliest of all the teams' clocks, once it has been asked for. A code moves none of them.
    known_deadline: tuple[int | None] | None = field(default=None, compare=False, repr=False)


def evolve(play: Play, event: Event) -> None:
    match event:
        case events.CodeJudged():
            _record(play, play.runs[event.team], event)
        case events.CodeRefused():
            _note(play, play.runs[event.team], event)
        case events.QuestPublished(quest=quest):
            _publish(play, quest)
        case events.RulesRevised(settings=settings):
            play.quest = play.quest.with_settings(settings)
        case events.PointRevised(point=point):
            _revise(play, point)
        case events.PointWithdrawn():
            _withdraw(play, event)
        case events.AttemptsRejudged():
            _rejudge(play, play.runs[event.team], event)
        case events.CodeTakenBack():
            _take_back(play, play.runs[event.team], event.attempt)
        case events.SuspectDismissed():
            play.suspects.open.pop((event.point, event.folded), None)  # its senders may have been erased
        case events.Applied() | events.ApplicationAccepted() | events.ApplicationClosed():
            _evolve_applications(play, event)
        case _:
            _evolve_answers(play, event)
            _evolve_clocks(play, event)


def _evolve_applications(
    play: Play, event: events.Applied | events.ApplicationAccepted | events.ApplicationClosed
) -> None:
    play.applications.evolve(event)
    if isinstance(event, events.ApplicationAccepted):
        others = next(iter(play.runs.values()), None)
        play.quest = play.quest.with_team(event.entrant)
        run = _add_run(play, event.entrant)
        for point in play.withdrawn:
            visit = run.visit_to(point)
            visit.skipped, visit.void = True, others is None or others.visit_to(point).void


def _evolve_answers(play: Play, event: Event) -> None:
    if isinstance(event, events.AnswersOpened):
        play.answers_open, play.answers_known = event.open, True
    elif isinstance(event, StatusChanged):
        play.answers_open = False  # a correction has reopened the quest


def _evolve_clocks(play: Play, event: Event) -> None:
    match event:
        case events.ResultsAwaited():
            play.wait = Wait(event.deadline)
        case events.PhonesMissed() if play.wait:
            play.wait.away = event.accounts
        case StatusChanged():
            play.wait = None
        case Paused():
            play.last_paused_at = event.at
        case Resumed() | TimeReturned() | events.QuestStopped():
            timekeeping.evolve_all(play.runs.values(), event, play.last_paused_at)
        case events.TeamEvent():
            timekeeping.evolve(play.runs[event.team], event)
            _evolve_run(play.runs[event.team], event)
            if isinstance(event, events.PhaseEntered):
                play.started_at = event.at if play.started_at is None else play.started_at
            if isinstance(event, events.PhaseEntered | events.TeamReinstated) and play.runs[event.team].on_route:
                play.wait = None  # a team plays on


def _publish(play: Play, quest: Quest) -> None:
    play.quest, play.withdrawn, play.runs = quest, set(), {}
    for team in quest.teams:
        _add_run(play, team)


def _add_run(play: Play, team: Team) -> Run:
    quest = play.quest
    visits = [Visit(quest.point_by_id[point]) for point in team.route]
    play.runs[team.id] = Run(team.id, team.name, visits, free=quest.settings.order == "free")
    return play.runs[team.id]


def _revise(play: Play, point: Point) -> None:
    play.quest = play.quest.with_point(point)
    for run in play.runs.values():
        (visit := run.visit_to(point.id)).revise(point)
        if run.free and visit.reached:
            visit.hints_open = len(point.timed_hints)


def _withdraw(play: Play, event: events.PointWithdrawn) -> None:
    play.withdrawn.add(event.point)
    play.suspects.close_point(event.point)
    for run in play.runs.values():
        visit = run.visit_to(event.point)
        visit.skipped, visit.void = True, not event.keep_scores
        run.add_up()


def _evolve_run(run: Run, event: events.TeamEvent) -> None:
    match event:
        case events.TeamRenamed():
            run.name = event.name
        case events.PhaseEntered():
            _enter_phase(run, event)
        case events.HintOpened():
            run.visit.hints_open = event.hints_open
        case events.TeamPaused():
            run.paused_at = event.at
        case events.TeamResumed():
            run.paused_at = None
            run.shift(event.shift_ms)
        case events.TimeAdded():
            run.deadline = event.deadline
        case events.PointSkipped():
            run.visit_to(event.point).skipped = True
        case _:
            _evolve_records(run, event)


def _evolve_records(run: Run, event: events.TeamEvent) -> None:
    match event:
        case events.ScoreAdjusted() | events.AdjustmentUndone():
            _adjust(run, event)
        case events.HintBought():
            run.visit_to(event.point).buy(event)
            run.add_up()
        case events.PlaceMissed():
            run.visit_to(event.point).misses.append(event)
        case events.GuessCounted():
            run.count_guess(event.at, waited=event.waited)
        case events.TeamDisqualified():
            run.disqualified = event
        case events.TeamReinstated():
            run.disqualified = None
        case events.HelpCalled():
            run.calls.append(Call(len(run.calls) + 1, event))
            run.waiting_calls.append(run.calls[-1])
        case events.HelpAnswered():
            for number in event.calls:
                run.calls[number - 1].answer = event
            run.waiting_calls = [call for call in run.waiting_calls if call.answer is None]


def _enter_phase(run: Run, event: events.PhaseEntered) -> None:
    run.step, run.phase, run.phase_began, run.deadline = event.step, event.phase, event.at, event.deadline
    run.stages.append(event)
    for visit in (each for each in run.visits if not each.skipped) if run.free else [run.visit]:
        if run.on_route and not visit.set_out:
            visit.set_out, visit.set_out_at = True, event.at
        if event.phase == "round" and not visit.reached:
            visit.reached, visit.reached_at = True, event.at
            visit.hints_open = len(visit.point.timed_hints) if run.free else 0
    if event.phase == "done":
        run.paused_at = None


def _adjust(run: Run, event: events.ScoreAdjusted | events.AdjustmentUndone) -> None:
    if isinstance(event, events.ScoreAdjusted):
        run.adjustments.append(Adjustment(len(run.adjustments) + 1, event))
        run.manual_score += event.points
        run.manual_s += event.seconds
    else:
        adjustment = run.adjustments[event.adjustment - 1]
        adjustment.undone = True
        run.manual_score -= adjustment.made.points
        run.manual_s -= adjustment.made.seconds
    run.add_up()


def _record(play: Play, run: Run, attempt: events.CodeJudged) -> None:
    visit, index = run.visit_to(attempt.point), len(run.attempts)
    run.attempts.append(attempt)
    visit.attempts.append(index)
    visit.tally(attempt)
    if attempt.waited:
        run.waited.append(index)
    run.score += attempt.points
    if attempt.points > 0:
        run.last_gain_at = max(attempt.at, run.last_gain_at or 0)
    if attempt.verdict == "wrong":
        play.suspects.add(attempt)
        play.recent_wrong.append((run.id, index))
        if not attempt.by_staff:
            run.count_guess(attempt.at, waited=attempt.waited)
    elif attempt.code is not None:
        play.suspects.remove(attempt)
    if run.uncounted:
        spellings = () if attempt.code is None else visit.point.codes[attempt.code].folded_forms
        for folded in (attempt.folded, *spellings):
            run.uncounted.pop(folded, None)


def _note(play: Play, run: Run, refused: events.CodeRefused) -> None:
    run.visit_to(refused.point).refused.append(refused)
    run.uncounted.pop(refused.folded, None)  # the newest goes last
    run.uncounted[refused.folded] = refused
    if refused.stray:
        play.suspects.add(refused)


def _rejudge(play: Play, run: Run, event: events.AttemptsRejudged) -> None:
    visit = run.visit_to(event.point)
    for index, ruling in event.rulings.items():
        if (attempt := run.attempts[index]).verdict == "wrong":
            play.suspects.remove(attempt)
        run.attempts[index] = attempt.model_copy(update=dict(ruling) | {"point": event.point})
    if moved := [index for index in run.anywhere.attempts if index in event.rulings]:
        run.anywhere.attempts = [index for index in run.anywhere.attempts if index not in event.rulings]
        run.anywhere.tally_again(run.attempts)
        visit.attempts = sorted([*visit.attempts, *moved])
    visit.tally_again(run.attempts)
    run.add_up()


def _take_back(play: Play, run: Run, index: int) -> None:
    """It leaves its visit, so that no later correction judges it again."""
    attempt = run.attempts[index]
    visit = run.visit_to(attempt.point)
    if attempt.code is None:
        play.suspects.remove(attempt)
    else:
        visit.taken_back |= visit.point.codes[attempt.code].folded_forms
    # Repeats of it that waited too would otherwise score at the next correction.
    for each in [each for each in visit.attempts if each == index or _repeats(run.attempts[each], attempt)]:
        visit.attempts.remove(each)
        run.attempts[each] = run.attempts[each].model_copy(update={"verdict": "taken_back", "code": None, "points": 0})
    visit.tally_again(run.attempts)
    run.add_up()


def _repeats(attempt: events.CodeJudged, first: events.CodeJudged) -> bool:
    return attempt.waited and attempt.code is not None and attempt.code == first.code


def standings(play: Play) -> list[Placing]:
    return [line.placing for line in ranking.lines(play.runs.values(), play.quest)]
