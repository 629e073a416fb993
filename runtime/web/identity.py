"""Who is asking: Flask-Login over sign-in tokens, and CSRF protection for those who come with a cookie."""

from collections.abc import Callable
from datetime import timedelta
from typing import TypeVar
from urllib.parse import urlsplit

from flask import Flask, Request, current_app, g, request, session
from flask_login import LoginManager, UserMixin, current_user, login_user, logout_user
from flask_wtf import CSRFProtect

from models import db
from runtime.accounts.passes import one_game_only
from runtime.accounts.sign_ins import SignIn
from runtime.accounts.team_cards import only_for_its_team
from runtime.settings import Settings
from runtime.web.parts import WebParts, web_parts
from scenarios.refusals import Conflict, Forbidden, Refusal, Text, Unauthenticated
from scenarios.state import Actor, Role

WITHOUT_CREDENTIALS = ("static", "api.create_account", "api.create_token")

View = TypeVar("View", bound=Callable[..., object])

csrf = CSRFProtect()
_open_to_passes: set[Callable[..., object]] = set()


class _User(UserMixin):
    def __init__(self, sign_in: SignIn) -> None:
        self.sign_in = sign_in

    def get_id(self) -> str:
        # The cookie holds a token, not the account's id, so that signing out ends it on the server too.
        return self.sign_in.secret


def init_identity(app: Flask) -> None:
    app.config.update(
        SESSION_COOKIE_NAME="smena",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_REFRESH_EACH_REQUEST=False,
        PERMANENT_SESSION_LIFETIME=timedelta(days=60),
        WTF_CSRF_CHECK_DEFAULT=False,
        WTF_CSRF_TIME_LIMIT=None,  # a page stays open all evening
    )
    manager = LoginManager(app)
    manager.session_protection = None  # a phone changes its address whenever it changes networks
    manager.user_loader(lambda secret: None if bearer_token() is not None else _load(secret))
    manager.request_loader(_load_bearer)
    csrf.init_app(app)
    app.before_request(_check_credentials)


def _load(secret: str) -> _User | None:
    smena = web_parts()
    if g.get("sign_in_unknown"):
        return None
    try:
        found = smena.accounts.resolve(secret)
    except Exception:
        g.sign_in_unknown = True  # the page that reports this failure must not meet it again
        raise
    if found is None:
        g.ended_secret = secret
        return None
    smena.presence.note(found.account.id)
    smena.silences.note(found.token_id)
    if request.content_length:
        db.step_aside()  # the body may be slow to come
    return _User(found)


def _load_bearer(_: Request) -> _User | None:
    return None if (secret := bearer_token()) is None else _load(secret)


def bearer_token(of: Request = request) -> str | None:
    header = of.authorization
    return (header.token or "") if header and header.type == "bearer" else None


def bad_token() -> Refusal:
    return Unauthenticated("bad_token", Text("This sign-in has ended. Sign in again."))


def _check_credentials() -> None:
    if request.endpoint in WITHOUT_CREDENTIALS:
        return
    if bearer_token() is not None:
        if credentials() is None:
            raise bad_token()
    elif request.blueprint != "api" or (request.method != "GET" and credentials()):
        csrf.protect(apply_exemptions=True)
        _require_own_form()


def _require_own_form() -> None:
    """On a shared device, one person's open form must not be saved into the account of the next."""
    if request.method != "POST" or request.blueprint in ("accounts", "api") or (sign_in := signed_in()) is None:
        return
    drawn_for = request.form.get("form_account", "")
    if drawn_for.isdecimal() and drawn_for != str(sign_in.account.id):
        text = Text(
            "Nothing was done: this page was opened by someone else, and %(login)s is signed in now.",
            login=sign_in.account.login,
        )
        raise Conflict("other_account", text)


def credentials() -> SignIn | None:
    """Whose cookie or token came, even a pass's outside its game. It says whose phone this is, and allows nothing."""
    found: SignIn | None = getattr(current_user, "sign_in", None)
    return found


def admits_passes(view: View) -> View:
    """Lets a pass be signed in on this route. If the address has a `game` or a `game_id`, it must be the pass's own."""
    _open_to_passes.add(view)
    return view


def signed_in() -> SignIn | None:
    """A pass is a visitor, but for the routes that admit it."""
    if (sign_in := credentials()) is None or sign_in.only_game is None:
        return sign_in
    named = request.view_args or {}
    is_own_game = named.get("game", named.get("game_id", sign_in.only_game)) == sign_in.only_game
    return sign_in if _admits_passes() and is_own_game else None


def _admits_passes() -> bool:
    return current_app.view_functions.get(request.endpoint or "") in _open_to_passes


def _is_open_to_team_cards() -> bool:
    """A team's card reads what a player does, and changes nothing outside a game. The engine guards the games."""
    is_in_a_game = bool({"game", "game_id"} & set(request.view_args or {}))
    return request.method in ("GET", "HEAD") or is_in_a_game or _admits_passes()


def session_secret() -> str | None:
    """The token that this request holds, even if it has ended."""
    sign_in = credentials()
    return sign_in.secret if sign_in else g.get("ended_secret")


def current_actor() -> Actor | None:
    return sign_in.actor if (sign_in := signed_in()) else None


def sign_in_needed() -> Refusal:
    return Unauthenticated("sign_in_needed", Text("Sign in first."))


def require_sign_in(*roles: Role) -> SignIn:
    """With `roles`, the account must have one of them."""
    if (sign_in := signed_in()) is None:
        raise one_game_only() if credentials() else sign_in_needed()
    if sign_in.only_team and not _is_open_to_team_cards():
        raise only_for_its_team()
    if roles and sign_in.actor.role not in roles:
        raise Forbidden("forbidden", Text("Your role does not allow this."))
    return sign_in


def require_own_site() -> None:
    """Refuses a cookie that another site's page is using. Browsers name the origin of every POST and WebSocket."""
    if bearer_token() is None and credentials():
        _require_own_origin(request, web_parts().settings)


def socket_sign_in(app: Flask, opening: Request, token: object) -> SignIn | None:
    """Whose socket this is, by its token or else its cookie. A request context would cost more than all the rest."""
    smena: WebParts = app.extensions["smena"]
    if (token := token or bearer_token(opening)) is not None:
        if (sign_in := smena.accounts.resolve(str(token))) is None:
            raise bad_token()
        return sign_in
    # Flask-Login has no public way to read a session outside a request.
    if not (cookie := app.session_interface.open_session(app, opening)) or "_user_id" not in cookie:
        return None
    if sign_in := smena.accounts.resolve(cookie["_user_id"]):
        _require_own_origin(opening, smena.settings)
    return sign_in


def _require_own_origin(of: Request, settings: Settings) -> None:
    if (origin := of.headers.get("Origin")) is None:
        return
    ours = (of.host, urlsplit(settings.public_url).netloc if settings.public_url else of.host)
    if origin.partition("://")[2].lower() not in (host.lower() for host in ours):
        raise Forbidden("cross_origin", Text("A page from another site cannot use your sign-in."))


def start_session(sign_in: SignIn) -> None:
    session.permanent = True
    login_user(_User(sign_in))


def end_session() -> None:
    if sign_in := credentials():
        web_parts().accounts.sign_out(sign_in)
    logout_user()
