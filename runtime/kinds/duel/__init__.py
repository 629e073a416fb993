from typing import TYPE_CHECKING

from models import Game
from runtime.kind import GameFile, Kind
from runtime.kinds.duel.queue import DuelQueue
from scenarios.duel import Duel
from scenarios.duel.events import Pairing
from scenarios.duel.play import Play
from scenarios.refusals import Text

if TYPE_CHECKING:
    from runtime.services import Services


class DuelKind(Kind[Play, Pairing, GameFile]):
    """It has no game file: duels come from the queue."""

    name = "duel"
    label = Text("Guess the number")
    scenario = Duel()

    def attach(self, smena: "Services") -> None:
        DuelQueue(smena).attach()

    def content(self, row: Game) -> Pairing:
        return Pairing.model_validate(row.settings)
