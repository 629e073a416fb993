"""The order of the show: the host's one button, the commands that name a question, and running by itself."""

from collections.abc import Sequence
from typing import NamedTuple

from scenarios.contract import Rng
from scenarios.events import Event, StatusChanged
from scenarios.lifecycle import game_over, require_active
from scenarios.quiz.asked import Asked
from scenarios.quiz.commands import NextStep
from scenarios.quiz.events import (
    AnswerShown,
    AutoplaySet,
    BotTurn,
    ClockStarted,
    QuestionClosed,
    QuestionShown,
    RoundIntroduced,
    TableShown,
)
from scenarios.quiz.play import Play
from scenarios.quiz.shapes import Phase, StepName
from scenarios.refusals import Conflict, Refusal, Text
from scenarios.state import LIVE, Game, Status

STAYS_S: dict[Phase, int] = {"lobby": 5, "round": 4, "closed": 2, "table": 6}  # in a quiz that runs by itself
SLOWEST_BOT_MS = 8_000


class Step(NamedTuple):
    does: StepName
    asked: Asked | None = None  # for `round`, its first question


def next_step(game: Game[Play]) -> Step:
    play = game.play
    if running := play.running:
        return Step("start" if running.state == "reading" else "close", running)
    upcoming, unrevealed, settings = play.upcoming, play.unrevealed, play.settings
    round_is_over = upcoming is None or upcoming.round != play.round
    if unrevealed and (round_is_over or settings.reveal == "question"):
        return Step("reveal", unrevealed[0])
    if upcoming is None:
        return Step("podium")
    if play.table_due and not game.freeze and (round_is_over or settings.table_after == "question"):
        return Step("table")
    has_cards = len(play.content.rounds) > 1 or bool(play.content.rounds[0].title)
    return Step("round" if round_is_over and has_cards else "show", upcoming)


def take_next_step(game: Game[Play], now: int, rng: Rng) -> list[Event]:
    play = game.play
    match next_step(game):
        case "round", Asked() as asked:
            return [RoundIntroduced(round=asked.round, deadline=_moves_on_at(play, "round", now))]
        case "show", Asked() as asked:
            return [QuestionShown(question=asked.number, deadline=_moves_on_at(play, "reading", now))]
        case "start", Asked() as asked:
            return [_clock_started(play, asked, now, rng)]
        case "close", Asked() as asked:
            return [closed(play, asked, now)]
        case "reveal", Asked() as asked:
            return [_answer_shown(play, asked, now)]
        case "table", _:
            return [TableShown(deadline=_moves_on_at(play, "table", now))]
    return [StatusChanged(status=Status.FINISHED)]


def unjudged_at(play: Play, step: Step) -> int:
    """How many groups of typed answers this step would take as wrong, though nobody has judged them."""
    at_stake = [step.asked] if step.does == "reveal" and step.asked else play.questions if step.does == "podium" else []
    return sum(each.unjudged for each in at_stake if not each.withdrawn)


def press_next(game: Game[Play], command: NextStep, now: int, rng: Rng) -> list[Event]:
    """A second tap names a step that has passed, and so does a tap that the clock has overtaken."""
    if command.step != game.play.step:
        return []
    require_active(game)
    if command.if_judged and (count := unjudged_at(game.play, next_step(game))):
        text = Text(
            "Answers that nobody has judged: %(count)s. "
            "Judge them on the host’s page, or press again to count them as wrong.",
            count=count,
        )
        raise Conflict("unjudged_answers", text)
    return take_next_step(game, now, rng)


def ask(game: Game[Play], number: int, now: int, rng: Rng) -> list[Event]:
    require_active(game)
    play, asked = game.play, game.play.numbered(number)
    if asked.state == "open":
        return []
    if asked.state in ("closed", "revealed"):
        raise Conflict("already_asked", Text("Question %(number)s has already been asked.", number=number))
    if asked.state == "waiting":
        _require_none_running(play)
        if asked.withdrawn or (upcoming := play.upcoming) is None:
            raise Conflict("question_withdrawn", Text("Question %(number)s is withdrawn.", number=number))
        if upcoming is not asked:
            text = Text("Question %(number)s comes first. Ask it, or withdraw it.", number=upcoming.number)
            raise Conflict("out_of_order", text)
        return [QuestionShown(question=number, deadline=None), _clock_started(play, asked, now, rng)]
    return [_clock_started(play, asked, now, rng)]


def close(game: Game[Play], number: int, now: int) -> list[Event]:
    require_active(game)
    asked = shown_question(game.play, number)
    return [closed(game.play, asked, now)] if asked.is_running else []


def show_answer(game: Game[Play], number: int, now: int) -> list[Event]:
    require_active(game)
    play, asked = game.play, shown_question(game.play, number)
    if asked.state == "revealed":
        return []
    if asked.is_running:
        return [closed(play, asked, now), _answer_shown(play, asked, now)]
    _require_none_running(play)
    return [_answer_shown(play, asked, now)]


def show_table(game: Game[Play], now: int) -> list[Event]:
    require_active(game)
    _require_none_running(game.play)
    return [] if game.play.phase == "table" else [TableShown(deadline=_moves_on_at(game.play, "table", now))]


def set_autoplay(game: Game[Play], on: bool, now: int) -> list[Event]:
    if game.status not in LIVE:
        raise game_over()
    play = game.play
    if on == play.runs_itself:
        return []
    if play.phase == "open" or game.status is not Status.ACTIVE:
        return [AutoplaySet(on=on, deadline=play.deadline)]
    return [AutoplaySet(on=on, deadline=now + _stay_ms(play, play.phase) if on else None)]


def begin(game: Game[Play], now: int) -> Sequence[Event]:
    """A quiz that runs by itself waits in the lobby until somebody is there to play it."""
    play = game.play
    if not play.sides and not play.settings.guests:
        raise Conflict("too_few_players", Text("At least one player must join first."))
    deadline = _moves_on_at(play, "lobby", now) if play.sides.teams or play.sides.singles else None
    return [AutoplaySet(on=play.runs_itself, deadline=deadline)]


def wake(game: Game[Play], now: int) -> list[Event]:
    """For the first to join."""
    play = game.play
    is_waiting = game.status is Status.ACTIVE and play.runs_itself and play.deadline is None
    return [AutoplaySet(on=True, deadline=_moves_on_at(play, "lobby", now))] if is_waiting else []


def closed(play: Play, asked: Asked, now: int) -> Event:
    return QuestionClosed(question=asked.number, deadline=_moves_on_at(play, "closed", now))


def close_if_all_answered(play: Play, asked: Asked, newly: set[int], now: int) -> list[Event]:
    """Teams on paper keep the question open too, until staff have marked them: they need their time."""
    is_final = play.settings.scoring == "speed" and asked.state == "open"
    everyone = len(asked.answered) + len(newly - asked.answered) >= len(play.sides)
    return [closed(play, asked, now)] if is_final and everyone else []


def shown_question(play: Play, number: int) -> Asked:
    if (asked := play.numbered(number)).state == "waiting":
        raise not_asked(number)
    return asked


def not_asked(number: int) -> Refusal:
    return Conflict("not_asked", Text("Question %(number)s has not been asked yet.", number=number))


def _require_none_running(play: Play) -> None:
    if running := play.running:
        raise Conflict("question_open", Text("Close question %(number)s first.", number=running.number))


def _clock_started(play: Play, asked: Asked, now: int, rng: Rng) -> Event:
    slowest_ms = min(asked.time_s * 500, SLOWEST_BOT_MS)
    bots = sorted(BotTurn(rng.randint(slowest_ms // 3, slowest_ms), seat) for seat in play.sides.bots)
    return ClockStarted(question=asked.number, at=now, deadline=now + asked.time_s * 1000, bots=bots)


def _answer_shown(play: Play, asked: Asked, now: int) -> Event:
    return AnswerShown(question=asked.number, deadline=_moves_on_at(play, "answer", now))


def _moves_on_at(play: Play, phase: Phase, now: int) -> int | None:
    return now + _stay_ms(play, phase) if play.runs_itself else None


def _stay_ms(play: Play, phase: Phase) -> int:
    return 1000 * {**STAYS_S, "reading": play.settings.read_s, "answer": play.settings.answer_s}[phase]
