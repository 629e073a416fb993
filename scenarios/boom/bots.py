"""What a bot does in a quiz: it takes a free seat, and answers in its turn."""

from scenarios.boom import seats
from scenarios.boom.commands import GiveAnswer, JoinTable
from scenarios.boom.play import Play
from scenarios.contract import Bot, Rng
from scenarios.state import Game, Status


def choose_move(game: Game[Play], bot: Bot, rng: Rng) -> JoinTable | GiveAnswer | None:
    play = game.play
    if game.status is Status.WAITING_ACTIVE:
        has_room = not play.shared_device and len(seats.taken(game)) < play.quiz.settings.seats
        return JoinTable() if has_room and bot.account not in (None, *game.seating.seat_of) else None
    # On a shared device the host answers for everyone.
    if play.phase != "asking" or bot.account != (None if play.shared_device else play.turn):
        return None
    knows = bot.does_well(rng)
    fitting = [index for index, answer in enumerate(play.shown(play.card).answers) if answer.correct == knows]
    return GiveAnswer(question=play.question_id, answer=rng.choice(fitting))
