"""Dealing, judging a turn, and what follows it."""

from collections.abc import Iterable

from scenarios.boom import seats
from scenarios.boom.commands import GiveAnswer
from scenarios.boom.events import (
    Card,
    Dealt,
    Ended,
    Ending,
    PenaltiesBegan,
    QuestionAsked,
    Special,
    TurnJudged,
    TurnOpened,
    Verdict,
)
from scenarios.boom.play import Play, Player
from scenarios.boom.quiz import FEWEST_QUESTIONS, MOST_MISTAKES, STAKE_MS, Question, Quiz
from scenarios.contract import Decision, Rng
from scenarios.events import Event, StatusChanged
from scenarios.lifecycle import require_active
from scenarios.refusals import Conflict, Forbidden, Invalid, Text
from scenarios.state import Actor, Game, Role, Status


def start(game: Game[Play], now: int, rng: Rng) -> list[Event]:
    if not (order := seats.taken(game)):
        raise Conflict("too_few_players", Text("Nobody has taken a seat yet."))
    quiz = game.play.quiz
    return [
        Dealt(seats=order, clock_ms=quiz.settings.clock_s * 1000, deck=_deal(quiz, rng)),
        TurnOpened(seat=order[0], card=0, deadline=now + quiz.settings.prepare_s * 1000),
    ]


def _deal(quiz: Quiz, rng: Rng) -> list[Card]:
    million, eight, *_ = _shuffled(FEWEST_QUESTIONS, rng)
    specials: dict[int, Special] = {}
    if quiz.settings.million:
        specials[million] = "million"
    if quiz.settings.eight != "off":
        specials[eight] = "eight"
    return [
        Card(question=index, answers=_answer_order(quiz.questions[index], rng), special=specials.get(place))
        for place, index in enumerate(_shuffled(len(quiz.questions), rng))
    ]


def _answer_order(question: Question, rng: Rng) -> list[int]:
    count = len(question.answers)
    return list(range(count)) if question.keep_order else _shuffled(count, rng)


def _shuffled(count: int, rng: Rng) -> list[int]:
    indexes = list(range(count))
    rng.shuffle(indexes)
    return indexes


def answer(game: Game[Play], actor: Actor, command: GiveAnswer, now: int) -> Decision:
    play = game.play
    if play.shared_device and game.role_of(actor) not in (Role.HOST, Role.ORGANISER):
        raise Forbidden("not_playing", Text("This game is played on its host’s device."))
    if not play.shared_device and actor.account not in game.seating.seat_of:
        raise Forbidden("not_playing", Text("You have no seat at this table."))
    require_active(game)
    if play.phase != "asking" or command.question != play.question_id:
        raise Conflict("other_question", Text("That question is closed, so the answer was not counted."))
    if not play.shared_device and actor.account != play.turn:
        raise Conflict("not_your_turn", Text("It is not your turn."))
    answers = play.shown(play.card).answers
    if not 0 <= command.answer < len(answers):
        raise Invalid("no_such_answer", Text("“answer” must be from 0 to %(last)s.", last=len(answers) - 1))
    verdict: Verdict = "right" if answers[command.answer].correct else "wrong"
    return Decision([_judge(play, verdict, command.answer, now)], verdict)


def _judge(play: Play, verdict: Verdict, chosen: int | None, now: int) -> TurnJudged:
    assert play.deadline is not None
    player = play.player
    mistakes = player.mistakes + (verdict == "wrong")
    if play.penalties:
        clock_ms, right, out = player.clock_ms, player.right, verdict != "right"
    else:
        clock_ms = max(0, play.deadline - now + (STAKE_MS if verdict == "right" else -STAKE_MS))
        right, out = player.right + (verdict == "right"), clock_ms == 0 or mistakes >= MOST_MISTAKES
    return TurnJudged(
        at=now, verdict=verdict, chosen=chosen, clock_ms=clock_ms, right=right, mistakes=mistakes, out=out
    )


def at_deadline(play: Play, now: int) -> list[Event]:
    if play.phase == "preparing":
        time_ms = play.quiz.settings.penalty_s * 1000 if play.penalties else play.player.clock_ms
        return [QuestionAsked(id=play.question_id + 1, deadline=now + time_ms)]
    if play.phase == "asking":
        return [_judge(play, "timeout", None, now)]
    return _go_on_with_penalties(play, play.still_in, now) if play.penalties else _after_turn(play, now)


def _after_turn(play: Play, now: int) -> list[Event]:
    assert play.last is not None
    settings = play.quiz.settings
    match play.card.special, play.last.verdict, settings.eight:
        case "million", "right", _:
            return finish("million", [play.player])
        case "eight", "right", "friendship":
            return finish("friendship", play.players)
        case "eight", "wrong", "loss":
            return finish("eight")
    if not play.still_in:
        return finish("all_out")
    if play.right < settings.target:
        return [_pass_turn(play, play.still_in, play.card_index + 1, now)]
    fewest = min(player.mistakes for player in play.still_in)
    best = [player for player in play.still_in if player.mistakes == fewest]
    if len(best) == 1:
        return finish("fewest_mistakes", best)
    return [PenaltiesBegan(seats=[player.seat for player in best]), *_go_on_with_penalties(play, best, now)]


def _go_on_with_penalties(play: Play, rivals: list[Player], now: int) -> list[Event]:
    if len(rivals) == 1:
        return finish("penalties", rivals)
    for index in range(play.card_index + 1, len(play.deck)):
        if play.deck[index].special is None:
            return [_pass_turn(play, rivals, index, now)]
    return finish("last_right", [max(rivals, key=lambda player: player.last_right)])


def _pass_turn(play: Play, among: list[Player], card: int, now: int) -> TurnOpened:
    after = play.players.index(play.player) + 1
    following = next(player for player in play.players[after:] + play.players[:after] if player in among)
    return TurnOpened(seat=following.seat, card=card, deadline=now + play.quiz.settings.prepare_s * 1000)


def finish(ending: Ending, winners: Iterable[Player] = ()) -> list[Event]:
    return [Ended(ending=ending, winners=[player.seat for player in winners]), StatusChanged(status=Status.FINISHED)]
