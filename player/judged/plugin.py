"""What the players' side needs of the game."""

from player.plugin import PlayerGame, Projector
from scenarios.refusals import Text

PROJECTOR = Projector(
    script="js/judged/projector.js", styles=["judged-projector"], screens={"routes": Text("Who goes where")}
)
GAME = PlayerGame(kind="judged", projector=PROJECTOR)
