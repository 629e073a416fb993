"""Socket.IO on the default namespace: `watch` and `command`."""

from collections.abc import Callable
from functools import partial
from typing import Any

from flask import Flask, Request, current_app, request
from pydantic import BaseModel
from socketio.exceptions import ConnectionRefusedError as ConnectionRefused

from runtime.database.transactions import release_connection
from runtime.i18n import refusal_reply
from runtime.services import Services
from runtime.sockets.clients import Client
from runtime.validation import parse
from runtime.web.errors import as_refusal
from runtime.web.identity import sign_in_needed, socket_sign_in
from runtime.web.language import language_asked
from scenarios.contract import Json


class AboutGame(BaseModel):
    game: int


def admit(auth: object, namespace: str) -> tuple[str, Client]:
    """For a `connect` handler of Flask-SocketIO."""
    sid: str = request.sid  # type: ignore[attr-defined]
    return sid, _admit(current_app, request, sid, auth, namespace)


def _admit(app: Flask, opening: Request, sid: str, auth: object, namespace: str) -> Client:
    """Authenticates the socket that is connecting. One with no credentials is served the public parts."""
    smena: Services = app.extensions["smena"]
    language = language_asked(opening) or smena.settings.language
    try:
        sign_in = socket_sign_in(app, opening, auth.get("token") if isinstance(auth, dict) else None)
        if sign_in and sign_in.only_game and namespace != "/":
            sign_in = None  # a pass is a visitor there
        actor, token = (sign_in.actor, sign_in.token_id) if sign_in else (None, None)
        client = Client(actor, token, language, namespace)
        smena.clients.add(sid, client)
        if token is not None:
            smena.silences.listen(token, sid, namespace)
    except Exception as failure:
        error = refusal_reply(as_refusal(failure), language)["error"]
        raise ConnectionRefused(error["message"], error) from None
    return client


def answer_event(smena: Services, event: str, handler: Callable[[str, object], Json]) -> None:
    """Straight on the server: Flask-SocketIO's own handlers build a request context for every event."""

    def reply(sid: str, data: object = None, *_: object) -> Json:
        try:
            return handler(sid, data)
        except Exception as error:
            return refusal_reply(as_refusal(error), smena.clients.language_of(sid))
        finally:
            release_connection()

    smena.sockets.on(event, reply)


def init_sockets(app: Flask) -> None:
    smena: Services = app.extensions["smena"]

    def connect(sid: str, environ: dict[str, Any], auth: object = None) -> None:
        try:
            _admit(app, app.request_class(environ, populate_request=False, shallow=True), sid, auth, "/")
        finally:
            release_connection()

    def watch(sid: str, data: object) -> Json:
        return smena.broadcaster.watch(sid, parse(AboutGame, data).game)

    def command(sid: str, data: object) -> Json:
        client = smena.clients[sid]
        if client.actor is None or client.token is None:
            raise sign_in_needed()
        was_silent = partial(smena.silences.was_silent, client.token, sid)
        return smena.games.submit(parse(AboutGame, data).game, client.actor, data, was_silent).reply()

    smena.sockets.on("connect", connect)
    answer_event(smena, "watch", watch)
    answer_event(smena, "command", command)
    smena.sockets.on("disconnect", lambda sid, _reason: smena.clients.remove(sid))
