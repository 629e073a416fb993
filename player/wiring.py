"""Puts every page, route and socket handler into the application."""

from flask import Flask

from player import accounts, keeping, pages, profile, projector, shifts, sockets, standings, teams
from player.api import api
from player.kinds import GAMES


def init_player(app: Flask) -> None:
    for blueprint in (pages.blueprint, keeping.blueprint, accounts.blueprint, profile.blueprint, teams.blueprint, api):
        app.register_blueprint(blueprint)
    sockets.init_sockets(app)
    shifts.init_pages(app)
    standings.init_pages(app)
    projector.init_pages(app)
    for game in GAMES:
        game.init_game(app)
