"""What ties the game to storage."""

from peewee import ModelSelect

from models import Account, DuelTicket, Game
from runtime.kind import GameFile, Kind
from runtime.kinds.duel.pool import POOL
from runtime.kinds.duel.queue import DuelQueue
from runtime.kinds.server_parts import ServerParts
from scenarios.duel.events import Pairing
from scenarios.duel.play import Play
from scenarios.duel.scenario import Duel
from scenarios.refusals import Text


class DuelKind(Kind[Play, Pairing, GameFile]):
    """It has no game file: duels come from the queue."""

    name = "duel"
    label = Text("Guess the number")
    scenario = Duel()
    pool = POOL

    def own_title(self, *, practice: bool) -> Text:
        return Text("Practice with a bot") if practice else Text("Duel")

    def attach(self, smena: ServerParts) -> None:
        DuelQueue(smena).attach()

    def content(self, row: Game) -> Pairing:
        return Pairing.model_validate(row.settings)

    def erase(self, people: "ModelSelect[Account]") -> None:
        DuelTicket.delete().where(DuelTicket.account.in_(people)).execute()
