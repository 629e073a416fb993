"""What the players' side needs of the game."""

from flask import Flask

from player.duel.pages import blueprint
from player.plugin import PlayerGame, Projector
from runtime.kinds.duel import queue


def init_game(app: Flask) -> None:
    app.register_blueprint(blueprint)
    app.add_template_global(queue.is_open, "duels_are_open")


PROJECTOR = Projector(script="js/duel/projector.js", styles=["duel-projector"], shows_clock=True)
GAME = PlayerGame(kind="duel", init_game=init_game, projector=PROJECTOR)
