"""The duel in the console: opening the queue, and the time for a turn."""

from flask import flash, redirect, url_for
from flask.typing import ResponseReturnValue
from flask_admin import expose
from flask_babel import gettext, lazy_gettext
from wtforms import BooleanField

from console.actions import note
from console.base import Page, submitted_data
from console.fields import number_field
from models import Account, Entrant, Game
from runtime.kinds.duel import queue
from runtime.services import services
from runtime.web.forms import BaseForm
from runtime.web.versions import versioned
from scenarios.state import Status
from scenarios.wording import Action

LONGEST_TURN_S = 600
DUELS_SHOWN = 10

SETTINGS_CHANGED = Action("duel.settings_changed", "Changed the duels’ settings")


class DuelForm(BaseForm):
    queue_open = BooleanField(
        lazy_gettext("Players may search for duels"),
        description=lazy_gettext("Closing cancels the searches. Duels that have begun are played to the end."),
    )
    turn_seconds = number_field(lazy_gettext("Seconds for a turn"), 1, LONGEST_TURN_S)


class DuelPage(Page):
    icon = "duel"

    def __init__(self) -> None:
        super().__init__(lazy_gettext("Guess the number"), endpoint="duel")

    @expose("/", methods=("GET", "POST"))
    def index(self) -> ResponseReturnValue:
        form = versioned(
            "duel", lambda: DuelForm(submitted_data(), queue_open=queue.is_open(), turn_seconds=queue.turn_s())
        )
        if form.submitted():
            queue.DuelQueue(services()).configure(**form.data)
            note(SETTINGS_CHANGED())
            flash(gettext("Saved."), "success")
            return redirect(url_for(".index"))
        duels = Game.select().where(Game.kind == "duel", ~Game.practice)
        page: str = self.render(
            "console/duel/page.html",
            form=form,
            searching=queue.waiting(services().clock()).count(),
            latest=[(duel, _players(duel)) for duel in duels.order_by(Game.id.desc()).limit(DUELS_SHOWN)],
            running=duels.where(Game.status == Status.ACTIVE).count(),
            played=duels.where(Game.status == Status.FINISHED).count(),
        )
        return page, 400 if form.errors else 200


def _players(duel: Game) -> list[str]:
    return [account.login for account in Account.select().join(Entrant).where(Entrant.game == duel)]
