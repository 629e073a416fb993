"""The Winners table: who is owed a prize, and where to send it."""

from flask import get_template_attribute, redirect, request
from flask.typing import ResponseReturnValue
from flask_admin import expose
from flask_babel import lazy_gettext

from console.actions import note
from console.base import Records
from models import PayoutReveal, Winner
from runtime.database.transactions import transaction
from runtime.services import services
from runtime.web.forms import BaseForm
from runtime.web.identity import require_sign_in
from runtime.web.language import local_time
from runtime.web.secure import require_safe_for_payout
from scenarios.wording import Action

PAYOUT_SEEN = Action("knockout.payout_seen", "Looked at the payout details of %(person)s")
PRIZE_HANDED_OVER = Action("knockout.prize_handed_over", "Marked the prize of %(person)s as handed over")
PRIZE_OWED = Action("knockout.prize_owed", "Marked the prize of %(person)s as still owed")


class WinnerRecords(Records[Winner]):
    section = "knockout"
    form = BaseForm
    can_create = can_delete = False
    empty_text = lazy_gettext("The champion of each knockout will be listed here, with the prize.")
    column_list = ("account", "game", "prize", "won_at", "handed_over_at")
    column_sortable_list = ("won_at", "handed_over_at")
    column_default_sort = ("won_at", True)
    column_labels = {
        "account": lazy_gettext("Winner of the game"),
        "game": lazy_gettext("Title"),
        "prize": lazy_gettext("Prize"),
        "won_at": lazy_gettext("Won on"),
        "handed_over_at": lazy_gettext("The prize is"),
    }
    column_formatters = {
        "account": lambda _view, _context, winner, _name: get_template_attribute(
            "console/knockout/macros.html", "champion"
        )(winner),
        "game": lambda _view, _context, winner, _name: winner.game.title,
        "won_at": lambda _view, _context, winner, _name: local_time(winner.won_at, winner.game.timezone),
        "handed_over_at": lambda _view, _context, winner, _name: get_template_attribute(
            "console/knockout/macros.html", "prize_badge"
        )(winner),
    }

    def __init__(self) -> None:
        super().__init__(Winner, lazy_gettext("Prize winners"), endpoint="winners")

    @expose("/edit/", methods=("GET", "POST"))
    def edit_view(self) -> ResponseReturnValue:
        winner = self.requested_row()
        if request.method == "GET":
            return self._page(winner)
        with transaction():
            winner.handed_over_at = services().clock() if "handed_over" in request.form else None
            winner.save()
            action = PRIZE_HANDED_OVER if winner.handed_over_at else PRIZE_OWED
            note(action(), game=winner.game_id, person=winner.account_id)
        return redirect(self.row_url(winner))

    @expose("/reveal/", methods=("POST",))
    def reveal(self) -> ResponseReturnValue:
        winner = self.requested_row()
        require_safe_for_payout()
        revealed = services().payouts.reveal(winner, require_sign_in().account, services().clock())
        note(PAYOUT_SEEN(), game=winner.game_id, person=winner.account_id)
        return self._page(winner, revealed)

    def _page(self, winner: Winner, revealed: str | None = None) -> str:
        looks = PayoutReveal.select().where(PayoutReveal.owner == winner.account_id).order_by(PayoutReveal.id.desc())
        masked = services().payouts.masked(winner.account)
        return str(
            self.render("console/knockout/winner.html", winner=winner, masked=masked, revealed=revealed, looks=looks)
        )
