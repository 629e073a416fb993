"""The console's first page: the games that need an eye, the first steps, and the demo."""

from contextlib import suppress

from flask import flash, redirect, url_for
from flask.typing import ResponseReturnValue
from flask_admin import AdminIndexView, expose
from flask_babel import gettext, lazy_gettext

from console import demo, demo_removal
from console.actions import note
from console.base import STAFF, Guarded
from console.first_steps import first_steps, own_games
from console.kinds import GAMES
from console.new_game import new_game_url
from console.site_form import PURPOSES
from models import Game
from runtime.backups.stored_backups import StoredBackups
from runtime.games import by_staff, live_first
from runtime.services import services
from runtime.shifts.finding import current_shift
from runtime.site_profile import site_profile
from runtime.web.identity import require_sign_in
from runtime.web.questions import require_as_asked
from scenarios.refusals import Refusal
from scenarios.state import Actor, Role, Status
from scenarios.wording import Action

GAMES_SHOWN = 20
FINISHED_SHOWN = 5

DEMO_PASSWORDS_RENEWED = Action("demo.passwords_renewed", "Renewed the demo’s passwords")
DEMO_REMOVED = Action("demo.removed", "Removed the demo")


class Dashboard(Guarded, AdminIndexView):
    roles = STAFF
    icon = "home"

    def __init__(self) -> None:
        super().__init__(lazy_gettext("Overview"))

    @expose("/")
    def index(self) -> ResponseReturnValue:
        actor, site = require_sign_in().actor, site_profile()
        is_organiser = actor.role is Role.ORGANISER
        shift = current_shift(services().clock()) if is_organiser else None
        games = Game.select().where(Game.suspended_at.is_null(False) | (Game.listed & by_staff() & ~Game.practice))
        live = list(live_first(games).limit(GAMES_SHOWN))
        drafts = games.where(Game.status == Status.DEVELOP).order_by(Game.id.desc()).limit(GAMES_SHOWN)
        finished = games.where(Game.status == Status.FINISHED, Game.suspended_at.is_null())
        backup = StoredBackups(services().settings.data).last_made()
        page: str = self.render(
            "console/dashboard.html",
            is_organiser=is_organiser,
            new_game_url=new_game_url(site),
            live=live,
            drafts=list(drafts) if is_organiser else [],
            finished=list(finished.order_by(Game.finished_at.desc()).limit(FINISHED_SHOWN)),
            backup=backup,
            notices=[notice for game in GAMES for notice in game.notices(actor)],
            staff_views=_staff_views(live, actor),
            shift=shift,
            purposes=PURPOSES if is_organiser and site.purpose is None and not own_games().exists() else None,
            steps=first_steps(site, shift, backed_up=backup is not None) if is_organiser else [],
            demo_players=demo.players() if is_organiser else [],
            demo_question=lambda: demo_removal.plan().question,
        )
        return page

    @expose("/demo/passwords", methods=("POST",))
    def demo_passwords(self) -> ResponseReturnValue:
        require_sign_in(Role.ORGANISER)
        passwords = demo.renew_passwords()
        note(DEMO_PASSWORDS_RENEWED())
        page: str = self.render("console/demo_passwords.html", passwords=passwords)
        return page

    @expose("/demo/remove", methods=("POST",))
    def remove_demo(self) -> ResponseReturnValue:
        require_sign_in(Role.ORGANISER)
        require_as_asked((removal := demo_removal.plan()).question)
        demo_removal.carry_out(removal)
        note(DEMO_REMOVED())
        flash(gettext("The demo is removed."), "success")
        return redirect(url_for(".index"))


def _staff_views(games: list[Game], actor: Actor) -> dict[int, object]:
    views = {}
    for game in games:
        with suppress(Refusal):
            views[game.id] = services().engine.view(game.id, actor)["staff"]
    return views
