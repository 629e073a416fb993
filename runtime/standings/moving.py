"""Moves an announced game to another shift, with its places."""

from models import Game, Shift
from runtime.database.transactions import transaction
from runtime.engine import results
from runtime.engine.engine import Engine
from runtime.engine.replicas import find_row
from scenarios.refusals import Conflict, Text
from scenarios.state import LIVE


def move_game(engine: Engine, game_id: int, shift: Shift | None) -> None:
    """Whom each side played for is asked again, of that shift's teams."""
    with engine.reading(game_id) as replica, transaction():
        row = find_row(game_id, lock=True)
        if row.shift_id == (shift and shift.id):
            raise Conflict("same_shift", Text("The game is there already. Choose another shift."), field="shift_id")
        if shift and Shift.get_by_id(shift.id).erased_at is not None:
            raise Conflict("already_erased", Text("This shift’s personal data is erased."))
        if row.roster_only and row.status in LIVE:
            text = Text(
                "Only its shift’s roster may play this game. Open it to everyone, or finish it, and then move it."
            )
            raise Conflict("game_is_live", text)
        within_shift = {} if shift else {"counted": False, "roster_only": False}
        Game.update(shift=shift, **within_shift).where(Game.id == game_id).execute()
        results.settle_again(game_id, replica.kind.scenario.sides(replica.game))
