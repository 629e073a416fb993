"""What the quest's own page says of a quest in play."""

from typing import Any

import models
from console.dozor.running.late import late_codes, newest_refusals
from runtime.services import services
from scenarios.dozor.publishing import edits
from scenarios.dozor.quest import Quest
from scenarios.state import Status

REFUSALS_SEARCHED = 200
LATE_SHOWN = 5


def in_play(row: models.Game, authored: Quest) -> dict[str, Any]:
    if row.status == Status.DEVELOP or row.suspended_at is not None:
        return {"edited": [], "withdrawn": set(), "late": []}
    with services().engine.reading(row.id) as replica:
        game = replica.game
        return {
            "edited": [new.id for _, new in edits(game.play, authored.points)],
            "withdrawn": set(game.play.withdrawn),
            "late": late_codes(game, newest_refusals(row.id, game, REFUSALS_SEARCHED))[:LATE_SHOWN],
        }
