"""Freezing the standings, and revealing them from the last place to the first."""

from typing import Any

from scenarios.commands import FreezeStandings, RevealStandings
from scenarios.contract import Scenario
from scenarios.events import Event, Frozen, Reset, Revealed, StatusChanged
from scenarios.refusals import Conflict, Text
from scenarios.state import Freeze, Game, Status


def decide(
    scenario: Scenario[Any, Any], game: Game[Any], body: FreezeStandings | RevealStandings, now: int
) -> list[Event]:
    if isinstance(body, FreezeStandings):
        return _freeze(scenario, game, now)
    return _reveal(scenario, game, body.from_place)


def _freeze(scenario: Scenario[Any, Any], game: Game[Any], now: int) -> list[Event]:
    if game.freeze:
        return []
    if game.status is Status.FINISHED:
        return [Frozen(at=now, placings=[])]
    if game.status is not Status.ACTIVE:
        raise Conflict("no_standings", Text("Only a running or finished game has standings to freeze."))
    return [Frozen(at=now, placings=list(scenario.results(game)))]


def _reveal(scenario: Scenario[Any, Any], game: Game[Any], from_place: int | None) -> list[Event]:
    """It names a place rather than "the next", so that a double tap cannot give the winner away."""
    if game.freeze is None:
        return []
    if from_place is None:
        return [Revealed(from_place=None)]
    if game.status is not Status.FINISHED:
        raise Conflict("not_finished", Text("Places are revealed one by one only after the game has finished."))
    if from_place >= (game.freeze.revealed_from or from_place + 1):
        return []
    some_stay_hidden = any(placing.place < from_place for placing in scenario.results(game))
    return [Revealed(from_place=from_place if some_stay_hidden else None)]


def evolve(game: Game[Any], event: Event) -> None:
    match event:
        case Frozen():
            game.freeze = Freeze(event.at, event.placings)
        case Reset() | Revealed(from_place=None):
            game.freeze = None
        case Revealed() if game.freeze:
            game.freeze.revealed_from = event.from_place
        case StatusChanged() if game.freeze:
            game.freeze.revealed_from = None  # a correction has reopened the game, and its places may change
