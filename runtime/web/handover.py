"""Tells a browser that it may have changed hands, so that it forgets the last person (static/js/handover.js)."""

from flask import redirect, request
from werkzeug import Response

from runtime.accounts.sign_ins import SignIn
from runtime.web.assets import YEAR_S
from runtime.web.identity import credentials, end_session, start_session

COOKIE = "smena_handover"


def redirect_after_handover(address: str) -> Response:
    """The script removes the cookie when it has run, so a page that is lost on the way leaves the job to the next."""
    response = redirect(address)
    response.set_cookie(COOKIE, "1", max_age=YEAR_S, samesite="Lax")
    return response


def hand_over(new: SignIn, address: str) -> Response:
    """Signs this browser in, in place of whoever had it."""
    if credentials():
        end_session()
    start_session(new)
    return redirect_after_handover(address)


def handover_scripts() -> list[str]:
    return ["js/handover.js"] if COOKIE in request.cookies else []
