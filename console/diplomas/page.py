"""The page that shows diplomas as they will be printed."""

import re
from typing import Any

from flask import redirect, request, url_for
from flask.typing import ResponseReturnValue
from flask_admin import expose
from flask_babel import gettext, lazy_gettext
from wtforms import SelectChoice

from console.actions import note
from console.base import Page, find_or_404, submitted_data
from console.diplomas import occasions
from console.diplomas.form import CHOICES, Choices, DiplomaForm, pairs
from console.diplomas.occasions import MEMBERS, NOMINATIONS, Occasion
from console.diplomas.recipients import EACH_DIVISION, Diploma, diplomas_for, nominated
from console.fields import store_uploads
from models import Shift
from runtime.database.transactions import transaction
from runtime.engine.replicas import find_row
from runtime.media import IMAGE_MB
from runtime.site_profile import (
    MEDIA_OWNER,
    Letterhead,
    camp_name,
    letterhead,
    save_letterhead,
    save_site_profile,
    site_profile,
)
from runtime.web.versions import versioned
from scenarios.wording import Action

AT_ONCE = 300

# "For courage" reads by itself, and "The friendliest team" needs "in the nomination" before it.
_SAYS_WHAT_FOR = re.compile(r"(за|for)\s", re.IGNORECASE)

LETTERHEAD_SAVED = Action("diplomas.letterhead_saved", "Changed the camp’s name, logo or signatories for diplomas")
NOMINATIONS_SAVED = Action("shift.nominations_saved", "Saved the nominations of “%(shift)s”")


class DiplomasPage(Page):
    section = "shifts"
    upload_mb = IMAGE_MB + 1

    def __init__(self) -> None:
        super().__init__(lazy_gettext("Diplomas"), endpoint="diplomas")

    @expose("/")
    def index(self) -> ResponseReturnValue:
        return redirect(url_for("shifts.index_view"))

    @expose("/game/<int:game_id>", methods=("GET", "POST"))
    def of_game(self, game_id: int) -> ResponseReturnValue:
        return self._page(occasions.of_game(find_row(game_id)))

    @expose("/shift/<int:shift_id>", methods=("GET", "POST"))
    def of_shift(self, shift_id: int) -> ResponseReturnValue:
        return self._page(occasions.of_shift(find_or_404(Shift, shift_id)))

    def _page(self, occasion: Occasion) -> ResponseReturnValue:
        chosen = _chosen(occasion)
        form = versioned("diplomas", lambda: _form(occasion, chosen))
        store_uploads(form, MEDIA_OWNER)
        if form.submitted():
            _remember(form, occasion)
            query: Any = {name: request.form[name] for name in CHOICES if name in request.form}
            return redirect(url_for(request.endpoint or "", **(request.view_args or {}), **query))
        diplomas = _diplomas(occasion, chosen)
        firsts = range(0, len(diplomas), AT_ONCE)
        first = request.args.get("from", 0, type=int)
        first = first if first in firsts else 0
        page: str = self.render(
            "console/diplomas/page.html",
            form=form,
            occasion=occasion,
            chosen=chosen,
            diplomas=diplomas[first : first + AT_ONCE],
            parts=[(each, min(each + AT_ONCE, len(diplomas))) for each in firsts],
            first=first,
            query={name: request.args[name] for name in CHOICES if name in request.args},
            signatories=pairs(letterhead().signatories),
            says_what_for=_SAYS_WHAT_FOR.match,
        )
        return page, 400 if request.method == "POST" else 200


def _chosen(occasion: Occasion) -> dict[str, Any]:
    """What the address asks for. Where it says nothing, or nothing that can be used, the usual choice."""
    usual = {"who": next(iter(occasion.offers)), "division": occasion.usual_division, "places": 3}
    usual |= {"for_all": False, "event": occasion.title, "day": occasion.day, "on_blanks": False}
    asked = Choices(request.args)
    _offer(asked, occasion)
    asked.validate()
    return usual | {name: asked[name].data for name in CHOICES if name in request.args and not asked[name].errors}


def _form(occasion: Occasion, chosen: dict[str, Any]) -> DiplomaForm:
    stored = {"camp": camp_name(), "logo": site_profile().logo, "signatories": letterhead().signatories}
    shift = _nominating(occasion)
    form = DiplomaForm(submitted_data(), data=chosen | stored, nominations=shift.nominations if shift else "")
    _offer(form, occasion)
    if shift is None:
        del form.nominations
    return form


def _nominating(occasion: Occasion) -> Shift | None:
    """The shift whose nominations are edited here, as it is stored now."""
    return find_or_404(Shift, occasion.shift.id) if occasion.shift and occasion.is_whole_shift else None


def _offer(form: Choices, occasion: Occasion) -> None:
    form.who.choices = [SelectChoice(value, label) for value, label in occasion.offers.items()]
    form.division.choices = [
        SelectChoice("", gettext("Among all")),
        SelectChoice(EACH_DIVISION, gettext("In each division")),
        *(SelectChoice(name, gettext("Only in “%(division)s”", division=name)) for name in occasion.divisions),
    ]


def _remember(form: DiplomaForm, occasion: Occasion) -> None:
    with transaction():
        profile, shift = site_profile(), _nominating(occasion)
        camp = form.camp.data or ""
        # While it is the site's name, it follows that.
        typed = Letterhead(camp=None if camp == profile.name else camp, signatories=form.signatories.data or "")
        if typed != letterhead() or form.logo.data != profile.logo:
            save_letterhead(typed)
            save_site_profile(profile.model_copy(update={"logo": form.logo.data}))
            note(LETTERHEAD_SAVED())
        if shift and form.nominations.data != shift.nominations:
            Shift.update(nominations=form.nominations.data).where(Shift.id == shift.id).execute()
            note(NOMINATIONS_SAVED(shift=shift.name))


def _diplomas(occasion: Occasion, chosen: dict[str, Any]) -> list[Diploma]:
    if occasion.shift and chosen["who"] == NOMINATIONS:
        return nominated(occasion.shift, pairs(occasion.shift.nominations))
    return diplomas_for(
        occasion.contestants(chosen["who"]),
        division=chosen["division"],
        places=chosen["places"],
        for_all=chosen["for_all"],
        for_members=chosen["who"] == MEMBERS,
    )
