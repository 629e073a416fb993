"""The console's first page: the games that need an eye, the first steps, and the demo."""

from contextlib import suppress
from typing import NamedTuple

from flask import flash, redirect, url_for
from flask.typing import ResponseReturnValue
from flask_admin import AdminIndexView, expose
from flask_babel import gettext, lazy_gettext

from console import demo
from console.base import STAFF, Guarded
from models import Account, Game, Member, Team
from runtime.games import live_first
from runtime.services import services
from runtime.web.identity import require_sign_in
from scenarios.refusals import Refusal
from scenarios.state import Actor, Role, Status

GAMES_SHOWN = 20


class Step(NamedTuple):
    done: bool
    text: str
    url: str


class Dashboard(Guarded, AdminIndexView):
    roles = STAFF
    icon = "home"

    def __init__(self) -> None:
        super().__init__(lazy_gettext("Overview"))

    @expose("/")
    def index(self) -> ResponseReturnValue:
        actor = require_sign_in().actor
        is_organiser = actor.role is Role.ORGANISER
        by_staff = Game.host.is_null() | Game.host.in_(Account.select(Account.id).where(Account.role != Role.PLAYER))
        games = Game.select().where(Game.suspended_at.is_null(False) | (Game.listed & by_staff & ~Game.practice))
        live = list(live_first(games).limit(GAMES_SHOWN))
        drafts = games.where(Game.status == Status.DEVELOP).order_by(Game.id.desc()).limit(GAMES_SHOWN)
        page: str = self.render(
            "console/dashboard.html",
            is_organiser=is_organiser,
            live=live,
            drafts=list(drafts) if is_organiser else [],
            staff_views=_staff_views(live, actor),
            steps=_first_steps() if is_organiser else [],
            demo_players=demo.players() if is_organiser else [],
        )
        return page

    @expose("/demo/passwords", methods=("POST",))
    def demo_passwords(self) -> ResponseReturnValue:
        require_sign_in(Role.ORGANISER)
        page: str = self.render("console/demo_passwords.html", passwords=demo.renew_passwords())
        return page

    @expose("/demo/remove", methods=("POST",))
    def remove_demo(self) -> ResponseReturnValue:
        require_sign_in(Role.ORGANISER)
        demo.remove()
        flash(gettext("The demo is removed."), "success")
        return redirect(url_for(".index"))


def _staff_views(games: list[Game], actor: Actor) -> dict[int, object]:
    views = {}
    for game in games:
        with suppress(Refusal):
            views[game.id] = services().engine.view(game.id, actor)["staff"]
    return views


def _first_steps() -> list[Step]:
    own_games = Game.select().where(~Game.is_demo, Game.listed, ~Game.practice)
    own_teams = Team.select().where(~Team.is_demo)
    steps = [
        Step(own_games.exists(), gettext("Write a quest: its points, hints and codes"), url_for("dozor.create_view")),
        Step(own_teams.exists(), gettext("Create the teams"), url_for("teams.index_view")),
        Step(
            own_teams.join(Member).exists(),
            gettext("Show each team its invitation, so that players join from their phones"),
            url_for("teams.index_view"),
        ),
        Step(
            own_games.where(Game.status != Status.DEVELOP).exists(),
            gettext("Check the signal along the route, and announce the game"),
            url_for("dozor.index_view"),
        ),
    ]
    return [] if all(step.done for step in steps) else steps
