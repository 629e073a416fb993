from flask import Flask

from player.boom import api, pages

__all__ = ["api", "init_game"]


def init_game(app: Flask) -> None:
    app.register_blueprint(pages.blueprint)
