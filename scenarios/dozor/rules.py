"""Judging codes and moving teams along their routes."""

from math import ceil

from scenarios.contract import Decision, reseat
from scenarios.dozor.commands import Arrive, EnterCode
from scenarios.dozor.events import CodeJudged, HintOpened, PhaseEntered, TeamPaused, TeamRenamed, TeamResumed, Verdict
from scenarios.dozor.matching import fold
from scenarios.dozor.play import Play, Run, Visit
from scenarios.dozor.quest import Team
from scenarios.events import Event, StatusChanged
from scenarios.lifecycle import game_over, require_active
from scenarios.refusals import Conflict, Forbidden, Invalid, Refusal, Text, TooMany
from scenarios.state import LIVE, Game, Status

GUESS_WINDOW_MS = 60_000
OUTCOMES: dict[Verdict, str] = {
    "ordinary": "accepted",
    "bonus": "accepted",
    "trap": "accepted",
    "wrong": "wrong",
    "already_found": "repeated",
    "already_tried": "repeated",
}


def start(game: Game[Play], now: int) -> list[Event]:
    if not game.seating.seat_of:
        raise Conflict("too_few_players", Text("No team has any players yet."))
    return [_set_out(run, 0, now) for run in game.play.runs.values()]


def enter_code(game: Game[Play], account: int, command: EnterCode, now: int) -> Decision:
    run = _run_in_play(game, account, command.point)
    if run.phase == "transit":
        raise Conflict("in_transit", Text("Codes count only once the round at the point begins."), logged=True)
    if not (folded := fold(command.code)):
        raise Invalid("empty_code", Text("The code “%(code)s” has no letters or digits.", code=command.code))
    _require_guesses_left(run, game.play.quest.settings.wrong_per_minute, now)

    visit = run.visit
    if command.point not in game.play.quest.points_by_folded_code.get(folded, {command.point}):
        raise _other_point()
    index = visit.point.find(command.code)
    verdict, points = _judge(visit, index, folded)
    events: list[Event] = [
        CodeJudged(
            team=run.id,
            point=command.point,
            account=account,
            at=now,
            typed=command.code,
            folded=folded,
            verdict=verdict,
            code=index,
            points=points,
        )
    ]
    solved = verdict == "ordinary" and visit.ordinary_found + 1 >= visit.point.needed_count
    if solved and game.play.quest.settings.advance == "when_solved":
        events += _leave_point(game, run, now)
    return Decision(events, OUTCOMES[verdict])


def _judge(visit: Visit, index: int | None, folded: str) -> tuple[Verdict, int]:
    if index is None:
        return ("already_tried", 0) if folded in visit.wrong else ("wrong", -visit.point.wrong_penalty)
    code = visit.point.codes[index]
    return ("already_found", 0) if index in visit.found else (code.kind, code.points)


def _require_guesses_left(run: Run, limit: int, now: int) -> None:
    """Right codes wait too: otherwise a refusal would be a free verdict."""
    if len(run.wrong_times) >= limit and (wait_ms := run.wrong_times[-limit] + GUESS_WINDOW_MS - now) > 0:
        seconds = ceil(wait_ms / 1000)
        text = Text("Too many wrong codes. Wait %(seconds)s s.", seconds=seconds)
        raise TooMany("too_many_guesses", text, retry_after_s=seconds)


def arrive(game: Game[Play], account: int, command: Arrive, now: int) -> list[Event]:
    run = _run_in_play(game, account, command.point)
    settings = game.play.quest.settings
    if not settings.early_arrival:
        raise Conflict("early_arrival_off", Text("In this quest the round begins only when the transit time is up."))
    if run.phase == "round":
        return []
    assert run.deadline is not None
    # On the clock, the round still ends as planned, so that rotating teams stay apart.
    return [_open_round(run, run.step, now, run.deadline if settings.advance == "on_clock" else now)]


def _run_in_play(game: Game[Play], account: int, point: int) -> Run:
    if (seat := game.seating.seat_of.get(account)) is None:
        raise Forbidden("not_playing", Text("You are not in a team of this quest."))
    require_active(game)
    run = game.play.runs[seat]
    if run.paused_at is not None:
        raise Conflict("paused", Text("Your team is paused."))
    if run.phase == "done":
        raise Conflict("route_done", Text("Your team has finished its route."), logged=True)
    if point != run.visit.point.id:
        raise _other_point()
    return run


def _other_point() -> Refusal:
    return Conflict("other_point", Text("That was for another point, so it was not counted."), logged=True)


def at_deadline(game: Game[Play], now: int) -> list[Event]:
    """Wakes one team; the engine asks again for the next."""
    run = next(run for run in game.play.runs.values() if run.wakes_at == now)
    if now != run.deadline:
        return [HintOpened(team=run.id, hints_open=run.visit.hints_open + 1)]
    return [_open_round(run, run.step, now, now)] if run.phase == "transit" else _leave_point(game, run, now)


def _set_out(run: Run, step: int, now: int) -> Event:
    if transit_s := run.visits[step].point.transit_s:
        return PhaseEntered(team=run.id, step=step, phase="transit", at=now, deadline=now + transit_s * 1000)
    return _open_round(run, step, now, now)


def _open_round(run: Run, step: int, now: int, timed_from: int) -> Event:
    deadline = timed_from + run.visits[step].point.round_s * 1000
    return PhaseEntered(team=run.id, step=step, phase="round", at=now, deadline=deadline)


def _leave_point(game: Game[Play], run: Run, now: int) -> list[Event]:
    if run.step + 1 < len(run.visits):
        return [_set_out(run, run.step + 1, now)]
    events: list[Event] = [PhaseEntered(team=run.id, step=run.step, phase="done", at=now, deadline=None)]
    # Nobody waits for a team that has no players.
    if all(seat == run.id or game.play.runs[seat].phase == "done" for seat in game.seating.accounts_at):
        events.append(StatusChanged(status=Status.FINISHED))
    return events


def pause_team(game: Game[Play], run: Run, now: int) -> list[Event]:
    require_active(game)
    return [TeamPaused(team=run.id, at=now)] if run.paused_at is None and run.phase != "done" else []


def resume_team(game: Game[Play], run: Run, now: int) -> list[Event]:
    require_active(game)
    return [] if run.paused_at is None else [TeamResumed(team=run.id, shift_ms=now - run.paused_at)]


def publish_teams(game: Game[Play], teams: list[Team]) -> list[Event]:
    if game.status not in LIVE:
        raise game_over()
    runs = game.play.runs
    known = [team for team in teams if team.id in runs]
    renamed = [TeamRenamed(team=team.id, name=team.name) for team in known if team.name != runs[team.id].name]
    return [*renamed, *reseat(game.seating, ((team.id, team.players) for team in known))]
