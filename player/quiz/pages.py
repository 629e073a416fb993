"""Where the projector's QR code leads in a quiz that takes guests."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import lazy_gettext
from wtforms import StringField
from wtforms.validators import Length

from player.quiz.guests import admit, require_announced_quiz
from runtime.services import services
from runtime.shifts.roster import may_enter
from runtime.validation import parse
from runtime.web.forms import BaseForm, clean, required
from runtime.web.handover import hand_over
from runtime.web.identity import admits_passes, current_actor
from scenarios.quiz.commands import GUEST_NAME_LENGTH, JoinAsGuest
from scenarios.refusals import Refusal
from scenarios.state import LIVE

blueprint = Blueprint("quiz_pages", __name__)


class GuestForm(BaseForm):
    name = StringField(
        lazy_gettext("Your name"),
        [required(), Length(max=GUEST_NAME_LENGTH)],
        [clean],
        description=lazy_gettext("Everyone will see it on the big screen."),
        render_kw={"autocomplete": "off", "autocapitalize": "words", "autofocus": True},
    )


@blueprint.route("/games/<int:game_id>/guest", methods=["GET", "POST"])
@admits_passes
def guest(game_id: int) -> ResponseReturnValue:
    """Whoever is signed in already plays as themselves. So a guest who scans again keeps their seat, or their ban."""
    with services().engine.reading(game_id) as replica:
        require_announced_quiz(replica)
        game = replica.game
        title, is_open = game.title, game.status in LIVE and game.play.settings.guests
    actor, game_page = current_actor(), url_for("pages.game", game_id=game_id)
    if not is_open or (actor and may_enter(game_id, actor)):
        return redirect(game_page)
    form, status = GuestForm(request.form), 200
    if form.submitted():
        try:
            return hand_over(admit(game_id, parse(JoinAsGuest, {"name": form.name.data})), game_page)
        except Refusal as refusal:
            form.show(refusal)
            status = refusal.status
    return render_template("player/quiz/guest.html", form=form, title=title), status
