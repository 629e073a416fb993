"""A knockout that one person can play: stand-ins have joined it, and their choices fall to chance."""

from flask import Flask
from flask_babel import gettext
from peewee import ModelSelect

from console.demo_bots import let_move, stand_ins
from console.demo_edits import game_is_changed
from models import Account, Entrant, Game, Winner
from runtime.services import services
from scenarios.refusals import Text
from scenarios.state import SERVER, Status

STAND_INS = 3
REJOIN_EVERY_MS = 2_000


def add_demo(players: list[Account]) -> None:
    file = {
        "kind": "knockout",
        "title": gettext("Zero or one (demo)"),
        "prize": gettext("A bar of chocolate"),
        "settings": {"turn_s": 10, "field": "byes"},
    }
    game = services().games.create(file, SERVER, [Status.WAITING_ACTIVE], is_demo=True)
    let_move(game, stand_ins(gettext("Robot-%(number)s", number=number + 1) for number in range(STAND_INS)))


def rejoin_after_reset(app: Flask) -> None:
    """A reset empties the field. A game that the organiser has changed is hers, and gets no stand-ins."""
    robots = Account.select().where(Account.is_demo, Account.blocked).order_by(Account.id)
    joined = Entrant.select(Entrant.game).where(Entrant.account.in_(robots.select(Account.id)))
    waiting = (Game.status == Status.WAITING_ACTIVE) & Game.is_demo & Game.suspended_at.is_null()
    for game in list(Game.select().where(waiting, Game.kind == "knockout", Game.id.not_in(joined))):
        if not game_is_changed(game):
            with app.app_context():
                let_move(game.id, list(robots.limit(STAND_INS)))


def owed(game: Game, players: "ModelSelect[Account]") -> Text | None:
    unpaid = Winner.select().where(Winner.game == game, Winner.account.in_(players), Winner.handed_over_at.is_null())
    if (winner := unpaid.first()) is None:
        return None
    return Text("“%(name)s” stays: %(login)s has not had the prize yet.", name=game.title, login=winner.account.login)
