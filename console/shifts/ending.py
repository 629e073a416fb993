"""Ending a shift, and erasing its personal data."""

from flask import flash, redirect, request
from flask.typing import ResponseReturnValue
from flask_admin import expose
from flask_babel import gettext, lazy_gettext

from console.actions import note
from console.erasing import after_erasure, question_for, what_it_covers
from console.shifts.overview import shift_url
from console.shifts.page import ShiftPage
from models import Shift
from runtime.database.transactions import transaction
from runtime.erasure.carrying_out import erase_shift
from runtime.erasure.scope import Scope, check_erasable, require_no_live_game
from runtime.services import services
from runtime.shifts.cards import Cards
from runtime.shifts.finding import require_open
from runtime.web.questions import require_as_asked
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
            require_as_asked(question_for(Scope.of_shift(shift)))
            erased = erase_shift(services(), shift)
            note(ERASED(shift=shift.name, count=erased.people))
            flash(gettext("The personal data is erased. The results stay."), "success")
            after_erasure(erased)
            return redirect(shift_url(shift))
        page: str = self.render("console/shifts/erase.html", shift=shift, **what_it_covers(Scope.of_shift(shift)))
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
