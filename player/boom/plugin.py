"""What the players' side needs of the game."""

from flask import Flask

from player.boom import pages
from player.plugin import PlayerGame


def init_game(app: Flask) -> None:
    app.register_blueprint(pages.blueprint)


GAME = PlayerGame(kind="boom", init_game=init_game)
