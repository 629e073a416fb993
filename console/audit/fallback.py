"""Gives an entry to every console action that succeeded and did not write its own, so that none can be forgotten."""

from flask import Response, request, session

from console.actions import note
from models import DozorPoint, QuestionSet, Team
from runtime import audit
from runtime.web.identity import signed_in
from scenarios.refusals import Text

# Any other action ends in a redirect, and a page in reply to it is a preview or a form with errors.
_ANSWER_WITH_A_PAGE = {"admin.demo_passwords"}


def note_unrecorded(response: Response) -> Response:
    in_console = request.method == "POST" and request.path.startswith("/admin/")
    if in_console and _succeeded(response) and signed_in() and not audit.recorded_in_this_request():
        text, game = _describe(request.values.get("id", type=int))
        note(text, game=game)
    return response


def _succeeded(response: Response) -> bool:
    if request.endpoint in _ANSWER_WITH_A_PAGE:
        return response.status_code == 200
    refused = session.modified and [category for category, _ in session.get("_flashes", [])][-1:] == ["error"]
    return response.status_code in (302, 303) and not refused


def _describe(row_id: int | None) -> tuple[Text, int | None]:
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
    # The rule, not the path: a path may hold a secret.
    return Text("Made a change at %(address)s", address=request.url_rule), (request.view_args or {}).get("game_id")
