"""The console's first page: the games that need an eye, the steps of a first shift, and the demo."""

from contextlib import suppress
from typing import NamedTuple

from flask import flash, redirect, url_for
from flask.typing import ResponseReturnValue
from flask_admin import AdminIndexView, expose
from flask_babel import gettext, lazy_gettext

from console import demo, demo_removal
from console.actions import note
from console.base import STAFF, Guarded
from console.games import game_url
from console.kinds import GAMES
from models import Account, Game, RosterEntry, Shift
from runtime.backups.stored_backups import StoredBackups
from runtime.games import by_staff, live_first
from runtime.services import services
from runtime.shifts.finding import current_shift
from runtime.web.identity import require_sign_in
from runtime.web.language import say
from runtime.web.questions import require_as_asked
from scenarios.refusals import Refusal
from scenarios.state import Actor, Role, Status
from scenarios.wording import Action

GAMES_SHOWN = 20
FINISHED_SHOWN = 5

DEMO_PASSWORDS_RENEWED = Action("demo.passwords_renewed", "Renewed the demo’s passwords")
DEMO_REMOVED = Action("demo.removed", "Removed the demo")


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
        shift = current_shift(services().clock()) if is_organiser else None
        games = Game.select().where(Game.suspended_at.is_null(False) | (Game.listed & by_staff() & ~Game.practice))
        live = list(live_first(games).limit(GAMES_SHOWN))
        drafts = games.where(Game.status == Status.DEVELOP).order_by(Game.id.desc()).limit(GAMES_SHOWN)
        finished = games.where(Game.status == Status.FINISHED, Game.suspended_at.is_null())
        backup = StoredBackups(services().settings.data).last_made()
        page: str = self.render(
            "console/dashboard.html",
            is_organiser=is_organiser,
            live=live,
            drafts=list(drafts) if is_organiser else [],
            finished=list(finished.order_by(Game.finished_at.desc()).limit(FINISHED_SHOWN)),
            backup=backup,
            notices=[notice for game in GAMES for notice in game.notices(actor)],
            staff_views=_staff_views(live, actor),
            shift=shift,
            steps=_first_steps(shift, backed_up=backup is not None) if is_organiser else [],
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


def _first_steps(shift: Shift | None, *, backed_up: bool) -> list[Step]:
    """They lead to the end of the first game, and go once that is backed up or a second one is over."""
    own_games = Game.select().where(~Game.is_demo, Game.listed, ~Game.practice, by_staff()).order_by(Game.id)
    played = own_games.where(Game.status == Status.FINISHED).count()
    if played > 1 or (played and backed_up):
        return []
    announced = own_games.where(Game.status.not_in([Status.DEVELOP, Status.CANCELLED])).first()
    game = announced or own_games.where(Game.status == Status.DEVELOP).first()
    roster = Account.select().join(RosterEntry).where(RosterEntry.shift == shift)
    import_url = url_for("roster_import.index", shift=shift and shift.id)
    kind, writing = next((each.kind, each.first_step) for each in GAMES if each.first_step)
    game_page = game_url(game.id) if game else url_for(f"{kind}.create_view")
    return [
        Step(roster.exists(), gettext("Import the roster from a spreadsheet: names and teams"), import_url),
        Step(
            roster.where(Account.seen_at.is_null(False)).exists(),
            gettext("Print the login cards, and try one with a phone"),
            url_for("cards.sheets", shift=shift.id) if shift else import_url,
        ),
        Step(game is not None, say(writing), game_page),
        Step(announced is not None, gettext("Rehearse it, print its labels, and announce it"), game_page),
        Step(
            own_games.where(Game.counted).exists(),
            gettext("Choose the games that count in the shift’s standings"),
            url_for("standings.show", shift_id=shift.id) if shift else import_url,
        ),
        Step(backed_up, gettext("Make a backup, and keep it on another disk"), url_for("server.index")),
    ]
