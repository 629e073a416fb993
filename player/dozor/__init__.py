"""The camp protocol: a thin adapter that serves existing Dozor front ends from the engine."""

from flask import Flask

from player.dozor import camp_routes
from player.dozor.camp_sockets import CampSockets


def init_game(app: Flask) -> None:
    app.register_blueprint(camp_routes.blueprint)
    CampSockets(app)
