"""A game's judges: making, printing, replacing and removing their cards."""

from flask import abort, flash, redirect, request, url_for
from flask.typing import ResponseReturnValue
from flask_admin import expose
from flask_babel import gettext, lazy_gettext
from wtforms import IntegerField, SelectMultipleField, StringField
from wtforms.validators import DataRequired, InputRequired, Length, NumberRange

from console.base import Page, find_or_404
from console.games import game_url
from console.judged.judge_cards import panel_of, printed_cards, titles_of
from models import Game
from runtime.kinds.judged.authored import stations_of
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

USUAL_JURY = 3
MOST_AT_ONCE = 30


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
        game = _requested_game()
        panel, preset = panel_of(game), game.settings.get("preset", "stations")
        judges, titles = panel.judges(), titles_of(game)
        # A station has a judge of its own. In any other event each judge marks everything.
        jury = None if preset == "stations" else JuryForm(submitted_data(), count=USUAL_JURY if preset == "jury" else 1)
        if request.method == "POST" and (jury is None or jury.submitted()):
            try:
                if jury is None:
                    _appoint_to_stations(game)
                else:
                    _appoint_jury(game, jury.count.data or 0)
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

    @expose("/edit", methods=("GET", "POST"))
    def edit(self) -> ResponseReturnValue:
        game, number = _requested_game(), request.args.get("judge", type=int)
        panel = panel_of(game)
        judge = panel.judge(number) if number else None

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

    @expose("/cards", methods=("GET", "POST"))
    @only_shows
    def cards(self) -> ResponseReturnValue:
        game = _requested_game()
        page: str = self.render(
            "console/judged/judge_cards.html",
            game=game,
            cards=printed_cards(game, request.args.get("judge", type=int)),
            is_reachable=shareable() is not None,
        )
        return page

    @expose("/replace", methods=("POST",))
    def replace(self) -> ResponseReturnValue:
        panel = panel_of(game := _requested_game())
        judge = panel.judge(request.form.get("judge", type=int))
        require_as_asked(replacing(judge))
        panel.replace_card(judge)
        return redirect(url_for(".cards", id=game.id, judge=judge.number))

    @expose("/remove", methods=("POST",))
    def remove(self) -> ResponseReturnValue:
        panel = panel_of(game := _requested_game())
        judge = panel.judge(request.form.get("judge", type=int))
        require_as_asked(removing(judge))
        panel.dismiss(judge)
        flash(gettext("The card no longer works."), "success")
        return redirect(url_for(".index", id=game.id))


def _requested_game() -> Game:
    game = find_or_404(Game, request.args.get("id", type=int))
    return game if game.kind == "judged" else abort(404)


def _appoint_to_stations(game: Game) -> None:
    panel, stations = panel_of(game), stations_of(game)
    for number in panel.without_judge():
        panel.appoint(stations[number - 1].judge or stations[number - 1].title, [number])


def _appoint_jury(game: Game, count: int) -> None:
    """Brings the jury up to `count`, so that asking twice makes no more cards."""
    panel, stations = panel_of(game), list(titles_of(game))
    for number in range(len(panel.judges()) + 1, count + 1) if stations else ():
        panel.appoint(gettext("Judge %(number)s", number=number), stations)
