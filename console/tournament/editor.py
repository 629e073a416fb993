"""The organisers' list of tournaments, and the form for one."""

from typing import Any

from flask import flash, redirect
from flask.typing import ResponseReturnValue
from flask_admin import expose
from flask_babel import gettext, lazy_gettext
from wtforms import FormField, SelectChoice, SelectField

from console.actions import note
from console.games import GameForm, GameRecords, game_url
from console.tournament.next_week import existing_repeat, repeat_next_week
from models import Game
from runtime import audit
from runtime.kinds.registry import KINDS
from runtime.kinds.tournament.entrants import Directory, by_name, drafted
from runtime.kinds.tournament.facts import facts_of
from runtime.kinds.tournament.form import SetupForm
from runtime.kinds.tournament.league import seasons
from runtime.kinds.tournament.texts_form import TextsForm
from runtime.services import services
from runtime.site_profile import site_profile
from runtime.validation import parse
from runtime.web.forms import BaseForm, submitted_data
from runtime.web.identity import require_sign_in
from runtime.web.language import explain
from runtime.web.versions import versioned
from scenarios.refusals import Refusal
from scenarios.tournament.commands import SetTexts


class TournamentForm(GameForm):
    settings = FormField(SetupForm)
    season_id = SelectField(lazy_gettext("Season"), coerce=lambda value: int(value) if value else None)


class TournamentRecords(GameRecords):
    kind = "tournament"
    icon = "tournament"
    form = TournamentForm
    list_template = "console/tournament/list.html"
    edit_template = "console/tournament/form.html"
    create_label = lazy_gettext("New tournament")
    empty_text = lazy_gettext("Create your first tournament. Pick a game or a sport, and add the entrants.")

    def __init__(self) -> None:
        super().__init__(lazy_gettext("Tournaments"))

    def overview(self, row: Game) -> dict[str, Any]:
        setup = KINDS[self.kind].content(row)
        return {
            "setup": setup,
            "facts": facts_of(setup),
            "listed": list(by_name(setup.listed)),
            "directory": Directory(row.shift_id),
        }

    def form_for(self, row: Game) -> BaseForm:
        form: Any = super().form_for(row)
        ticked = sent.getlist("players") if (sent := submitted_data()) else []
        form.settings.start_from(Directory(form.data.get("shift_id")), drafted(row), ticked)
        _offer_seasons(form, row)
        return form  # type: ignore[no-any-return]

    def write(self, form: Any, row: Game) -> None:
        super().write(form, row)
        row.settings = form.settings.chosen().model_dump()
        row.save()
        if form.season_id and form.season_id.data != form.season_id.object_data:
            seasons.put_in(seasons.find_season(form.season_id.data) if form.season_id.data else None, row.id)

    def save(self, form: Any, row: Game) -> None:
        super().save(form, row)
        form.settings.tell_of_repeats()

    @expose("/texts/", methods=("GET", "POST"))
    def texts(self) -> ResponseReturnValue:
        row = self.requested_row()
        form = versioned(f"texts:{row.id}", lambda: TextsForm(submitted_data(), data=self.requested_row().settings))
        if form.submitted():
            try:
                services().engine.execute(row.id, require_sign_in().actor, parse(SetTexts, form.data))
            except Refusal as refusal:
                form.show(refusal)
            else:
                flash(gettext("Saved."), "success")
                return redirect(game_url(row.id))
        page: str = self.render("console/tournament/texts.html", form=form, row=row)
        return page, 400 if form.errors else 200

    @expose("/again/", methods=("POST",))
    def again(self) -> ResponseReturnValue:
        original, now = self.requested_row(), services().clock()
        if copy := existing_repeat(original, now):
            flash(gettext("Next week’s tournament already exists. This is it."), "message")
            return redirect(game_url(copy.id))
        try:
            copy = repeat_next_week(original, now)
        except Refusal as refusal:
            flash(explain(refusal), "error")
            return redirect(game_url(original.id))
        note(audit.GAME_COPIED(title=original.title), game=copy.id)
        flash(gettext("This is next week’s tournament. Check it, and announce it."), "success")
        return redirect(game_url(copy.id))


def _offer_seasons(form: Any, row: Game) -> None:
    """A site with no seasons shows no such field. A new tournament is offered the newest one."""
    offered = list(seasons.newest_first())
    if not (offered and site_profile().has_league):
        del form.season_id
        return
    own = seasons.season_of(row) if row.id else None
    form.season_id.choices = [
        SelectChoice("", gettext("No season")),
        *(SelectChoice(str(each.id), each.name) for each in offered),
    ]
    form.season_id.process(submitted_data(), own and own.id)
    if not (row.id or submitted_data()) and seasons.has_room(offered[0]):
        form.season_id.data = offered[0].id
