"""The page for a projector. Its link stands for a sign-in."""

from flask import Blueprint, Flask, Response, abort, render_template, request
from flask.typing import ResponseReturnValue

from models import Game, Shift
from player.pages import send_game_file
from player.plugin import Projector
from player.projector.admission import linked, require_open_to_spectators
from player.projector.push import Projectors
from player.projector.scenes import game_scene, projector_of, shift_scene
from player.projector.shapes import GameScene, SameScene, ShiftScene
from player.shifts import programme
from player.shifts.shapes import ProgrammeScene
from runtime.engine.replicas import find_row
from runtime.services import services
from runtime.web.identity import admits_passes, current_actor
from scenarios.refusals import Text
from scenarios.state import Status

blueprint = Blueprint("projector", __name__, url_prefix="/projector")
for_spectators = Blueprint("spectators", __name__, url_prefix="/games/<int:game_id>/projector")

_SHIFT_SCREENS = {programme.SCREEN: Text("Programme")}
_OF_A_SHIFT = Projector(script="js/projector/shift.js", styles=["shift-projector"], screens=_SHIFT_SCREENS)
_OF_A_PROGRAMME = Projector(script="js/projector/programme.js", styles=["programme-projector"], screens=_SHIFT_SCREENS)


@blueprint.get("/<key>")
def page(key: str) -> ResponseReturnValue:
    return _page(linked(key))


@blueprint.get("/<key>/scene")
def scene(key: str) -> ResponseReturnValue:
    return _scene(linked(key), request.args.get("seq", type=int))


@blueprint.get("/<key>/media/<name>")
def media(key: str, name: str) -> ResponseReturnValue:
    return _media(linked(key), name)


@for_spectators.get("")
@admits_passes
def spectators_page(game_id: int) -> ResponseReturnValue:
    return _page(_watched(game_id))


@for_spectators.get("/scene")
@admits_passes
def spectators_scene(game_id: int) -> ResponseReturnValue:
    return _scene(_watched(game_id), request.args.get("seq", type=int))


@for_spectators.get("/media/<name>")
@admits_passes
def spectators_media(game_id: int, name: str) -> ResponseReturnValue:
    return _media(_watched(game_id), name)


def _watched(game_id: int) -> Game:
    with services().engine.reading(game_id) as replica:
        row = find_row(game_id)
        require_open_to_spectators(row, replica, current_actor())
    return row


def _scene(row: Game | Shift, known_seq: int | None = None) -> GameScene | SameScene | ShiftScene | ProgrammeScene:
    if isinstance(row, Game):
        return game_scene(row, known_seq, request.args.get("screen"))
    return programme.programme_scene(row) if _asks_for_programme() else shift_scene(row)


def _asks_for_programme() -> bool:
    return request.args.get("screen") == programme.SCREEN


def _media(row: Game | Shift, name: str) -> Response:
    if not isinstance(row, Game):
        abort(404)
    with services().engine.reading(row.id) as replica:
        is_shown = replica.game.status is not Status.DEVELOP and name in projector_of(row).media(replica.game)
    return send_game_file(row.id, name, earned=is_shown)


def _page(row: Game | Shift) -> str:
    of_shift = _OF_A_PROGRAMME if _asks_for_programme() else _OF_A_SHIFT
    kind, projector = (row.kind, projector_of(row)) if isinstance(row, Game) else (None, of_shift)
    return render_template("player/projector/page.html", scene=_scene(row), kind=kind, projector=projector)


def init_pages(app: Flask) -> None:
    app.register_blueprint(blueprint)
    app.register_blueprint(for_spectators)
    Projectors(app.extensions["smena"])
