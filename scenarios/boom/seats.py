"""Who sits at the table."""

from scenarios.boom.play import Play
from scenarios.boom.quiz import Quiz
from scenarios.contract import reseat
from scenarios.events import Event, Seated, Unseated
from scenarios.lifecycle import game_over
from scenarios.refusals import Conflict, Text
from scenarios.state import Game, Status


def taken(game: Game[Play]) -> list[int]:
    """The seats, in the order of play."""
    return list(range(len(game.play.quiz.names))) or list(game.seating.accounts_at)


def keep_those_who_fit(game: Game[Play], quiz: Quiz) -> list[Event]:
    """A quiz that is announced again may have fewer seats than before."""
    staying = [] if quiz.names else list(game.seating.accounts_at.items())[: quiz.settings.seats]
    return reseat(game.seating, staying)


def join(game: Game[Play], account: int) -> list[Event]:
    if account in game.seating.seat_of:
        return []
    _require_waiting(game)
    if game.play.shared_device:
        raise Conflict("shared_device", Text("This game is played on one device, so nobody can join it."))
    if len(taken(game)) >= game.play.quiz.settings.seats:
        raise Conflict("game_full", Text("Every seat at this table is taken."))
    return [Seated(seat=account, accounts=[account])]


def leave(game: Game[Play], account: int) -> list[Event]:
    _require_waiting(game)
    return [Unseated(accounts=[account])] if account in game.seating.seat_of else []


def _require_waiting(game: Game[Play]) -> None:
    if game.status is Status.ACTIVE:
        raise Conflict("already_started", Text("The game has already started."))
    if game.status is not Status.WAITING_ACTIVE:
        raise game_over()
