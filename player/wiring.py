"""Puts every page, route and socket handler into the application."""

from flask import Flask

from player import accounts, keeping, pages, profile, projector, shifts, sockets, standings, teams
from player.api import api
from player.api.shortcut import CommandShortcut
from player.kinds import GAMES
from runtime.web.turnstile import Turnstile

SIGNING_IN = {"accounts.sign_in", "accounts.register", "accounts.card", "api.create_token", "api.create_account"}


def init_player(app: Flask) -> None:
    for blueprint in (pages.blueprint, keeping.blueprint, accounts.blueprint, profile.blueprint, teams.blueprint, api):
        app.register_blueprint(blueprint)
    paths = {rule.rule for rule in app.url_map.iter_rules() if rule.endpoint in SIGNING_IN}
    app.wsgi_app = Turnstile(app.wsgi_app, paths)  # type: ignore[method-assign]
    app.wsgi_app = CommandShortcut(app)  # type: ignore[method-assign]
    sockets.init_sockets(app)
    shifts.init_pages(app)
    standings.init_pages(app)
    projector.init_pages(app)
    for game in GAMES:
        game.init_game(app)
