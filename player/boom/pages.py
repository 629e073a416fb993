"""Opening a table of one's own, and the rules."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext, lazy_gettext
from wtforms import FieldList, RadioField, SelectChoice, SelectField, StringField
from wtforms.validators import Length

from runtime import audit
from runtime.kinds.boom.file import USUAL
from runtime.kinds.boom.forms import seats_field, set_choice, set_field
from runtime.kinds.boom.question_sets import playable, sets_for
from runtime.services import services
from runtime.web.forms import BaseForm, clean
from runtime.web.identity import require_sign_in
from runtime.web.language import duration, language
from scenarios.boom import quiz
from scenarios.boom.commands import JoinTable
from scenarios.contract import Json
from scenarios.refusals import Refusal
from scenarios.state import Status

blueprint = Blueprint("boom_tables", __name__, url_prefix="/boom")

CLOCKS_S = (30, 60, 90, 120, 180, 300)


class TableForm(BaseForm):
    question_set = set_field()
    device = RadioField(
        lazy_gettext("How you play"),
        choices=[
            SelectChoice("shared", lazy_gettext("All on this device")),
            SelectChoice("own", lazy_gettext("Each on their own phone")),
        ],
        default="shared",
    )
    seats = seats_field(default=2)
    clock_s = SelectField(
        lazy_gettext("Each player’s time"),
        choices=[SelectChoice(str(s), duration(s)) for s in CLOCKS_S],
        coerce=int,
        default=USUAL.clock_s,
    )
    names = FieldList(
        StringField(validators=[Length(max=quiz.NAME_LENGTH)], filters=[clean]),
        min_entries=quiz.MOST_SEATS,
        max_entries=quiz.MOST_SEATS,
    )

    def game_file(self, title: str) -> Json:
        typed = enumerate(self.names.data[: self.seats.data], start=1)
        names = [name or gettext("Player %(number)s", number=number) for number, name in typed]
        return {
            "kind": "boom",
            "title": title,
            "question_set": self.question_set.data,
            "names": names if self.device.data == "shared" else None,
            "settings": {"seats": self.seats.data, "clock_s": self.clock_s.data},
        }


@blueprint.route("/new", methods=["GET", "POST"])
def new_table() -> ResponseReturnValue:
    sign_in, smena = require_sign_in(), services()
    sets = {row.id: row for row in playable(sets_for(sign_in.actor.role), language())}
    form = TableForm(request.form, names=[sign_in.account.login])
    form.question_set.choices = [set_choice(row) for row in sets.values()]
    if form.submitted():
        file = form.game_file(sets[form.question_set.data].title)
        try:
            game = smena.games.create(file, sign_in.actor, [Status.WAITING_ACTIVE])
            audit.record_creation(smena.clock(), sign_in.actor, game)
            if not file["names"]:
                smena.engine.execute(game, sign_in.actor, JoinTable())
        except Refusal as refusal:
            form.show(refusal)
        else:
            return redirect(url_for("pages.game", game_id=game))
    return render_template("player/boom/new.html", form=form), 400 if request.method == "POST" else 200


@blueprint.get("/rules")
def rules() -> ResponseReturnValue:
    return render_template("player/boom/rules.html", usual=USUAL)
