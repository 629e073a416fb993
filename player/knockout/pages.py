"""The knockout's rules page, its practice games and its videos."""

from flask import Blueprint, abort, jsonify, redirect, render_template, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext

from runtime.kinds.knockout.videos import TYPES, Videos
from runtime.services import services
from runtime.web.files import send_media
from runtime.web.identity import require_sign_in
from scenarios.knockout.events import Show
from scenarios.state import Status

blueprint = Blueprint("knockout_pages", __name__)

PRACTICE = Show(bots=7, draw_s=3, turn_s=8, break_s=4)
PRACTICE_STARTS_IN_MS = 6_000


@blueprint.app_template_global()
def knockout_videos() -> dict[int, str]:
    """By round. The address changes with the file, so that a phone may keep it."""
    return {
        number: url_for("knockout_pages.video", number=number, v=path.stat().st_mtime_ns)
        for number, path in Videos(services().settings).by_round().items()
    }


@blueprint.get("/knockout")
def rules() -> ResponseReturnValue:
    return render_template("player/knockout/rules.html")


@blueprint.post("/knockout/practice")
def practise() -> ResponseReturnValue:
    account, smena = require_sign_in().account.id, services()
    game_id = smena.games.practise(
        "knockout",
        gettext("Practice with bots"),
        account,
        [Status.WAITING_ACTIVE],
        starts_at=smena.clock() + PRACTICE_STARTS_IN_MS,
        settings=PRACTICE.model_dump() | {"practice_for": account},
    )
    return redirect(url_for("pages.game", game_id=game_id))


@blueprint.get("/video/")
def video_list() -> ResponseReturnValue:
    return jsonify(knockout_videos())


@blueprint.get("/video/<int:number>")
def video(number: int) -> ResponseReturnValue:
    path = Videos(services().settings).by_round().get(number) or abort(404)
    return send_media(path, TYPES[path.suffix.lower()])
