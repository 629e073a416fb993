"""What the players' side needs of the game."""

from flask import Flask

from player.knockout.pages import blueprint
from player.plugin import PlayerGame, Projector


def init_game(app: Flask) -> None:
    app.register_blueprint(blueprint)


# A knockout in play has thousands of places, and its picture shows none.
PROJECTOR = Projector(script="js/knockout/projector.js", shows_clock=True, shows_running_places=False)
GAME = PlayerGame(kind="knockout", init_game=init_game, projector=PROJECTOR)
