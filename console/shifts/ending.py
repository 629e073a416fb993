"""Ending a shift, and erasing its personal data."""

from flask import flash, redirect, request
from flask.typing import ResponseReturnValue
from flask_admin import expose
from flask_babel import gettext, lazy_gettext

from console.actions import note
from console.importing import previews
from console.shifts.overview import shift_url
from console.shifts.page import ShiftPage
from models import Account, Entrant, Game, RosterEntry, Shift
from runtime.database.transactions import transaction
from runtime.erasure import check_erasable, erasable, erase, require_no_live_game, warnings_before
from runtime.services import services
from runtime.shifts.cards import Cards
from runtime.shifts.finding import require_open
from scenarios.state import Role
from scenarios.wording import Action

ENDED = Action("shift.ended", "Ended the shift “%(shift)s”")
ERASED = Action("shift.erased", "Erased the personal data of “%(shift)s”. People: %(count)s")


class Ending(ShiftPage):
    def __init__(self) -> None:
        super().__init__(lazy_gettext("Erase personal data"), endpoint="shift_ending", url="shifts/ending")

    @expose("/", methods=("GET", "POST"))
    def erase(self, shift: Shift) -> ResponseReturnValue:
        check_erasable(shift, services().clock())
        if request.method == "POST" and request.form.get("understood"):
            count = erase(services(), shift)
            previews.discard_all()
            note(ERASED(shift=shift.name, count=count))
            flash(gettext("The personal data is erased. The results stay."), "success")
            return redirect(shift_url(shift))
        going = erasable(shift).select(Account.id)
        enrolled = RosterEntry.select(RosterEntry.account).where(RosterEntry.shift == shift)
        played = Entrant.select(Entrant.account).join(Game).where(Game.shift == shift)
        staying = Account.select().where(Account.id.not_in(going))
        page: str = self.render(
            "console/shifts/erase.html",
            shift=shift,
            going=going.count(),
            kept=staying.where(Account.id.in_(enrolled)).count(),
            outsiders=staying.where(
                Account.id.in_(played), Account.id.not_in(enrolled), Account.role == Role.PLAYER
            ).count(),
            warnings=warnings_before(services(), shift),
        )
        return page

    @expose("/now", methods=("POST",))
    def end(self, shift: Shift) -> ResponseReturnValue:
        with transaction():
            require_open(shift, now := services().clock())
            require_no_live_game(shift)
            Shift.update(ends_at=now).where(Shift.id == shift.id).execute()
        Cards(services()).end_expired_sign_ins()
        note(ENDED(shift=shift.name))
        return redirect(shift_url(shift))
