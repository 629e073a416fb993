"""The server's part in a game's page that opens again with no signal. The phone's part is static/js/kept-page.js."""

import hashlib

from flask import Blueprint, Response, current_app, make_response, render_template, request, url_for

from models import Game
from runtime.web import assets
from runtime.web.identity import signed_in
from runtime.web.language import language
from scenarios.contract import Json
from scenarios.state import LIVE

blueprint = Blueprint("keeping", __name__)

ASKS_FOR_A_COPY = "X-Keep"  # its value says who will hold the copy: "worker" or "cache"
KEPT_S = 7 * 24 * 3600


def game_page(view: Json, row: Game) -> Response:
    """A copy holds nothing that its player has earned: that is in the phone's storage, which a page can clear."""
    holds_pass = (sign_in := signed_in()) and sign_in.only_game
    names = ("pass", "game") if holds_pass else ("game",)
    template = current_app.jinja_env.select_template([f"player/{view['kind']}/{name}.html" for name in names])
    if (holder := request.headers.get(ASKS_FOR_A_COPY)) is None:
        return make_response(render_template(template, view=view, row=row))
    bare: Json = view | {"me": None, "staff": None, "notices": []}
    response = make_response(render_template(template, view=bare, row=row))
    if holder == "cache" and view["me"] and view["status"] in LIVE:
        response.headers["Cache-Control"] = f"private, max-age={KEPT_S}"
        response.vary.add("Cookie")
    return response


@blueprint.app_template_global()
def keeping(*drawn: object) -> Json:
    """A page whose `edition` is no longer the server's reloads. `drawn` is what it shows and no view updates."""
    sign_in = signed_in()
    parts = (assets.version(), language(), sign_in and sign_in.account.login, *drawn)
    return {
        "edition": hashlib.sha256(repr(parts).encode()).hexdigest()[:10],
        "is_copy": ASKS_FOR_A_COPY in request.headers,
        "worker": url_for("keeping.worker"),
    }


@blueprint.get("/games/worker.js")
def worker() -> Response:
    """A worker serves only the pages beside it, and is updated only if its address stays the same."""
    return Response((assets.STATIC / "js/worker.js").read_bytes(), mimetype="text/javascript")


@blueprint.get("/games/<int:game_id>/card")
def scanned_card(game_id: int) -> Response:
    """Where a pass's QR code leads. The browser keeps it, so that scanning again with no signal opens the game."""
    response = make_response(render_template("player/scanned_card.html", game_id=game_id))
    response.headers["Cache-Control"] = f"public, max-age={KEPT_S}"
    return response
