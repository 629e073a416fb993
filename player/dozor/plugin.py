"""What the players' side needs of the game."""

from flask import Flask

from player.dozor import camp_routes
from player.dozor.camp_sockets import CampSockets
from player.plugin import PlayerGame


def init_game(app: Flask) -> None:
    app.register_blueprint(camp_routes.blueprint)
    CampSockets(app)


GAME = PlayerGame(kind="dozor", init_game=init_game)
