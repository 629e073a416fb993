"""Quests: their rules, their teams and routes, and the log of codes."""

from typing import Any

from flask import flash, redirect, request, url_for
from flask.typing import ResponseReturnValue
from flask_admin import expose
from flask_babel import gettext, lazy_gettext

from console.actions import note
from console.base import submitted_data
from console.dozor import log, routes
from console.dozor.editing.cautions import cautions
from console.dozor.editing.rules_form import PRESETS, QuestForm, first_preset
from console.dozor.running.overview import has_edited_rules, in_play
from console.games import GameRecords, game_url, require_draft
from models import Game
from runtime.database.transactions import transaction
from runtime.kinds.dozor.file import kept_settings
from runtime.kinds.registry import KINDS
from runtime.web.forms import BaseForm
from runtime.web.versions import versioned
from scenarios.dozor.publishing import LIVE_RULES
from scenarios.dozor.quest import Settings
from scenarios.refusals import Refusal
from scenarios.wording import Action

ROUTES_CHANGED = Action("dozor.routes_changed", "Changed the teams and their routes")


def _kept_for_drafts(row: Game) -> tuple[object, ...]:
    """What the form holds that cannot reach players once they have the quest."""
    rules = Settings.model_validate(row.settings).model_dump(exclude=set(LIVE_RULES))
    return rules, row.title, row.starts_at, row.timezone, row.auto_start, row.shift_id, row.roster_only


class QuestRecords(GameRecords):
    kind = "dozor"
    icon = "dozor"
    form = QuestForm
    edit_template = "console/dozor/editing/quest.html"
    create_label = lazy_gettext("New quest")
    empty_text = lazy_gettext("Write your first quest. Give it a title, then add points with hints and codes.")

    def __init__(self) -> None:
        super().__init__(lazy_gettext("Dozor"))

    def overview(self, row: Game) -> dict[str, Any]:
        quest = KINDS[self.kind].content(row)
        return {"quest": quest, "cautions": cautions(row, quest)} | in_play(row, quest)

    def new_row(self) -> Game:
        row = super().new_row()
        row.settings = dict(PRESETS[first_preset()])
        return row

    def form_for(self, row: Game) -> BaseForm:
        form: Any = super().form_for(row)
        if submitted_data() is None:
            form.description.data = row.settings.get("description", "")
        return form  # type: ignore[no-any-return]

    def page_context(self, row: Game) -> dict[str, Any]:
        return {"presets": PRESETS, "preset": first_preset(), "live_rules": LIVE_RULES}

    def check_editable(self, row: Game) -> None:
        """The description and some rules can be edited at any time, so `write` decides."""

    def write(self, form: Any, row: Game) -> None:
        before = _kept_for_drafts(row)
        super().write(form, row)
        row.settings = kept_settings(
            row.settings | form.settings.form.chosen() | {"description": form.description.data}
        )
        row.save()
        if _kept_for_drafts(row) != before:
            require_draft(row.id)

    def url_after_save(self, row: Game) -> str:
        if has_edited_rules(row):
            return url_for("dozor_live.publish", id=row.id)
        return super().url_after_save(row)

    @expose("/teams/", methods=("GET", "POST"))
    def teams_view(self) -> ResponseReturnValue:
        game = self.requested_row()
        form = versioned(f"routes:{game.id}", lambda: routes.form_for(self.requested_row()))
        submitted = form.submitted()
        try:
            require_draft(game.id)
            if submitted:
                with transaction():
                    routes.write(form, game)
                    note(ROUTES_CHANGED(), game=game.id)
                flash(gettext("Saved."), "success")
                return redirect(game_url(game.id))
        except Refusal as refusal:
            form.show(refusal)
        page: str = self.render("console/dozor/teams.html", form=form, row=game, **routes.page_context(game))
        return page, 400 if form.errors and request.method == "POST" else 200

    @expose("/log/")
    def log_view(self) -> ResponseReturnValue:
        game = self.requested_row()
        page: str = self.render("console/dozor/log.html", game=game, lines=log.lines(game.id), limit=log.LINES_SHOWN)
        return page
