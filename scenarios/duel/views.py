"""What the public and a duellist see. A guess is shown to the opponent only once its turn is judged."""

from scenarios.contract import Lens
from scenarios.duel.play import Play, turns_won
from scenarios.duel.rules import TURNS, final_outcomes
from scenarios.duel.shapes import DuelMe, DuelPublic
from scenarios.state import Game, Status


def public_view(game: Game[Play], lens: Lens) -> DuelPublic:
    play = game.play
    return {
        "players": [{"name": lens.login(each), "turns_won": turns_won(play.history, each)} for each in play.players],
        "turn": play.turn,
        "turns": TURNS,
        "turn_s": play.turn_s,
    }


def player_view(game: Game[Play], account: int, lens: Lens) -> DuelMe:
    play, running = game.play, game.status is Status.ACTIVE
    opponent = play.opponent(account)
    left = play.ending.left if play.ending else None
    return {
        "turn": play.turn,
        "waiting_for": ("opponent" if account in play.guesses else "me") if running else None,
        "guess": play.guesses.get(account),
        "deadline": lens.deadline(play.deadline) if running else None,
        "opponent": lens.login(opponent),
        "result": final_outcomes(play)[account] if game.status is Status.FINISHED else None,
        "left": None if left is None else "me" if left == account else "opponent",
        "history": [
            {
                "turn": turn.turn,
                "number": turn.number,
                "mine": turn.guesses.get(account),
                "theirs": turn.guesses.get(opponent),
                "result": turn.outcomes[account],
            }
            for turn in play.history
        ],
    }
