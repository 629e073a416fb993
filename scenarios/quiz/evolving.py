"""How events change a quiz. An answer touches only its own side; a close, a reveal or a ruling walks over them all."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from scenarios.events import Event, Frozen, StatusChanged, TimeReturned
from scenarios.quiz import scores
from scenarios.quiz.asked import Asked
from scenarios.quiz.content import USUAL_POINTS, Content, Team
from scenarios.quiz.events import (
    Answered,
    AnswerShown,
    AutoplaySet,
    ClockStarted,
    GuestRenamed,
    Joined,
    KeyCorrected,
    Left,
    PaperMarked,
    QuestionClosed,
    QuestionShown,
    QuestionWithdrawn,
    QuizPublished,
    RoundIntroduced,
    Ruled,
    TableShown,
    TeamsUpdated,
    Turned,
)
from scenarios.quiz.play import Play, Sides, name_key
from scenarios.quiz.shapes import Phase, QuestionState
from scenarios.state import OVER, Status


def evolve(play: Play, event: Event) -> None:
    match event:
        case Answered():
            _take(play, event)
        case Turned():
            _turn(play, event)
        case AutoplaySet():
            play.autoplay, play.deadline = event.on, event.deadline
        case Ruled() | KeyCorrected() | PaperMarked() | QuestionWithdrawn():
            _correct(play, event)
        case Joined() | GuestRenamed():
            _name(play.sides, event.seat, event.name)
        case Left():
            _name(play.sides, event.seat, None)
            del play.sides.singles[event.seat]
            play.sides.barred |= {event.seat} if event.barred else set()
            _forget(play, [event.seat])
        case QuizPublished():
            _publish(play, event.content)
        case TeamsUpdated():
            _set_teams(play, event.teams)
        case Frozen():
            play.frozen = play.tally
        case TimeReturned():
            # The clocks have been moved by `shift_ms`, which is more than was lost.
            play.least_spent_ms = play.spent_ms(event.at + event.shift_ms - event.lost_ms)
        case StatusChanged() if event.status in OVER:
            _end(play, event.status)


def _take(play: Play, answer: Answered) -> None:
    play.numbered(answer.question).take(answer)
    if play.bot_turns and play.bot_turns[0].seat == answer.seat:
        del play.bot_turns[0]


def _turn(play: Play, event: Turned) -> None:
    match event:
        case RoundIntroduced():
            _show(play, "round")
            play.round = event.round
        case QuestionShown():
            _show_question(play, "reading", event.question, "reading")
        case ClockStarted():
            _show_question(play, "open", event.question, "open")
            play.opened_at, play.least_spent_ms, play.bot_turns = event.at, 0, list(event.bots)
        case QuestionClosed():
            asked = _show_question(play, "closed", event.question, "closed")
            asked.outcome, play.bot_turns = asked.worked_out(), []
        case AnswerShown():
            asked = _show_question(play, "answer", event.question, "revealed")
            play.table_due = True
            _count(play, asked, 1)
            _rank(play)
        case TableShown():
            _show(play, "table")
            play.table_due = False
    play.deadline = event.deadline


def _show(play: Play, phase: Phase) -> None:
    if play.phase == "table":
        play.earlier = play.tally
    play.phase, play.step, play.current = phase, play.step + 1, None


def _show_question(play: Play, phase: Phase, number: int, state: QuestionState) -> Asked:
    _show(play, phase)
    asked = play.current = play.numbered(number)
    asked.state, play.round, play.reached = state, asked.round, max(play.reached, number)
    return asked


def _end(play: Play, status: Status) -> None:
    """The finish reveals whatever was closed."""
    _show(play, "podium" if status is Status.FINISHED else "lobby")
    play.deadline = None
    if status is Status.FINISHED:
        with _reworking(play, [each for each in play.questions if each.state == "closed"]) as closed:
            for asked in closed:
                asked.state = "revealed"


def _correct(play: Play, event: Ruled | KeyCorrected | PaperMarked | QuestionWithdrawn) -> None:
    if isinstance(event, PaperMarked):
        with _reworking(play, map(play.numbered, {mark.question for mark in event.marks})):
            for mark in event.marks:
                play.numbered(mark.question).mark(mark)
        return
    with _reworking(play, [play.numbered(event.question)]) as (asked,):
        if isinstance(event, Ruled):
            asked.rule(event)
        elif isinstance(event, KeyCorrected):
            asked.correct_key(event)
        else:
            asked.withdrawn = event.withdrawn


@contextmanager
def _reworking(play: Play, questions: Iterable[Asked]) -> Iterator[list[Asked]]:
    """Takes these questions out of the scores while they are changed, and puts them back as they then are."""
    changed = list(questions)
    for asked in changed:
        _count(play, asked, -1)
    yield changed
    for asked in changed:
        if asked.state in ("closed", "revealed"):
            asked.outcome = asked.worked_out()
        _count(play, asked, 1)
    if any(asked.state == "revealed" for asked in changed):
        _rank(play)


def _count(play: Play, asked: Asked, sign: int) -> None:
    if asked.counts:
        of_round = play.round_scores.setdefault(asked.round, Counter())
        for seat, gain in asked.outcome.gains.items():
            of_round[seat] = of_round.get(seat, 0) + sign * gain


def _rank(play: Play) -> None:
    play.tally = scores.tally(play.round_scores, play.sides)


def _name(sides: Sides, seat: int, name: str | None) -> None:
    if old := sides.singles.get(seat):
        sides.guest_named.pop(name_key(old), None)
    sides.singles[seat] = name
    if name:
        sides.guest_named[name_key(name)] = seat


def _forget(play: Play, seats: list[int]) -> None:
    with _reworking(play, (each for each in play.questions if not each.answered.isdisjoint(seats))) as answered:
        for asked in answered:
            for seat in seats:
                asked.forget(seat)


def _set_teams(play: Play, teams: list[Team]) -> None:
    old, play.sides.teams = play.sides.teams, {team.seat: team for team in teams}
    _forget(play, [seat for seat in old if seat not in play.sides.teams])


def _publish(play: Play, content: Content) -> None:
    settings = content.settings
    shown = {asked.number: asked for asked in play.questions if asked.state != "waiting"}
    withdrawn = {asked.question.id for asked in play.questions if asked.withdrawn}
    placed = [(at, question) for at, each in enumerate(content.rounds, start=1) for question in each.questions]
    play.content = content
    play.questions = [
        shown.get(number)
        or Asked(
            question,
            number,
            round_number,
            time_s=question.time_s or settings.time_s,
            points=USUAL_POINTS[settings.scoring] if question.points is None else question.points,
            withdrawn=question.id in withdrawn,
        )
        for number, (round_number, question) in enumerate(placed, start=1)
    ]
    play.round = min(play.round, len(content.rounds))
    play.sides.bots = {-number: name for number, name in enumerate(settings.bots, start=1)}
    _set_teams(play, content.teams)
