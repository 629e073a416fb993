"""What the players' side needs of the game."""

from flask import Flask

from player.boom import pages
from player.plugin import PlayerGame, Projector


def init_game(app: Flask) -> None:
    app.register_blueprint(pages.blueprint)


PROJECTOR = Projector(script="js/boom/projector.js", styles=["boom-projector"])
GAME = PlayerGame(kind="boom", init_game=init_game, projector=PROJECTOR)
