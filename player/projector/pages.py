"""The page for a projector. Its link stands for a sign-in."""

from flask import Blueprint, Flask, render_template, request
from flask.typing import ResponseReturnValue

from models import Game, Shift
from player.plugin import Projector
from player.projector.admission import linked, require_open_to_spectators
from player.projector.push import Projectors
from player.projector.scenes import game_scene, projector_of, shift_scene
from player.projector.shapes import GameScene, SameScene, ShiftScene
from runtime.engine.replicas import find_row
from runtime.services import services
from runtime.web.identity import current_actor

blueprint = Blueprint("projector", __name__, url_prefix="/projector")
for_spectators = Blueprint("spectators", __name__, url_prefix="/games/<int:game_id>/projector")

_OF_A_SHIFT = Projector(script="js/projector/shift.js")


@blueprint.get("/<key>")
def page(key: str) -> ResponseReturnValue:
    return _page(linked(key))


@blueprint.get("/<key>/scene")
def scene(key: str) -> ResponseReturnValue:
    return _scene(linked(key), request.args.get("seq", type=int))


@for_spectators.get("")
def spectators_page(game_id: int) -> ResponseReturnValue:
    return _page(_watched(game_id))


@for_spectators.get("/scene")
def spectators_scene(game_id: int) -> ResponseReturnValue:
    return _scene(_watched(game_id), request.args.get("seq", type=int))


def _watched(game_id: int) -> Game:
    with services().engine.reading(game_id) as replica:
        row = find_row(game_id)
        require_open_to_spectators(row, replica, current_actor())
    return row


def _scene(row: Game | Shift, known_seq: int | None = None) -> GameScene | SameScene | ShiftScene:
    return game_scene(row, known_seq, request.args.get("screen")) if isinstance(row, Game) else shift_scene(row)


def _page(row: Game | Shift) -> str:
    kind, projector = (row.kind, projector_of(row)) if isinstance(row, Game) else (None, _OF_A_SHIFT)
    return render_template("player/projector/page.html", scene=_scene(row), kind=kind, projector=projector)


def init_pages(app: Flask) -> None:
    app.register_blueprint(blueprint)
    app.register_blueprint(for_spectators)
    Projectors(app.extensions["smena"])
