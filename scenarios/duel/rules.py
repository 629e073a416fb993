"""Guessing, judging a turn, and ending a duel."""

from collections.abc import Mapping

from scenarios.contract import Rng
from scenarios.duel import bots
from scenarios.duel.commands import HIGHEST, LOWEST, Guess
from scenarios.duel.events import DuelEnded, Guessed, Outcome, TurnBegan, TurnJudged
from scenarios.duel.play import Play, turns_won
from scenarios.events import Event, StatusChanged
from scenarios.lifecycle import require_active
from scenarios.refusals import Conflict, Forbidden, Invalid, Text
from scenarios.state import Game, Status

TURNS = 5


def begin_turn(play: Play, now: int, rng: Rng) -> list[Event]:
    """A practice bot guesses at once, so that it never keeps its opponent waiting."""
    turn = play.turn + 1
    guessed = [Guessed(account=account, value=bots.guess(turn, rng).value) for account in play.players if account < 0]
    return [TurnBegan(turn=turn, deadline=now + play.turn_s * 1000), *guessed]


def guess(game: Game[Play], account: int, command: Guess, now: int, rng: Rng) -> list[Event]:
    play = _duel_of(game, account)
    if not LOWEST <= command.value <= HIGHEST:
        raise Invalid("bad_value", Text("Type a whole number from %(least)s to %(most)s.", least=LOWEST, most=HIGHEST))
    if command.turn != play.turn:
        raise Conflict("other_turn", Text("That guess was for another turn."))
    if account in play.guesses:
        raise Conflict("already_guessed", Text("You have already guessed in this turn."))
    events: list[Event] = [Guessed(account=account, value=command.value)]
    if play.opponent(account) in play.guesses:
        events += judge_turn(play, play.guesses | {account: command.value}, now, rng)
    return events


def judge_turn(play: Play, guesses: dict[int, int], now: int, rng: Rng) -> list[Event]:
    number = rng.randint(LOWEST, HIGHEST)
    outcomes = _compare(play, {account: -abs(value - number) for account, value in guesses.items()})
    judged = TurnJudged(turn=play.turn, number=number, guesses=guesses, outcomes=outcomes)
    if play.turn < TURNS:
        return [judged, *begin_turn(play, now, rng)]
    return [
        judged,
        DuelEnded(outcomes=by_turns_won(play, [*play.history, judged])),
        StatusChanged(status=Status.FINISHED),
    ]


def leave(game: Game[Play], account: int) -> list[Event]:
    play = _duel_of(game, account)
    return [
        DuelEnded(outcomes=_compare(play, {play.opponent(account): 0}), left=account),
        StatusChanged(status=Status.FINISHED),
    ]


def by_turns_won(play: Play, history: list[TurnJudged]) -> dict[int, Outcome]:
    return _compare(play, {account: turns_won(history, account) for account in play.players})


def final_outcomes(play: Play) -> dict[int, Outcome]:
    """A duel that an organiser ended has no ending of its own, and counts as it stood."""
    return play.ending.outcomes if play.ending else by_turns_won(play, play.history)


def _compare(play: Play, scores: Mapping[int, int]) -> dict[int, Outcome]:
    """The higher score wins. Whoever has none loses, whatever the other did."""
    best = [account for account, score in scores.items() if score == max(scores.values())]
    return {account: "lost" if account not in best else "draw" if best[1:] else "won" for account in play.players}


def _duel_of(game: Game[Play], account: int) -> Play:
    if account not in game.play.players:
        raise Forbidden("not_playing", Text("This is not your duel."))
    require_active(game)
    return game.play
