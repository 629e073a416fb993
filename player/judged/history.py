"""A cell's history, for staff."""

from flask.typing import ResponseReturnValue
from pydantic import BaseModel
from typing_extensions import TypedDict

from player.api.routing import parse_query, route
from runtime.engine.replicas import no_such_game
from runtime.services import services
from runtime.web.identity import require_sign_in
from scenarios.commands import Number
from scenarios.judged import views
from scenarios.judged.play import Play
from scenarios.judged.shapes import JudgedChange
from scenarios.refusals import Forbidden, Text
from scenarios.views import staff_role

CHANGES_SHOWN = 200


class WhichCell(BaseModel):
    side: Number
    station: Number


class CellHistory(TypedDict):
    changes: list[JudgedChange]


@route("GET", "/games/<int:game_id>/marks", query=WhichCell, reply=CellHistory)
def cell_history(game_id: int) -> ResponseReturnValue:
    """List the changes of one cell of a judged event, the latest first, each with its author. For staff."""
    actor, smena = require_sign_in().actor, services()
    with smena.engine.watching(game_id, actor) as replica:
        if staff_role(replica.game, actor) is None:
            raise Forbidden("forbidden", Text("Your role does not allow this."))
        if not isinstance(play := replica.game.play, Play):
            raise no_such_game()
        wanted = parse_query(WhichCell)
        changes = play.cell(wanted.side, wanted.station).changes[-CHANGES_SHOWN:]
        return {"changes": [views.shown_change(play, change, smena.logins) for change in reversed(changes)]}
