"""What the players' side needs of the game."""

from flask import Flask

from player.knockout.pages import blueprint
from player.plugin import PlayerGame


def init_game(app: Flask) -> None:
    app.register_blueprint(blueprint)


GAME = PlayerGame(kind="knockout", init_game=init_game)
