"""What a game may declare about its rehearsal. One whose scenario chooses moves need declare nothing."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

from console.preparing.rehearsal import default_play
from console.preparing.rehearsal.stage import Stage
from models import Game, RosterEntry


def _roster_size(game: Game) -> int:
    return RosterEntry.select().where(RosterEntry.shift == game.shift_id).count() if game.shift_id else 0


@dataclass(frozen=True, kw_only=True)
class Rehearsal:
    """The report's page also includes templates/console/KIND/rehearsal.html, if there is one."""

    # A module's function, since it runs in another process, with no database.
    play: Callable[[Stage], None] = default_play.play
    # What the organiser chooses: how many bots join or, in a game that knows who plays, how well they do.
    asks: Literal["bots", "skill"] = "bots"
    likely_bots: Callable[[Game], int] = _roster_size  # 0 if there is no telling
    # The game's content, with whatever it lacks that a rehearsal can make up.
    with_stand_ins: Callable[[Game, Any], Any] = lambda _game, content: content
