"""The camp protocol's HTTP routes."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from player.api.routing import json_body
from player.dozor.camp_shapes import current_quest, game_shape, run_of
from player.sockets import AboutGame
from runtime.engine.replicas import no_such_game
from runtime.services import services
from runtime.validation import parse
from runtime.web.identity import csrf, require_own_site, require_sign_in
from scenarios.commands import SetStatus
from scenarios.contract import Json
from scenarios.dozor.commands import EnterCode
from scenarios.state import Actor, Role

blueprint = Blueprint("camp", __name__)
# These clients know nothing of CSRF tokens, so the origin is checked instead.
csrf.exempt(blueprint)
blueprint.before_request(require_own_site)


def _quest(actor: Actor) -> int:
    game_id = parse(AboutGame, request.args.to_dict()).game if request.args.get("game") else current_quest(actor)
    if game_id is None or services().engine.kind_of(game_id).name != "dozor":
        raise no_such_game()
    return game_id


def _fields() -> Json:
    body = json_body() if request.get_data() and not request.form else request.form.to_dict()
    return request.args.to_dict() | (body if isinstance(body, dict) else {})


def _body(game_id: int, actor: Actor) -> Json:
    engine = services().engine
    with engine.watching(game_id, actor) as replica:
        return {"body": game_shape(replica, run_of(replica, actor), engine.lens(replica, engine.clock()))}


@blueprint.get("/dozor/connect")
def connect() -> ResponseReturnValue:
    actor = require_sign_in().actor
    return _body(_quest(actor), actor)


@blueprint.post("/dozor/code/save")
def save_code() -> ResponseReturnValue:
    actor, engine = require_sign_in().actor, services().engine
    game_id, fields = _quest(actor), _fields()
    if type(fields.get("code")) is int:
        fields["code"] = str(fields["code"])
    with engine.reading(game_id) as replica:
        run = run_of(replica, actor)
        command = parse(EnterCode, fields | {"type": "enter_code", "point": run.visit.point.id if run else 0})
        return engine.execute(game_id, actor, command).reply()


@blueprint.post("/dozor/admin/game/setStatus")
def set_status() -> ResponseReturnValue:
    actor = require_sign_in(Role.ORGANISER).actor
    game_id = _quest(actor)
    receipt = services().engine.execute(game_id, actor, parse(SetStatus, _fields() | {"type": "set_status"}))
    return receipt.reply() | _body(game_id, actor)


@blueprint.get("/test/socket")
def socket_log() -> ResponseReturnValue:
    require_sign_in()
    return render_template("player/dozor/socket_log.html")
