"""Turns refusals and failures into a JSON reply or a page, in the caller's language."""

import logging

from flask import Flask, Response, jsonify, make_response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError
from peewee import OperationalError
from werkzeug.exceptions import HTTPException

from runtime.i18n import refusal_reply
from runtime.web.language import explain, language
from runtime.web.links import return_to
from scenarios.refusals import Forbidden, Invalid, NotFound, Refusal, Text, TooLarge, Unauthenticated

log = logging.getLogger(__name__)


class Unavailable(Refusal):
    status = 503


class Failed(Refusal):
    status = 500


def as_refusal(error: Exception) -> Refusal:
    match error:
        case Refusal():
            return error
        case CSRFError():
            return Forbidden("bad_csrf_token", Text("This page is out of date. Go back, reload it and try again."))
        case HTTPException(code=404):
            return NotFound("not_found", Text("There is no such page."))
        case HTTPException(code=413):
            return TooLarge("too_large", Text("What you sent is too large."))
        case HTTPException(code=405):
            return Invalid("bad_method", Text("This address does not take that kind of request."))
        case HTTPException():
            return Invalid("bad_request", Text("The request cannot be understood."))
    log.error("A request failed", exc_info=error)
    if isinstance(error, OperationalError):
        return Unavailable("try_again", Text("The server could not use its database. Nothing was changed. Try again."))
    return Failed("server_error", Text("Something went wrong on the server. Tell the organiser."))


def _respond(error: Exception) -> ResponseReturnValue:
    refusal = as_refusal(error)
    response: Response
    if request.path.startswith(("/api/", "/dozor/", "/healthz")):
        response = jsonify(refusal_reply(refusal, language()))
    elif isinstance(refusal, Unauthenticated):
        return redirect(url_for("accounts.sign_in", next=return_to()))
    else:
        response = make_response(render_template("error.html", message=explain(refusal), status=refusal.status))
    response.status_code = refusal.status
    if "retry_after_s" in refusal.details:
        response.headers["Retry-After"] = refusal.details["retry_after_s"]
    return response


def init_errors(app: Flask) -> None:
    app.register_error_handler(Exception, _respond)
