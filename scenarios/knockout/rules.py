"""Joining, drawing pairs, choosing, and judging a round. Only a change of phase walks over the field."""

from collections.abc import Sequence

from scenarios.contract import Rng
from scenarios.events import Event, Seated, StatusChanged
from scenarios.knockout import bots
from scenarios.knockout.commands import Choose
from scenarios.knockout.events import (
    Chose,
    ChosenAtRandom,
    GuessingBegan,
    JoiningOpened,
    PairsDrawn,
    RoundBegan,
    RoundJudged,
)
from scenarios.knockout.play import DIGITS, Play
from scenarios.lifecycle import game_over, require_active
from scenarios.notices import tell
from scenarios.refusals import Conflict, Forbidden, Invalid, Text
from scenarios.state import LIVE, Game, Status
from scenarios.wording import Phrase

LEFT_OUT = Phrase(
    "knockout.left_out",
    "Every round needs whole pairs, so only the first %(places)s of the %(joined)s who joined play. You can watch.",
)


def next_deadline(game: Game[Play]) -> int | None:
    play = game.play
    if play.phase == "waiting":
        # With no start time, joining is overdue from the moment that the game is announced.
        return 0 if game.starts_at is None else game.starts_at - play.show.join_s * 1000
    if play.phase == "joining" and not play.joining_until_start:
        return _draw_time(game)
    return play.deadline


def _draw_time(game: Game[Play]) -> int | None:
    return None if game.timed_start is None else game.timed_start - game.play.show.draw_s * 1000


def _joining_opened(game: Game[Play], now: int) -> Event:
    draw_time = _draw_time(game)
    return JoiningOpened(until_start=draw_time is not None and draw_time <= max(now, game.announced_at))


def at_deadline(game: Game[Play], now: int, rng: Rng) -> list[Event]:
    play = game.play
    match play.phase:
        case "waiting":
            return [_joining_opened(game, now)]
        case "joining" if len(entrants(game)) < 2:
            return [StatusChanged(status=Status.CANCELLED, reason="too_few_players")]
        case "joining":
            return _first_draw(game, rng)
        case "hiding":
            lapsed = _choose_for(play, [pair.hider for pair in play.pairs if pair.guesser is not None], rng)
            return [lapsed, GuessingBegan(deadline=now + play.show.turn_s * 1000)]
        case "guessing":
            return _judge(play, now, rng)
    return [_next_round(play, now)]


def entrants(game: Game[Play]) -> list[int]:
    """In the order that they joined."""
    return [*game.seating.seat_of, *range(-1, -1 - game.play.show.bots, -1)]


def open_joining(game: Game[Play], now: int) -> list[Event]:
    if game.status not in LIVE:
        raise game_over()
    return [_joining_opened(game, now)] if game.play.phase == "waiting" else []


def join(game: Game[Play], account: int) -> list[Event]:
    if game.status not in LIVE:
        raise game_over()
    if account in game.seating.seat_of:
        return []
    if game.play.phase == "waiting":
        raise Conflict("joining_not_open", Text("Joining has not opened yet."))
    if game.play.phase != "joining" or game.practice:
        raise Conflict("joining_closed", Text("Joining is closed."))
    return [Seated(seat=account, accounts=[account])]


def start(game: Game[Play], now: int, rng: Rng) -> list[Event]:
    if game.play.phase == "drawn":
        return [_next_round(game.play, now)]
    if len(entrants(game)) < 2:
        raise Conflict("too_few_players", Text("At least two players must join first."))
    return [*_first_draw(game, rng), _next_round(game.play, now)]


def choose(game: Game[Play], account: int, command: Choose) -> list[Event]:
    if command.value not in DIGITS:
        raise Invalid("bad_value", Text("Only 0 or 1 can be chosen."))
    require_active(game)
    play = game.play
    if (contestant := play.contestants.get(account)) is None or contestant.place is not None:
        raise Forbidden("not_playing", Text("You are not playing in this round."))
    pair = contestant.pair
    if command.round != play.round or play.phase == "break":
        raise Conflict("other_round", Text("That choice was for another round."))
    if account in pair.choices:
        raise Conflict("already_chosen", Text("Your choice is already made."))
    if pair.guesser is None or account != (pair.hider if play.phase == "hiding" else pair.guesser):
        raise Conflict("not_your_turn", Text("It is not your turn to choose."))
    return [Chose(account=account, value=command.value)]


def _first_draw(game: Game[Play], rng: Rng) -> list[Event]:
    players = entrants(game)
    places = _places(game.play, len(players))
    events = [_draw(players[:places], rng, byes=field_for(places) - places)]
    if left_out := [account for account in players[places:] if account in game.seating.seat_of]:
        events.append(tell(LEFT_OUT(places=places, joined=len(players)), accounts=left_out, signed=False))
    return events


def _places(play: Play, joined: int) -> int:
    return joined if play.show.field == "byes" or not joined else 1 << (joined.bit_length() - 1)


def consequences(game: Game[Play], status: Status) -> list[Text]:
    """They give no count of those who joined, which changes while the question is open."""
    play, joined = game.play, len(entrants(game))
    if status is Status.ACTIVE and not play.contestants and (places := _places(play, joined)) < joined:
        return [Text("Only the first %(places)s to join will play. The rest will be told, and watch.", places=places)]
    if status is Status.FINISHED and game.status is Status.ACTIVE:
        return [Text("The final has not been played, so there will be no champion.")]
    if status is Status.DEVELOP and game.status is not Status.WAITING_ACTIVE and joined:
        return [Text("Everyone who had joined will have to join again.")]
    return []


def field_for(players: int) -> int:
    """The smallest field that holds them all."""
    return 1 << (players - 1).bit_length()


def _draw(players: Sequence[int], rng: Rng, byes: int = 0) -> Event:
    """One shuffle settles the byes, the pairs and the roles."""
    order = list(players)
    rng.shuffle(order)
    pairs: list[tuple[int, int | None]] = list(zip(order[byes::2], order[byes + 1 :: 2], strict=True))
    return PairsDrawn(pairs=pairs + [(player, None) for player in order[:byes]])


def _next_round(play: Play, now: int) -> Event:
    return RoundBegan(round=play.round + 1, deadline=now + play.show.turn_s * 1000)


def _choose_for(play: Play, accounts: Sequence[int], rng: Rng) -> ChosenAtRandom:
    """For practice bots, and for players who have let their time pass."""
    silent = [account for account in accounts if account not in play.contestants[account].pair.choices]
    return ChosenAtRandom(choices=[(account, bots.digit(rng)) for account in silent])


def _judge(play: Play, now: int, rng: Rng) -> list[Event]:
    lapsed = _choose_for(play, [pair.guesser for pair in play.pairs if pair.guesser is not None], rng)
    late = dict(lapsed.choices)
    winners = [
        pair.guesser
        if pair.guesser is not None
        and pair.choices.get(pair.guesser, late.get(pair.guesser)) == pair.choices[pair.hider]
        else pair.hider
        for pair in play.pairs
    ]
    if len(winners) == 1:
        final = RoundJudged(winners=winners, deadline=None, champion=winners[0])
        return [lapsed, final, StatusChanged(status=Status.FINISHED)]
    judged = RoundJudged(winners=winners, deadline=now + play.show.break_s * 1000, champion=None)
    return [lapsed, judged, _draw(winners, rng)]
