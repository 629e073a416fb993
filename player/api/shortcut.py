"""Takes a move that comes with a bearer token straight to the engine, as a socket does.

Flask's request context, session and hooks cost more than such a move, and have nothing to add to it. Whatever is not
plainly one goes on to Flask untouched, and Flask words every refusal.
"""

import re
from collections.abc import Iterable
from functools import partial
from io import BytesIO
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask
from pydantic_core import from_json, to_json

from runtime.database.transactions import release_connection
from runtime.services import Services
from runtime.web.headers import safety_headers
from scenarios.contract import Json

FAILURE = "smena.failure"  # in the request, for the route to raise: the command is not tried twice

_PATH = re.compile(r"/api/v1/games/([1-9][0-9]{0,8})/commands")
_BEARER = re.compile(r"Bearer ([\w-]+)", re.ASCII)
_HOST = re.compile(r"[a-z0-9][a-z0-9-]{0,62}(?:\.[a-z0-9][a-z0-9-]{0,62}){0,8}(?::[1-9][0-9]{0,3}|:[1-5][0-9]{4})?")
_SMALL = re.compile(r"[0-9]{1,4}")


class CommandShortcut:
    def __init__(self, app: Flask) -> None:
        self._smena: Services = app.extensions["smena"]
        self._usual_way: WSGIApplication = app.wsgi_app

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        return self._answer(environ, start_response) or self._usual_way(environ, start_response)

    def _answer(self, environ: WSGIEnvironment, start_response: StartResponse) -> list[bytes] | None:
        if not (
            environ["REQUEST_METHOD"] == "POST"
            and (path := _PATH.fullmatch(environ["PATH_INFO"]))
            and (bearer := _BEARER.fullmatch(environ.get("HTTP_AUTHORIZATION", "")))
            and (host := _HOST.fullmatch(environ.get("HTTP_HOST", "")))
            and (length := _SMALL.fullmatch(environ.get("CONTENT_LENGTH", "")))
        ):
            return None
        try:
            reply = self._carry_out(int(path[1]), bearer[1], _peek(environ, int(length[0])))
        except Exception as error:
            environ[FAILURE] = error
            return None
        finally:
            release_connection()
        if reply is None:
            return None
        body = to_json(reply) + b"\n"
        about_body = [("Content-Type", "application/json"), ("Content-Length", str(len(body)))]
        start_response("200 OK", [*about_body, *safety_headers(host[0]).items(), ("Cache-Control", "no-store")])
        return [body]

    def _carry_out(self, game: int, secret: str, command: object) -> Json | None:
        smena = self._smena
        if not isinstance(command, dict) or command.get("type") == "set_status":  # whose reply may have warnings
            return None
        if (sign_in := smena.accounts.resolve(secret)) is None or sign_in.only_game not in (None, game):
            return None
        smena.presence.note(sign_in.account.id)
        smena.silences.note(sign_in.token_id)
        was_silent = partial(smena.silences.was_silent, sign_in.token_id, None)
        return smena.games.submit(game, sign_in.actor, command, was_silent).reply()


def _peek(environ: WSGIEnvironment, length: int) -> object:
    """The body's JSON, or None if it is broken. The body stays to be read again."""
    body = b""
    try:
        body = environ["wsgi.input"].read(length)
        return from_json(body, allow_inf_nan=False) if len(body) == length else None
    except (OSError, ValueError):
        return None
    finally:
        environ["wsgi.input"] = BytesIO(body)
