"""What the public, a player and staff see of a knockout. A choice is shown to others only once its pair is judged."""

from itertools import islice

from scenarios.contract import Lens
from scenarios.knockout import rules
from scenarios.knockout.play import Pair, Play
from scenarios.knockout.shapes import KnockoutMe, KnockoutPair, KnockoutPublic, KnockoutSide, KnockoutStaff, PairRole
from scenarios.state import OVER, Game

PAIRS_SHOWN = 8
ENTRANTS_SHOWN = 200


def public_view(game: Game[Play], lens: Lens) -> KnockoutPublic:
    play, over = game.play, game.status in OVER
    deadline = rules.next_deadline(game) or game.timed_start
    pairs = play.next_pairs if play.phase == "drawn" else play.pairs
    joined = len(game.seating.seat_of) + play.show.bots
    return {
        "phase": "over" if over else play.phase,
        "round": play.round,
        "deadline": None if over else lens.deadline(deadline),
        "joined": joined,
        "players_left": play.left if play.contestants else joined,
        "winner": None if play.champion is None else _name(play, play.champion, lens),
        "prize": play.show.prize,
        "turn_s": play.show.turn_s,
        "break_s": play.show.break_s,
        # Only the last rounds are listed, so that the view stays small in a crowd.
        "pairs": [_public_pair(play, pair, lens) for pair in pairs] if len(pairs) <= PAIRS_SHOWN else [],
    }


def player_view(game: Game[Play], account: int, lens: Lens) -> KnockoutMe:
    play = game.play
    name = _name(play, account, lens)
    if (contestant := play.contestants.get(account)) is None:
        return {
            "name": name,
            "round": None,
            "pair": None,
            "role": None,
            "choice": None,
            "opponent": None,
            "result": None,
            "next_pair": None,
            "standing": "left_out" if play.contestants else "joined",
            "needs_joined": None if play.contestants else _needs_joined(play, account),
        }
    pair = contestant.pair
    opponent = pair.guesser if account == pair.hider else pair.hider
    return {
        "name": name,
        "standing": "champion" if account == play.champion else "playing" if contestant.place is None else "lost",
        "round": pair.round,
        "pair": pair.number,
        "role": _role(pair, account),
        "choice": pair.choices.get(account),
        "opponent": None if opponent is None else _side(play, pair, opponent, lens),
        "result": None if pair.winner is None else "won" if pair.winner == account else "lost",
        "next_pair": contestant.next_pair.number if contestant.next_pair and play.phase == "break" else None,
        "needs_joined": None,
    }


def _needs_joined(play: Play, account: int) -> int | None:
    """It does not change as others join, so a join sends nothing to those who wait."""
    number = play.joined_as[account]
    field = rules.field_for(number)
    return field if play.show.field == "power_of_two" and field > number else None


def staff_view(game: Game[Play], lens: Lens) -> KnockoutStaff:
    play = game.play
    still_in = (a for a, c in play.contestants.items() if c.place is None) if play.contestants else game.seating.seat_of
    return {"players": [_name(play, account, lens) for account in islice(still_in, ENTRANTS_SHOWN)]}


def _name(play: Play, account: int, lens: Lens) -> str:
    """A practice bot always chooses at random, and its name already says what it is."""
    lapsed = account > 0 and account in play.contestants and play.contestants[account].lapsed
    return lens.login(account) + ("_Bot" if lapsed else "")


def _role(pair: Pair, account: int) -> PairRole | None:
    return None if pair.guesser is None else "hider" if account == pair.hider else "guesser"


def _side(play: Play, pair: Pair, account: int, lens: Lens) -> KnockoutSide:
    choice = None if pair.winner is None else pair.choices.get(account)
    return {"name": _name(play, account, lens), "role": _role(pair, account), "choice": choice}


def _public_pair(play: Play, pair: Pair, lens: Lens) -> KnockoutPair:
    return {
        "pair": pair.number,
        "sides": [{**_side(play, pair, account, lens), "won": account == pair.winner} for account in pair.players],
    }
