"""What a bot does in a duel."""

from scenarios.contract import Bot, Rng
from scenarios.duel.commands import HIGHEST, LOWEST, Guess
from scenarios.duel.play import Play
from scenarios.state import Game, Status


def choose_move(game: Game[Play], bot: Bot, rng: Rng) -> Guess | None:
    play = game.play
    has_to_guess = game.status is Status.ACTIVE and bot.account in play.players and bot.account not in play.guesses
    return guess(play.turn, rng) if has_to_guess else None


def guess(turn: int, rng: Rng) -> Guess:
    return Guess(turn=turn, value=rng.randint(LOWEST, HIGHEST))
