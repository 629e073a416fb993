"""Gives every page the site's name and look, and serves its logo, its colours and the games' covers."""

import re
from contextlib import suppress

from flask import Blueprint, Flask, Response, abort, g, request, url_for
from flask_babel import gettext
from markupsafe import Markup
from werkzeug.local import LocalProxy

from models import Game
from runtime.database.transactions import DATABASE_ERRORS, LARGEST_ID
from runtime.media import TYPES
from runtime.site_profile import MEDIA_OWNER, SiteProfile, camp_name, site_profile
from runtime.web.assets import YEAR_S
from runtime.web.files import send_media
from runtime.web.palette import style_sheet
from runtime.web.parts import web_parts
from scenarios import markdown

blueprint = Blueprint("branding", __name__)


def shown_profile() -> SiteProfile:
    """Read once in a request. A page that reports a failure of the database does without."""
    if "site_profile" not in g:
        g.site_profile = SiteProfile()
        with suppress(*DATABASE_ERRORS):
            if not g.get("has_failed"):
                g.site_profile = site_profile()
    found: SiteProfile = g.site_profile
    return found


def site_name() -> str:
    return shown_profile().name or str(gettext("Smena"))


def logo_url() -> str:
    name = shown_profile().logo
    return url_for("branding.logo", name=name) if name else url_for("static", filename="icon.svg")


def cover_url(game: Game) -> str | None:
    return url_for("branding.cover", game_id=game.id, name=game.cover) if game.cover else None


def from_outside(path: str) -> str:
    """A whole address, such as a messenger needs, which reads a page's preview on its own server."""
    return (web_parts().settings.public_url or request.host_url.rstrip("/")) + path


@blueprint.get("/colours/<code>.css")
def colours(code: str) -> Response:
    if not re.fullmatch("[0-9a-f]{6}", code):
        abort(404)
    return Response(style_sheet(code), mimetype="text/css", headers={"Cache-Control": f"public, max-age={YEAR_S}"})


@blueprint.get("/media/site/<name>")
def logo(name: str) -> Response:
    return _picture(MEDIA_OWNER, name)


@blueprint.get("/media/covers/<int:game_id>/<name>")
def cover(game_id: int, name: str) -> Response:
    """The name cannot be guessed, and only those who may see the game are told it. Its hints lie in the same folder."""
    game = Game.get_or_none(Game.id == game_id) if game_id <= LARGEST_ID else None
    return _picture(game_id, name) if game and game.cover == name else abort(404)


def _picture(owner: int | str, name: str) -> Response:
    path = web_parts().media.find(owner, name) or abort(404)
    return send_media(path, TYPES[path.suffix[1:]])


def init_branding(app: Flask) -> None:
    app.register_blueprint(blueprint)
    app.jinja_env.globals.update(
        site=LocalProxy(shown_profile),
        site_name=site_name,
        camp_name=camp_name,
        logo_url=logo_url,
        cover_url=cover_url,
        from_outside=from_outside,
    )
    app.add_template_filter(lambda text, **options: Markup(markdown.render(text, **options)), "markdown")
