"""The home page, a game's page and its media."""

from contextlib import suppress

from flask import Blueprint, Response, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from models import Game
from player.keeping import game_page
from runtime import media
from runtime.accounts.sign_ins import registration_is_open
from runtime.engine.replicas import find_row
from runtime.games import by_staff, games_of, listed_for, live_first
from runtime.i18n import LANGUAGES
from runtime.kinds.registry import KINDS
from runtime.services import services
from runtime.shifts.roster import open_to
from runtime.web import language
from runtime.web.assets import YEAR_S
from runtime.web.branding import shown_profile
from runtime.web.files import send_media
from runtime.web.forms import local_target
from runtime.web.identity import admits_passes, current_actor, require_sign_in
from scenarios.refusals import Refusal
from scenarios.state import Role, Status

blueprint = Blueprint("pages", __name__)

GAMES_SHOWN = 30
RESULTS_SHOWN = 3


@blueprint.get("/")
@admits_passes
def home() -> ResponseReturnValue:
    actor = current_actor()
    if actor and actor.only_game:
        return redirect(url_for(".game", game_id=actor.only_game))
    mine = list(live_first(games_of(actor.account).where(open_to(actor))).limit(GAMES_SHOWN)) if actor else []
    watched = [game for game in mine if actor and _only_watches(actor.account, game)]
    mine.sort(key=watched.__contains__)
    kinds_on = [name for name, kind in KINDS.items() if shown_profile().is_on(kind)]
    offered = listed_for(actor).where(Game.kind.in_(kinds_on))
    listed = offered.where(by_staff())  # players' own games are further down, or found by their links
    past = listed.where(Game.status == Status.FINISHED).order_by(-Game.finished_at)
    if not shown_profile().is_camp:  # a camp's page is long, so it has every game's results at the top
        past = past.where(Game.kind.not_in([name for name in kinds_on if KINDS[name].has_own_list]))
    return render_template(
        "player/home.html",
        kinds_on=kinds_on,
        mine=mine,
        watched=watched,
        others=list(live_first(listed).where(Game.id.not_in([game.id for game in mine])).limit(GAMES_SHOWN)),
        finished=list(past.limit(RESULTS_SHOWN)),
        nothing_announced=not mine and not live_first(offered).exists(),
        registration_open=registration_is_open(),
    )


def _only_watches(account: int, row: Game) -> bool:
    with suppress(Refusal), services().engine.reading(row.id) as replica:
        seat = replica.game.seating.seat_of.get(account)
        return seat is not None and replica.kind.scenario.only_watches(replica.game, seat)
    return False


@blueprint.get("/games/<int:game_id>")
@admits_passes
def game(game_id: int) -> ResponseReturnValue:
    if (actor := current_actor()) and actor.only_game and find_row(game_id).status == Status.DEVELOP:
        return render_template("player/not_yet.html")
    view = services().engine.view(game_id, actor, language.language())
    return game_page(view, find_row(game_id))


@blueprint.get("/games/<int:game_id>/media/<name>")
@admits_passes
def game_media(game_id: int, name: str) -> ResponseReturnValue:
    actor = require_sign_in().actor
    with services().engine.watching(game_id, actor) as replica:
        game = replica.game
        is_author = actor.role is Role.ORGANISER and (
            game.status is Status.DEVELOP or actor.account not in game.seating.seat_of
        )
        earned = is_author or (game.status is not Status.DEVELOP and name in replica.kind.scenario.media(game, actor))
    return send_game_file(game_id, name, earned=earned)


def send_game_file(game_id: int, name: str, *, earned: bool) -> Response:
    """A file that is not yet earned looks the same as one that does not exist."""
    if not earned or (path := services().media.find(game_id, name)) is None:
        abort(404)
    response = send_media(path, media.TYPES[path.suffix[1:]])
    response.headers["Cache-Control"] = f"private, max-age={YEAR_S}"
    return response


@blueprint.get("/signal")
def signal() -> ResponseReturnValue:
    return render_template("player/signal.html")


@blueprint.get("/language/<code>")
def choose_language(code: str) -> ResponseReturnValue:
    if code not in LANGUAGES:
        abort(404)
    response = redirect(local_target(request.args.get("next")) or url_for(".home"))
    response.set_cookie(language.COOKIE, code, max_age=YEAR_S, samesite="Lax")
    return response
