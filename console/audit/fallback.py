"""Gives an entry to every console action that succeeded and did not write its own, so that none can be forgotten."""

from flask import Response, g, request, session
from peewee import fn

from console.actions import note
from models import AuditEntry, DozorPoint, QuestionSet, Team
from runtime import audit
from runtime.web.identity import require_sign_in, signed_in
from scenarios.refusals import Text

# Any other action ends in a redirect, and a page in reply to it is a preview or a form with errors.
_ANSWER_WITH_A_PAGE = {"admin.demo_passwords"}


def mark_the_start() -> None:
    if request.method == "POST" and request.path.startswith("/admin/"):
        g.last_entry = AuditEntry.select(fn.MAX(AuditEntry.id)).scalar() or 0


def note_unrecorded(response: Response) -> Response:
    if "last_entry" not in g or not _succeeded(response) or not signed_in() or audit.recorded_in_this_request():
        return response
    if known := _describe(request.values.get("id", type=int)):
        note(known[0], game=known[1])
    elif not _command_was_recorded(require_sign_in().account.id):
        # The rule, not the path: a path may hold a secret.
        text = Text("Made a change at %(address)s", address=request.url_rule)
        note(text, game=(request.view_args or {}).get("game_id"))
    return response


def _command_was_recorded(account: int) -> bool:
    """The engine may carry a command out together with others, outside the request that sent it."""
    since = AuditEntry.select().where(AuditEntry.id > g.last_entry)
    return bool(since.where(AuditEntry.actor == account, AuditEntry.game.is_null(False)).exists())


def _succeeded(response: Response) -> bool:
    if request.endpoint in _ANSWER_WITH_A_PAGE:
        return response.status_code == 200
    refused = session.modified and [category for category, _ in session.get("_flashes", [])][-1:] == ["error"]
    return response.status_code in (302, 303) and not refused


def _describe(row_id: int | None) -> tuple[Text, int | None] | None:
    """The words, and the game that they are about."""
    match request.endpoint:
        case "admin.demo_passwords":
            return Text("Renewed the demo’s passwords"), None
        case "admin.remove_demo":
            return Text("Removed the demo"), None
        case "teams.renew_invitation":
            return Text("Renewed the invitation link of the team “%(team)s”", team=Team.get_by_id(row_id).name), None
        case "dozor.teams_view":
            return Text("Changed the teams and their routes"), row_id
        case "dozor_points.move":
            point = DozorPoint.get_by_id(row_id)
            return Text("Moved the point “%(point)s” in the order", point=point.title), point.game_id
        case "boom_sets.copy":
            return Text("Copied the question set “%(name)s”", name=QuestionSet.get_by_id(row_id).title), None
        case "tournament_queue.set_listed" if "listed" in request.form:
            return Text("Brought the tournament back to the lists"), row_id
        case "tournament_queue.set_listed":
            return Text("Hid the tournament from the lists"), row_id
    return None
