"""Statuses, pause, messages, freezing and lost time: the rules that all games share, wrapped round a scenario's own."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import replace
from typing import Any

from scenarios import freezing, instants, notices
from scenarios.commands import (
    Body,
    FreezeStandings,
    Move,
    Pause,
    Resume,
    ReturnTime,
    RevealStandings,
    SendMessage,
    SetStatus,
)
from scenarios.contract import Audiences, Bot, Command, Decision, Draft, Rng, Scenario
from scenarios.events import (
    Announced,
    ClockSetBack,
    Event,
    Frozen,
    MessageSent,
    NothingChanged,
    Notified,
    Paused,
    Reset,
    Resumed,
    Revealed,
    Seated,
    StartMissed,
    StatusChanged,
    TimeReturned,
    Unseated,
)
from scenarios.plans import require_agreed_status
from scenarios.refusals import Conflict, Forbidden, Invalid, Refusal, Text
from scenarios.state import LIVE, Game, Message, Outage, Status
from scenarios.wording import Phrase

AnyGame = Game[Any]
AnyScenario = Scenario[Any, Any]

OUTAGE_MS = 5_000
BRIEF_OUTAGE_MS = 1_000
RECONNECT_MS = 10_000

ENTRANTS_CLEARED = Phrase("game.entrants_cleared", "The game was reset, and everyone who had joined must join again.")


def decide(scenario: AnyScenario, game: AnyGame, command: Command, now: int, rng: Rng) -> Decision:
    decision = _decide(scenario, game, command, now, rng)
    return Decision(notices.stamped(decision.events, now, notices.signature(game, command.actor)), decision.outcome)


def _decide(scenario: AnyScenario, game: AnyGame, command: Command, now: int, rng: Rng) -> Decision:
    body = command.body
    if not {command.actor.role, game.role_of(command.actor)} & body.access.value:
        raise Forbidden("forbidden", Text("Your role does not allow this."))
    match body:
        case SetStatus():
            events = _change_status(scenario, game, body, command.draft, now, rng)
            require_agreed_status(scenario, game, body, command.login)
            return Decision(events)
        case ReturnTime():
            return Decision(_return_time(scenario, game, body.since, now))
        case _ if game.status is Status.DEVELOP and not body.works_in_draft:
            raise _not_announced()
        case SendMessage():
            seat = None if body.team is None else scenario.team_seat(game, body.team)
            by = notices.signature(game, command.actor)
            return Decision([MessageSent(at=now, text=body.text, team=body.team, seat=seat, by=by)])
        case FreezeStandings() | RevealStandings():
            return Decision(freezing.decide(scenario, game, body, now))
        case Pause(team=None) | Resume(team=None) if game.status not in LIVE:
            raise game_over()
        case Pause(team=None):
            return Decision([Paused(at=now)] if game.paused_at is None else [])
        case Resume(team=None):
            return Decision(_resume(game, now))
        case Pause(team=str(team)) | Resume(team=str(team)) if not scenario.pauses_teams:
            scenario.team_seat(game, team)
            raise Invalid("no_team_clocks", Text("Teams have no clocks of their own here. Pause the whole game."))
    if isinstance(body, Move):
        _require_timely(game, body)
    clock = game.clock(now)
    return scenario.decide(game, command if clock == now else replace(command, paused_ms=now - clock), clock, rng)


def require_same_run(game: AnyGame, run: int | None) -> None:
    if run not in (None, game.run):
        text = Text("That was meant for the game as it was before the reset, so it was not counted.")
        raise Conflict("other_run", text)


def _require_timely(game: AnyGame, move: Move) -> None:
    require_same_run(game, move.run)
    if game.paused_at is not None:
        raise Conflict("paused", Text("The game is paused."))


def game_over() -> Refusal:
    return Conflict("game_over", Text("The game is over."))


def _not_announced() -> Refusal:
    return Conflict("not_announced", Text("The game has not been announced yet."))


def _not_started() -> Refusal:
    return Conflict("not_started", Text("The game has not started yet."))


def require_active(game: AnyGame) -> None:
    if game.status is Status.WAITING_ACTIVE:
        raise _not_started()
    if game.status is not Status.ACTIVE:
        raise game_over()


def _change_status(
    scenario: AnyScenario, game: AnyGame, body: SetStatus, draft: Draft[Any] | None, now: int, rng: Rng
) -> list[Event]:
    changed = StatusChanged(status=body.status)
    match game.status, body.status:
        case current, wanted if current is wanted:
            return []
        case Status.DEVELOP, Status.WAITING_ACTIVE:
            return _announce(scenario, game, draft, now)
        case Status.WAITING_ACTIVE, Status.ACTIVE:
            return [changed, *scenario.start(game, now, rng)]
        case Status.WAITING_ACTIVE, Status.DEVELOP | Status.CANCELLED:
            return [changed]
        case Status.ACTIVE, Status.FINISHED | Status.CANCELLED:
            return [*scenario.stop(game, game.clock(now)), changed]
        case Status.DEVELOP, _:
            raise _not_announced()
        case Status.WAITING_ACTIVE, _:
            raise _not_started()
        case _, Status.FINISHED | Status.CANCELLED:
            raise game_over()
        case _ if not body.reset:
            raise Conflict("reset_needed", Text("Going back discards the game's progress. Confirm it with a reset."))
    return _go_back(scenario, game, body, draft, now, rng)


def _go_back(
    scenario: AnyScenario, game: AnyGame, body: SetStatus, draft: Draft[Any] | None, now: int, rng: Rng
) -> list[Event]:
    changed = StatusChanged(status=body.status)
    if body.status is Status.DEVELOP:
        return [*_reset(scenario, game), changed]
    events = [*_reset(scenario, game), *_announce(scenario, game, draft, now)]
    if body.status is Status.WAITING_ACTIVE:
        return events
    # Starting is decided on the state after the reset, and deciding must not change the real one.
    afresh = deepcopy(game)
    for event in events:
        evolve(scenario, afresh, event)
    return [*events, changed, *scenario.start(afresh, now, rng)]


def _reset(scenario: AnyScenario, game: AnyGame) -> list[Event]:
    if scenario.reset_keeps_entrants:
        return [Reset()]
    entrants = list(game.seating.seat_of)
    return [Reset(), Unseated(accounts=entrants), notices.tell(ENTRANTS_CLEARED(), accounts=entrants)]


def _announce(scenario: AnyScenario, game: AnyGame, draft: Draft[Any] | None, now: int) -> list[Event]:
    assert draft is not None
    if problems := scenario.problems(draft.content):
        raise Conflict("not_ready", Text("The game is not ready."), problems=problems)
    heading = draft.heading.model_copy(update={"at": now})
    events = [heading, *scenario.publish(game, draft.content), StatusChanged(status=Status.WAITING_ACTIVE)]
    # Yesterday's start time must not turn "announce" into "start".
    if heading.auto_start and heading.starts_at is not None and heading.starts_at < now - OUTAGE_MS:
        events.append(StartMissed())
    return events


def _resume(game: AnyGame, now: int) -> list[Event]:
    if game.paused_at is None:
        return []
    return [Resumed(shift_ms=now - game.paused_at, starts_at=start_as_of(game, now))]


def start_as_of(game: AnyGame, now: int) -> int | None:
    """The start time, pushed on by a pause that began before it."""
    if game.status is not Status.WAITING_ACTIVE or game.starts_at is None or game.paused_at is None:
        return game.starts_at
    return game.starts_at + (now - game.paused_at if game.paused_at < game.starts_at else 0)


def _return_time(scenario: AnyScenario, game: AnyGame, since: int, now: int) -> list[Event]:
    is_racing = scenario.counts_seconds and game.status is Status.ACTIVE
    if game.paused_at is not None or now - since <= (BRIEF_OUTAGE_MS if is_racing else OUTAGE_MS):
        return []
    if game.status is Status.ACTIVE:
        return [TimeReturned(at=now, lost_ms=now - since, shift_ms=now - since + RECONNECT_MS)]
    return [StartMissed()] if game.timed_start is not None and game.timed_start <= now else []


def next_deadline(scenario: AnyScenario, game: AnyGame) -> int | None:
    if game.status not in LIVE or game.paused_at is not None:
        return None
    own, start = scenario.next_deadline(game), game.timed_start
    if own is None or start is None:
        return start if own is None else own
    return min(own, start)


def at_deadline(scenario: AnyScenario, game: AnyGame, now: int, rng: Rng) -> Sequence[Event]:
    if scenario.next_deadline(game) == now:
        return notices.stamped(scenario.at_deadline(game, now, rng), now)
    try:
        return [StatusChanged(status=Status.ACTIVE), *notices.stamped(scenario.start(game, now, rng), now)]
    except Refusal as refusal:
        return [StatusChanged(status=Status.CANCELLED, reason=refusal.code)]


def choose_move(scenario: AnyScenario, game: AnyGame, bot: Bot, now: int, rng: Rng) -> Body | None:
    return scenario.choose_move(game, bot, now, rng) if game.status in LIVE and game.paused_at is None else None


def evolve(scenario: AnyScenario, game: AnyGame, event: Event) -> None:
    if event.is_shared:
        _evolve_shared(scenario, game, event)
    scenario.evolve(game, event)


def _evolve_shared(scenario: AnyScenario, game: AnyGame, event: Event) -> None:
    notices.evolve(game, event)
    match event:
        case Announced():
            game.title, game.timezone, game.announced_at = event.title, event.timezone, event.at
            game.host, game.practice = event.host, event.practice
            game.starts_at, game.auto_start, game.start_missed = event.starts_at, event.auto_start, False
        case StatusChanged():
            game.status, game.reason, game.paused_at = event.status, event.reason, None
        case Reset():
            game.play, game.messages, game.outage = scenario.play_after_reset(game.play), [], None
            game.run += 1
        case Paused():
            game.paused_at = event.at
        case Resumed():
            game.paused_at, game.starts_at = None, event.starts_at
            scenario.shift(game.play, event.shift_ms)
        case TimeReturned():
            game.outage = Outage(ended_at=event.at, lost_ms=event.lost_ms)
            scenario.shift(game.play, event.shift_ms)
        case ClockSetBack():
            instants.set_back(game, event.by_ms)
        case StartMissed():
            game.start_missed = True
        case MessageSent():
            number = len(game.messages) + 1
            game.messages.append(Message(number, event.at, event.text, event.team, event.seat, event.by))
        case Seated():
            game.seating.add(event.seat, event.accounts)
        case Unseated():
            game.seating.remove(event.accounts)
    freezing.evolve(game, event)


def audiences(scenario: AnyScenario, game: AnyGame, event: Event) -> Audiences:
    if not event.is_shared:
        return scenario.audiences(game, event)
    match event:
        case NothingChanged():
            return Audiences()
        case Notified():
            return notices.audiences(game, event)
        case Seated():
            return Audiences(counters=True, seats={event.seat})
        case Unseated():
            return Audiences(counters=True)
        case Frozen() | Revealed(from_place=None):
            return Audiences.everyone()  # a seat's own view may hold its place
        case Revealed():
            return Audiences(public=True, staff=True)
        case MessageSent():
            return Audiences(staff=True, public=event.seat is None, seats=set() if event.seat is None else {event.seat})
        case Announced() | StatusChanged() | Reset() | Paused() | Resumed() | TimeReturned() | StartMissed():
            return Audiences.everyone()
        case ClockSetBack():
            return Audiences.everyone()
    return scenario.audiences(game, event)
