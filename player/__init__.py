"""Player pages, the JSON API and the socket handlers."""

from flask import Flask

from player import accounts, boom, dozor, duel, knockout, pages, profile, projector, shifts, sockets, teams, tournament
from player.api import api

GAMES = [
    dozor,
    knockout,
    boom,
    duel,
    tournament,
]


def init_player(app: Flask) -> None:
    for blueprint in (pages.blueprint, accounts.blueprint, profile.blueprint, teams.blueprint, api):
        app.register_blueprint(blueprint)
    sockets.init_sockets(app)
    shifts.init_pages(app)
    projector.init_pages(app)
    for game in GAMES:
        game.init_game(app)
