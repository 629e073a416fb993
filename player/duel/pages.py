"""The duel's lobby, its match log, its rules page and its practice games."""

from flask import Blueprint, flash, redirect, render_template, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext

from models import Game
from player.api.routing import Paging, parse_query
from runtime.accounts.history import describe, history_of
from runtime.kinds.duel import queue
from runtime.kinds.duel.queue import DuelQueue
from runtime.services import services
from runtime.web.identity import require_sign_in
from runtime.web.language import explain
from scenarios.duel.events import Pairing
from scenarios.refusals import Conflict

blueprint = Blueprint("duel_pages", __name__, url_prefix="/duel")

BOT = -1


@blueprint.get("")
def lobby() -> ResponseReturnValue:
    state = DuelQueue(services()).look(require_sign_in().account.id)
    if state.game:
        return redirect(url_for("pages.game", game_id=state.game))
    return render_template("player/duel/lobby.html", searching=state.searching)


@blueprint.post("")
def search() -> ResponseReturnValue:
    try:
        DuelQueue(services()).search(require_sign_in().account.id, from_page=True)
    except Conflict as refusal:
        flash(explain(refusal), "error")
    return redirect(url_for(".lobby"))


@blueprint.get("/log")
def log() -> ResponseReturnValue:
    paging = parse_query(Paging)
    rows, next_page = paging.take(history_of(require_sign_in().account).where(Game.kind == "duel"))
    return render_template("player/duel/log.html", duels=[describe(row) for row in rows], next_page=next_page)


@blueprint.get("/rules")
def rules() -> ResponseReturnValue:
    return render_template("player/duel/rules.html", turn_s=queue.turn_s())


@blueprint.post("/practice")
def practise() -> ResponseReturnValue:
    account = require_sign_in().account.id
    settings = Pairing(players=(account, BOT), turn_s=queue.turn_s()).model_dump()
    game_id = services().games.practise(
        "duel", gettext("Practice with a bot"), account, queue.STARTED, settings=settings
    )
    return redirect(url_for("pages.game", game_id=game_id))
