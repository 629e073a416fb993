"""What is seen of a table. Everyone sees the same: a question once it is asked, its right answer once it is given."""

from scenarios import answer_order
from scenarios.boom import seats
from scenarios.boom.play import PastTurn, Play, Player
from scenarios.boom.quiz import Settings
from scenarios.boom.shapes import BoomPublic, BoomQuestion, BoomTerms, BoomTurn
from scenarios.contract import Lens
from scenarios.state import OVER, Game, Status


def public_view(game: Game[Play], lens: Lens) -> BoomPublic:
    play, settings = game.play, game.play.quiz.settings
    running = game.status is Status.ACTIVE
    players = play.players or [Player(seat, settings.clock_s * 1000) for seat in seats.taken(game)]
    return {
        "phase": "over" if game.status in OVER else play.phase,
        "penalties": play.penalties,
        "turn": name(play, play.turn, lens) if running else None,
        "deadline": lens.deadline(play.deadline) if running else None,
        "special": play.card.special if running else None,
        "right": play.right,
        "question": _question(play) if running and play.phase == "asking" else None,
        "last": _past_turn(play, play.last, lens) if play.last else None,
        "players": [
            {
                "name": name(play, p.seat, lens),
                "clock_ms": p.clock_ms,
                "right": p.right,
                "mistakes": p.mistakes,
                "out": p.out,
            }
            for p in players
        ],
        "winners": [name(play, seat, lens) for seat in play.winners],
        "ending": (play.ending or "stopped") if game.status is Status.FINISHED else None,
        "shared_device": play.shared_device,
        "set": play.quiz.set_title,
        "settings": _terms(settings),
    }


def name(play: Play, seat: int, lens: Lens) -> str:
    return play.quiz.names[seat] if play.shared_device else lens.login(seat)


def _terms(settings: Settings) -> BoomTerms:
    return {
        "seats": settings.seats,
        "clock_s": settings.clock_s,
        "prepare_s": settings.prepare_s,
        "target": settings.target,
        "penalty_s": settings.penalty_s,
        "million": settings.million,
        "eight": settings.eight,
    }


def _question(play: Play) -> BoomQuestion:
    question = play.shown(play.card)
    answers = [answer.text for answer in question.answers]
    view: BoomQuestion = {
        "id": play.question_id,
        "text": question.text,
        "answers": answers,
        "special": play.card.special,
    }
    if question.keep_order and (labels := answer_order.labels(answers)):
        view["labels"] = labels
    return view


def _past_turn(play: Play, turn: PastTurn, lens: Lens) -> BoomTurn:
    view: BoomTurn = {
        "id": turn.id,
        "name": name(play, turn.seat, lens),
        "verdict": turn.verdict,
        "penalty": turn.in_penalties,
    }
    if turn.chosen is None:
        return view
    question = play.shown(turn.card)
    right = next(answer.text for answer in question.answers if answer.correct)
    return {**view, "text": question.text, "chosen": question.answers[turn.chosen].text, "solution": right}
