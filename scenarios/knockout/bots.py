"""What a bot does in a knockout: it joins, and hides and guesses at random."""

from scenarios.contract import Bot, Rng
from scenarios.knockout.commands import Choose, JoinKnockout
from scenarios.knockout.play import DIGITS, Play
from scenarios.state import Game


def choose_move(game: Game[Play], bot: Bot, rng: Rng) -> JoinKnockout | Choose | None:
    play, account = game.play, bot.account
    if account is None:
        return None
    if play.phase == "joining":
        return None if game.practice or account in game.seating.seat_of else JoinKnockout()
    return Choose(round=play.round, value=digit(rng)) if _has_to_choose(play, account) else None


def digit(rng: Rng) -> int:
    return rng.choice(DIGITS)


def _has_to_choose(play: Play, account: int) -> bool:
    if play.phase not in ("hiding", "guessing") or (contestant := play.contestants.get(account)) is None:
        return False
    pair = contestant.pair
    whose_turn = pair.hider if play.phase == "hiding" else pair.guesser
    return account == whose_turn and account not in pair.choices and pair.guesser is not None
