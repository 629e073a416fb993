"""Builds the Flask application, with everything on it but the routes."""

from collections.abc import Sequence
from functools import lru_cache

from flask import Flask, Response, get_flashed_messages, request, request_finished
from flask.typing import ResponseReturnValue
from flask_babel import lazy_gettext
from flask_socketio import SocketIO

from models import Option
from runtime.database.opening import open_database
from runtime.database.room import disk_is_full
from runtime.database.transactions import release_connection
from runtime.kinds.registry import KINDS
from runtime.services import Services, services
from runtime.settings import Settings
from runtime.sockets.lines import PING_EVERY_S
from runtime.sockets.rooms import Packet, Rooms
from runtime.standings.counting import counting_of
from runtime.web import assets, handover, links, looks, questions
from runtime.web.branding import init_branding
from runtime.web.errors import Unavailable, init_errors
from runtime.web.headers import safety_headers
from runtime.web.identity import credentials, init_identity, signed_in
from runtime.web.language import init_language, language
from runtime.web.numbers import points
from runtime.web.proxy import init_proxy
from runtime.web.repeats import init_repeats
from runtime.web.templates import let_templates_give_way
from runtime.web.uploads import init_uploads
from runtime.web.url_rules import LazyRule
from runtime.zones import Clock
from scenarios.contract import Rng
from scenarios.refusals import Text
from scenarios.state import Status

SOCKET_MESSAGE_KB = 64
QR_CODES_KEPT = 32
STATUS_NAMES = {
    Status.DEVELOP: lazy_gettext("Draft"),
    Status.WAITING_ACTIVE: lazy_gettext("Announced"),
    Status.ACTIVE: lazy_gettext("Running"),
    Status.FINISHED: lazy_gettext("Finished"),
    Status.CANCELLED: lazy_gettext("Cancelled"),
}


def build_site(settings: Settings, async_mode: str, clock: Clock | None, rng: Rng | None) -> Flask:
    settings.prepare_folder()
    open_database(settings)
    assets.use_standard_types()
    app = Flask("smena", root_path=str(assets.STATIC.parent), static_url_path=f"/static/{assets.version()}")
    app.url_rule_class = LazyRule
    app.config.update(
        SECRET_KEY=settings.key("secret"),
        SEND_FILE_MAX_AGE_DEFAULT=assets.YEAR_S,
    )
    app.json.ensure_ascii = app.json.sort_keys = False  # type: ignore[attr-defined]
    SocketIO(  # type: ignore[call-arg]
        app,
        async_mode=async_mode,  # type: ignore[arg-type]
        async_handlers=False,
        client_manager=Rooms(),
        serializer=Packet,
        max_http_buffer_size=SOCKET_MESSAGE_KB * 1024,
        # A token may come from any origin. The connect handlers check the origin of a cookie.
        cors_allowed_origins="*",
        cors_credentials=False,
        ping_interval=PING_EVERY_S,
    )
    app.extensions["smena"] = Services(settings, app.extensions["socketio"].server, clock, rng)
    init_proxy(app, settings)
    init_language(app)
    init_uploads(app)
    init_identity(app)
    init_errors(app)
    looks.init_looks(app)
    init_branding(app)
    _init_templates(app)
    app.add_url_rule("/healthz", view_func=_healthz)
    app.after_request(assets.compress)
    app.after_request(_add_headers)
    request_finished.connect(_share_public_files, app)
    init_repeats(app)
    app.teardown_request(lambda _error: release_connection())
    return app


def _init_templates(app: Flask) -> None:
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    let_templates_give_way(app.jinja_env)
    app.jinja_env.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    app.add_template_filter(points)
    app.jinja_env.globals.update(
        KINDS=KINDS,
        counting_of=counting_of,
        title_of=lambda game: KINDS[game.kind].title_in(language(), game),
        GAME_ICONS=looks.game_icons(),
        STATUS_NAMES=STATUS_NAMES,
        signed_in=signed_in,
        credentials=credentials,
        handover_scripts=handover.handover_scripts,
        modules=assets.modules,
        script_texts=assets.script_texts,
        shareable=links.shareable,
        qr_code=lru_cache(QR_CODES_KEPT)(links.qr_code),  # a page that refreshes itself shows the same ones
        this_page=links.this_page,
        form_page=links.form_page,
        lines_of=questions.lines_of,
        plan_of=questions.plan_of,
        return_to=links.return_to,
        flashes=_flashed,
        disk_is_full=_disk_is_full,
    )


def _flashed() -> Sequence[object]:
    """A background refresh must not use up a message that is meant for the next page."""
    return [] if "X-Refresh" in request.headers else get_flashed_messages(with_categories=True)


def _disk_is_full() -> bool:
    return disk_is_full(services().settings.data)


def _healthz() -> ResponseReturnValue:
    Option.select().exists()
    if _disk_is_full():
        raise Unavailable("disk_full", Text("The server’s disk is full, so nothing can be saved."))
    return {"ok": True}


def _share_public_files(_app: Flask, response: Response) -> None:
    """Flask-Login looks into every session, so all replies vary by cookie, and a sign-in would empty the cache."""
    if response.cache_control.public and "Set-Cookie" not in response.headers:
        response.vary.discard("cookie")  # Werkzeug removes a name only if it is given in lower case


def _add_headers(response: Response) -> Response:
    response.headers.update(safety_headers(request.host))
    response.headers.setdefault("Cache-Control", "no-store")
    return response
