"""A general entry for a route that other code has put under /admin/. The console's own views record their own."""

from flask import Response, current_app, g, request

from console.actions import note
from console.base import Guarded
from runtime import audit
from runtime.web.identity import signed_in
from scenarios.wording import Action

UNNAMED_CHANGE = Action("console.unnamed_change", "Made a change at %(address)s")


def mark_the_start() -> None:
    if request.method == "POST" and request.path.startswith("/admin/") and request.endpoint:
        view = getattr(current_app.view_functions[request.endpoint], "__self__", None)
        g.is_foreign_post = not isinstance(view, Guarded)


def note_unrecorded(response: Response) -> Response:
    if g.get("is_foreign_post") and response.status_code < 400 and signed_in() and not audit.recorded_in_this_request():
        # The rule, not the path: a path may hold a secret.
        note(UNNAMED_CHANGE(address=request.url_rule), game=(request.view_args or {}).get("game_id"))
    return response
