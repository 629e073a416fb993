"""A form that is sent twice acts once, and the repeat gets the first reply.

A repeat has the same id, address, values and files. A form with no id, as other programs send it, acts every time.
"""

import hashlib
import hmac
import json
import logging
import secrets
from collections.abc import Callable
from io import BufferedReader
from typing import Any, TypeVar, cast

from flask import Flask, Response, current_app, g, request, session
from flask.sessions import session_json_serializer
from werkzeug.datastructures import FileStorage

from runtime.database.sent_forms import Sending
from runtime.database.transactions import DATABASE_ERRORS
from runtime.web.identity import credentials, session_secret
from runtime.web.parts import web_parts

log = logging.getLogger(__name__)

View = TypeVar("View", bound=Callable[..., Any])

FIELD = "form_id"


def init_repeats(app: Flask) -> None:
    """Must come after the CSRF check, and after whatever compresses a reply."""
    app.add_template_global(form_id)
    app.before_request(_answer_a_repeat)
    app.after_request(_keep_reply)


def form_id() -> str:
    """The forms of one page share it, since they differ in their addresses or values."""
    return str(g.setdefault(FIELD, secrets.token_urlsafe(16)))


def only_shows(view: View) -> View:
    """For a view that changes nothing, and takes a POST because an address is too short. A repeat is drawn afresh."""
    view.only_shows = True  # type: ignore[attr-defined]
    return view


def _answer_a_repeat() -> Response | None:
    view = current_app.view_functions.get(request.endpoint or "")
    if request.method != "POST" or view is None or request.blueprint == "api" or hasattr(view, "only_shows"):
        return None
    if not request.form.get(FIELD):
        return None
    sending = Sending(_fingerprint())
    try:
        earlier = sending.earlier_reply(web_parts().clock())
    except DATABASE_ERRORS as error:
        # On a full disk, the form that deletes a backup must still work. The others will meet this error themselves.
        log.warning("A form goes unguarded against a repeat: %s", type(error).__name__)
        return None
    if earlier is not None:
        return _replay(session_json_serializer.loads(earlier.decode()))
    g.sending, g.sent_by = sending, session_secret()
    return None


def _fingerprint() -> bytes:
    fields = [pair for pair in request.form.items(multi=True) if pair[0] != "csrf_token"]
    files = [(name, _digest_of(file)) for name, file in request.files.items(multi=True)]
    sent = json.dumps([request.full_path, fields, files])
    return hmac.digest(current_app.config["SECRET_KEY"].encode(), sent.encode(), "sha256")


def _digest_of(file: FileStorage) -> str:
    digest = hashlib.file_digest(cast(BufferedReader, file.stream), "sha256").hexdigest()
    file.stream.seek(0)
    return digest


def _keep_reply(response: Response) -> Response:
    if (sending := g.pop("sending", None)) is None:
        return response
    try:
        if response.status_code >= 400 or g.get("form_refused") or response.is_streamed:
            sending.abandon()
        else:
            sending.finish(session_json_serializer.dumps(_described(response)).encode())
    except DATABASE_ERRORS as error:
        log.warning("A form's reply was not kept: %s", type(error).__name__)
    return response


def _described(response: Response) -> dict[str, Any]:
    return {
        "status": response.status_code,
        "headers": list(response.headers),
        "body": response.get_data(),
        # The browser drops the first reply, and with it the cookie that holds a message or a new sign-in.
        "session": dict(session),
        "sent_by": g.sent_by,
        "left_as": sign_in.secret if (sign_in := credentials()) else None,
    }


def _replay(first: dict[str, Any]) -> Response | None:
    """Only to the sign-in that sent the first or was given by it, and only while that lasts."""
    if session_secret() not in (first["sent_by"], first["left_as"]):
        return None
    if first["left_as"] and not web_parts().accounts.resolve(first["left_as"]):
        return None
    session.clear()
    session.update(first["session"])
    g.audited = True  # by the first
    return Response(first["body"], first["status"], first["headers"])
