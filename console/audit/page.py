"""The audit log's page: newest first, by game and by person."""

from flask import request
from flask.typing import ResponseReturnValue
from flask_admin import expose
from flask_babel import lazy_gettext

from console.base import Page
from models import Account, AuditEntry, Game
from runtime import audit
from runtime.accounts.names import find_account
from runtime.accounts.passes import is_person
from runtime.database.transactions import LARGEST_ID
from runtime.web.forms import clean

PAGE_SIZE = 50
GAMES_OFFERED = 200


def _id_argument(name: str) -> int | None:
    number = request.args.get(name, 0, type=int)
    return number if 0 < number <= LARGEST_ID else None


class AuditPage(Page):
    icon = "clock"

    def __init__(self) -> None:
        super().__init__(lazy_gettext("Audit log"), endpoint="audit")

    @expose("/")
    def index(self) -> ResponseReturnValue:
        """Pages begin at an entry rather than at an offset, so that new entries do not shift them."""
        game, before, login = _id_argument("game"), _id_argument("before"), clean(request.args.get("person"))
        query = AuditEntry.select().order_by(AuditEntry.id.desc())
        if game:
            query = query.where(AuditEntry.game == game)
        if login:
            account = found.id if (found := find_account(login)) else 0
            query = query.where((AuditEntry.actor == account) | (AuditEntry.person == account))
        if before:
            query = query.where(AuditEntry.id < before)
        entries = list(query.limit(PAGE_SIZE + 1))
        logged = Game.id.in_(AuditEntry.select(AuditEntry.game)) & ~Game.practice
        games = Game.select().where(logged | (Game.id == (game or 0)))
        page: str = self.render(
            "console/audit/page.html",
            lines=[(entry, audit.text_of(entry)) for entry in entries[:PAGE_SIZE]],
            older=entries[PAGE_SIZE - 1].id if len(entries) > PAGE_SIZE else None,
            before=before,
            filters={"game": game, "person": login or None},
            games=games.order_by(Game.id != (game or 0), Game.id.desc()).limit(GAMES_OFFERED),
            staff=Account.select().where(Account.role != "player", is_person()).order_by(Account.login_key),
        )
        return page
