"""The page for a projector. It polls, so it needs no sign-in and no room, and outlasts a restart of the server."""

from flask import Blueprint, Flask, render_template, request
from flask.typing import ResponseReturnValue

from models import Game, Shift
from player.projector.scenes import game_scene, shift_scene
from runtime.standings import projector_links
from scenarios.contract import Json
from scenarios.refusals import NotFound, Text

blueprint = Blueprint("projector", __name__, url_prefix="/projector")


def _scene(key: str, known_seq: int | None = None) -> Json:
    match projector_links.find(key):
        case Game() as game:
            return game_scene(game, known_seq)
        case Shift() as shift:
            return shift_scene(shift)
    raise NotFound("bad_link", Text("This link no longer works. Ask the organiser for a new one."))


@blueprint.get("/<key>")
def page(key: str) -> ResponseReturnValue:
    return render_template("player/projector/page.html", scene=_scene(key))


@blueprint.get("/<key>/scene")
def scene(key: str) -> ResponseReturnValue:
    return _scene(key, request.args.get("seq", type=int))


def init_pages(app: Flask) -> None:
    app.register_blueprint(blueprint)
