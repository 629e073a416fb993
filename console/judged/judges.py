"""A game's judges: making, printing, replacing and removing their cards."""

from flask import flash, redirect, request, url_for
from flask.typing import ResponseReturnValue
from flask_admin import expose
from flask_babel import gettext, lazy_gettext
from wtforms import IntegerField, SelectMultipleField, StringField
from wtforms.validators import DataRequired, InputRequired, Length, NumberRange

from console.base import Page
from console.games import game_url
from console.judged.appointing import MOST_AT_ONCE, USUAL_JURY, appoint_jury, appoint_to_stations
from console.judged.judge_cards import panel_of, printed_cards, titles_of
from console.judged.requested import requested_contest
from models import Game
from runtime.kinds.judged.judges import CardHolder
from runtime.services import services
from runtime.web.forms import BaseForm, clean, required, submitted_data
from runtime.web.language import explain
from runtime.web.links import shareable
from runtime.web.questions import require_as_asked
from runtime.web.repeats import only_shows
from runtime.web.versions import versioned
from scenarios.commands import NAME_LENGTH
from scenarios.refusals import Refusal, Text


class JuryForm(BaseForm):
    count = IntegerField(lazy_gettext("How many judges"), [InputRequired(), NumberRange(1, MOST_AT_ONCE)])


class JudgeForm(BaseForm):
    name = StringField(lazy_gettext("Name"), [required(), Length(max=NAME_LENGTH)], [clean])
    stations = SelectMultipleField(
        lazy_gettext("What this judge marks"), [DataRequired(lazy_gettext("Tick at least one."))], coerce=int
    )


def replacing(judge: CardHolder) -> Text:
    return Text("Replace the card of “%(name)s”? The old one stops working at once. The marks stay.", name=judge.name)


def removing(judge: CardHolder) -> Text:
    return Text(
        "Remove the card of “%(name)s”? The marks that have arrived stay. Any that wait on the phone will not arrive.",
        name=judge.name,
    )


class Judges(Page):
    section = "judged"

    def __init__(self) -> None:
        super().__init__(lazy_gettext("Judges"), endpoint="judges", url="judged/judges")

    @expose("/", methods=("GET", "POST"))
    def index(self) -> ResponseReturnValue:
        game = requested_contest()
        panel, preset = panel_of(game), game.settings.get("preset", "stations")
        judges, titles = panel.judges(), titles_of(game)
        # A station has a judge of its own. In any other event each judge marks everything.
        jury = None if preset == "stations" else JuryForm(submitted_data(), count=USUAL_JURY if preset == "jury" else 1)
        if request.method == "POST" and (jury is None or jury.submitted()):
            try:
                if jury is None:
                    appoint_to_stations(game)
                else:
                    appoint_jury(game, jury.count.data or 0)
            except Refusal as refusal:
                flash(explain(refusal), "error")
                return redirect(url_for(".index", id=game.id))
            return redirect(url_for(".cards", id=game.id))
        page: str = self.render(
            "console/judged/judges.html",
            game=game,
            back_url=game_url(game.id),
            judges=judges,
            titles=titles,
            without_judge=[titles[number] for number in panel.without_judge()],
            seen=services().presence.last_contacts([judge.account for judge in judges]),
            jury=jury,
            replacing=replacing,
            removing=removing,
        )
        return page, 400 if jury and jury.errors else 200

    @expose("/new", methods=("GET", "POST"))
    def new(self) -> ResponseReturnValue:
        return self._form_page(requested_contest(), None)

    @expose("/edit", methods=("GET", "POST"))
    def edit(self) -> ResponseReturnValue:
        game = requested_contest()
        return self._form_page(game, panel_of(game).judge(request.args.get("judge", type=int)))

    def _form_page(self, game: Game, judge: CardHolder | None) -> ResponseReturnValue:
        panel = panel_of(game)

        def build() -> JudgeForm:
            form = JudgeForm(submitted_data(), obj=judge)
            form.stations.choices = list(titles_of(game).items())
            return form

        form = versioned(f"judge {judge.account}", build) if judge else build()
        if form.submitted():
            name, stations = form.name.data or "", form.stations.data or []
            try:
                if judge is None:
                    return redirect(url_for(".cards", id=game.id, judge=panel.appoint(name, stations).number))
                panel.change(judge, name, stations)
                flash(gettext("Saved. The printed card goes on working."), "success")
                return redirect(url_for(".index", id=game.id))
            except Refusal as refusal:
                form.show(refusal)
        page: str = self.render("console/judged/judge_form.html", game=game, judge=judge, form=form)
        return page, 400 if form.errors else 200

    @expose("/cards/", methods=("GET", "POST"))
    @only_shows
    def cards(self) -> ResponseReturnValue:
        game = requested_contest()
        page: str = self.render(
            "console/judged/judge_cards.html",
            game=game,
            cards=printed_cards(game, request.args.get("judge", type=int)),
            is_reachable=shareable() is not None,
        )
        return page

    @expose("/replace", methods=("POST",))
    def replace(self) -> ResponseReturnValue:
        panel = panel_of(game := requested_contest())
        judge = panel.judge(request.form.get("judge", type=int))
        require_as_asked(replacing(judge))
        panel.replace_card(judge)
        return redirect(url_for(".cards", id=game.id, judge=judge.number))

    @expose("/remove", methods=("POST",))
    def remove(self) -> ResponseReturnValue:
        panel = panel_of(game := requested_contest())
        judge = panel.judge(request.form.get("judge", type=int))
        require_as_asked(removing(judge))
        panel.dismiss(judge)
        flash(gettext("The card no longer works."), "success")
        return redirect(url_for(".index", id=game.id))
