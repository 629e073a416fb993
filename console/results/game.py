"""One game's results: the table, its export, the projector's link, and freezing."""

from dataclasses import dataclass

from flask import flash, redirect, request, url_for
from flask.typing import ResponseReturnValue
from flask_admin import expose
from flask_babel import gettext

from console.actions import note
from console.base import Page
from console.results import sheets
from models import Game
from runtime.engine.replicas import find_row
from runtime.services import services
from runtime.standings import projector_links
from runtime.standings.game import Row, live_placings, next_to_reveal, public_placings, with_teams
from runtime.standings.inputs import read_persons
from runtime.validation import parse
from runtime.web.forms import local_target
from runtime.web.identity import require_sign_in
from runtime.web.language import explain
from scenarios import views
from scenarios.commands import Body, FreezeStandings, RevealStandings
from scenarios.refusals import Refusal
from scenarios.wording import Action

ROWS_SHOWN = 200

LINK_RENEWED = Action("game.projector_link_renewed", "Renewed the projector’s link")


@dataclass(frozen=True, slots=True)
class Controls:
    frozen_at: int | None = None
    next_place: int | None = None


def projector_controls(game: Game) -> Controls:
    if game.suspended_at:
        return Controls()
    with services().engine.reading(game.id) as replica:
        freeze = replica.game.freeze
        return Controls(freeze.at, next_to_reveal(replica)) if freeze else Controls()


def rows_for_staff(game_id: int) -> list[Row]:
    """Live, but for an organiser who plays in the game."""
    with services().engine.reading(game_id) as replica:
        is_staff = views.staff_role(replica.game, require_sign_in().actor) is not None
        placings = live_placings(replica) if is_staff else public_placings(replica)
        return with_teams(replica, filter(None, placings), services().logins)


class ResultsPage(Page):
    def __init__(self) -> None:
        super().__init__(endpoint="results")

    @expose("/")
    def index(self) -> ResponseReturnValue:
        return redirect(url_for("admin.index"))

    @expose("/<int:game_id>")
    def show(self, game_id: int) -> ResponseReturnValue:
        rows = rows_for_staff(game_id)
        alone = {account for row in rows[:ROWS_SHOWN] if row.is_login for account in row.accounts}
        page: str = self.render(
            "console/results/game.html",
            game=find_row(game_id),
            rows=rows[:ROWS_SHOWN],
            more=max(0, len(rows) - ROWS_SHOWN),
            real_names={account: name for account, _, _, name in read_persons(alone)},
            logins=lambda accounts: list(map(services().logins, accounts)),
        )
        return page

    @expose("/<int:game_id>/export.<extension>")
    def export(self, game_id: int, extension: str) -> ResponseReturnValue:
        write = sheets.of_game_by_person if request.args.get("by") == "people" else sheets.of_game
        return write(find_row(game_id), rows_for_staff(game_id), extension)

    @expose("/<int:game_id>/freeze", methods=("POST",))
    def freeze(self, game_id: int) -> ResponseReturnValue:
        return self._send(game_id, FreezeStandings())

    @expose("/<int:game_id>/reveal", methods=("POST",))
    def reveal(self, game_id: int) -> ResponseReturnValue:
        # What is not a number must be refused: with no place at all, it would show the winner.
        typed = request.form.get("from_place")
        place = request.form.get("from_place", type=int) or typed
        return self._send(game_id, parse(RevealStandings, {"from_place": place}))

    @expose("/<int:game_id>/link", methods=("POST",))
    def renew_link(self, game_id: int) -> ResponseReturnValue:
        projector_links.renew(find_row(game_id))
        note(LINK_RENEWED(), game=game_id)
        flash(gettext("The old link no longer works. Here is the new one."), "success")
        return self._back(game_id)

    def _send(self, game_id: int, body: Body) -> ResponseReturnValue:
        try:
            services().engine.execute(game_id, require_sign_in().actor, body)
        except Refusal as refusal:
            flash(explain(refusal), "error")
            return redirect(url_for(".show", game_id=find_row(game_id).id))
        return self._back(game_id)

    def _back(self, game_id: int) -> ResponseReturnValue:
        return redirect(local_target(request.form.get("next")) or url_for(".show", game_id=game_id))
