"""Finds out how a game is rehearsed."""

from typing import Any

from console.kinds import GAMES
from console.preparing.rehearsal.hook import Rehearsal
from console.preparing.rehearsal.stage import Cast, Report, perform
from models import Game
from runtime.kinds.registry import KINDS
from scenarios.contract import Draft


def rehearsals() -> dict[str, Rehearsal]:
    """By kind. Left out are those with no bots, and those that nobody writes, which have nothing to prepare."""
    return {
        game.kind: game.rehearsal or Rehearsal()
        for game in GAMES
        if KINDS[game.kind].file and (game.rehearsal or KINDS[game.kind].scenario.has_bots)
    }


def can_rehearse(game: Game) -> bool:
    return game.kind in rehearsals() and not game.practice


def rehearse(kind: str, draft: Draft[Any], cast: Cast) -> Report:
    """The draft must be fit to announce. The same cast gives the same game."""
    return perform(rehearsals()[kind].play, KINDS[kind].scenario, draft, cast)


# For callers outside Smena.
PLAYS = {kind: rehearsal.play for kind, rehearsal in rehearsals().items()}
ANYONE_MAY_JOIN = tuple(kind for kind, rehearsal in rehearsals().items() if rehearsal.asks == "bots")
