"""A game's page in the console: its status buttons, what it lacks, its live board and its messages."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from flask import flash, redirect, request, url_for
from flask.typing import ResponseReturnValue
from flask_admin import expose
from flask_babel import gettext

from console.actions import note
from console.base import STAFF, Page
from console.games import GameRecords, game_url, read_start
from models import Game
from runtime.engine.replicas import find_row, no_such_game
from runtime.services import services
from runtime.validation import parse
from runtime.web.forms import local_target
from runtime.web.identity import require_sign_in
from runtime.web.language import explain, from_now, say
from runtime.web.links import shareable
from runtime.web.questions import asking_again
from scenarios.commands import Body, Pause, Resume, SetStatus
from scenarios.plans import Plan, status_plan
from scenarios.refusals import Refusal, Text
from scenarios.state import Role, Status
from scenarios.wording import Action

REVIVED = Action("game.revived", "Let the game try again after a fault")


def plan_for(game: Game, status: str) -> Plan:
    """What a status button asks. A game that cannot be read will refuse the step itself."""
    smena = services()
    with suppress(Refusal), smena.engine.reading(game.id) as replica:
        return status_plan(replica.kind.scenario, replica.game, Status(status), smena.logins)
    return Plan([])


def _site_warnings(game: Game) -> Sequence[Text]:
    """What this site cannot do for a game that has yet to start."""
    is_ahead = game.status in (Status.DEVELOP, Status.WAITING_ACTIVE)
    return services().engine.kinds[game.kind].site_warnings(game, shareable()) if is_ahead else []


class Control(Page):
    roles = STAFF

    def __init__(self, editors: Mapping[str, GameRecords]) -> None:
        super().__init__(endpoint="control", url="games")
        self._editors = editors

    @expose("/")
    def index(self) -> ResponseReturnValue:
        return redirect(url_for("admin.index"))

    @expose("/<int:game_id>")
    def show(self, game_id: int) -> ResponseReturnValue:
        actor, game = require_sign_in().actor, find_row(game_id)
        is_organiser, editor = actor.role is Role.ORGANISER, self._editors.get(game.kind)
        if game.status == Status.DEVELOP and not is_organiser:
            raise no_such_game()
        if editor is None or (game.practice and game.host_id):
            return redirect(url_for("pages.game", game_id=game_id))
        kind = services().engine.kinds[game.kind]
        page: str = self.render(
            f"console/{game.kind}/game.html",
            view=None if game.suspended_at else services().engine.view(game_id, actor),
            game=find_row(game_id),  # taking the view may have fired a deadline
            editor=editor,
            is_organiser=is_organiser,
            problems=kind.scenario.problems(kind.content(game)) if game.status == Status.DEVELOP else [],
            site_warnings=_site_warnings(game) if is_organiser else [],
            **(editor.overview(game) if is_organiser else {}),
        )
        return page

    @expose("/<int:game_id>/command", methods=("POST",))
    def command(self, game_id: int) -> ResponseReturnValue:
        actor, action = require_sign_in(Role.ORGANISER).actor, request.form.get("action", "")
        simple: dict[str, Body] = {"pause": Pause(), "resume": Resume()}
        change = {"status": action, "reset": "reset" in request.form, "plan": request.form.get("plan")}
        body = simple.get(action) or parse(SetStatus, change)
        try:
            services().engine.execute(game_id, actor, body)
        except Refusal as refusal:
            if refusal.code == "plan_changed":
                return asking_again(refusal.problems, refusal.details["plan"])
            # The game's page lists the problems.
            flash(say(refusal.text) if refusal.problems else explain(refusal), "error")
            return redirect(game_url(game_id))
        if action == Status.WAITING_ACTIVE and _site_warnings(find_row(game_id)):
            return redirect(game_url(game_id))  # the overview would not show them
        return redirect(local_target(request.form.get("next")) or game_url(game_id))

    @expose("/<int:game_id>/revive", methods=("POST",))
    def revive(self, game_id: int) -> ResponseReturnValue:
        require_sign_in(Role.ORGANISER)
        services().engine.revive(game_id)
        note(REVIVED(), game=game_id)
        return redirect(game_url(game_id))

    @expose("/when")
    def when(self) -> ResponseReturnValue:
        """The words beside the start time's field."""
        try:
            instant = read_start(request.args.get("time", ""), request.args.get("zone", ""))
        except Refusal as refusal:
            return {"ok": False, "text": explain(refusal)}
        if instant < services().clock():
            return {
                "ok": False,
                "text": gettext("That was %(when)s. The game will wait for you.", when=from_now(instant)),
            }
        return {"ok": True, "text": gettext("Starts %(when)s.", when=from_now(instant))}
