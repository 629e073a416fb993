"""The caller's own details and results."""

from typing import Annotated

from flask.typing import ResponseReturnValue
from pydantic import BaseModel, StringConstraints

from models import Game
from player.api.games import KindQuery
from player.api.routing import json_body, parse_query, route
from runtime.accounts.history import Played, describe, history_of
from runtime.kinds.registry import KINDS
from runtime.services import services
from runtime.validation import parse
from runtime.web.identity import require_sign_in
from runtime.web.language import language
from scenarios.commands import NO_NUL
from scenarios.state import Role

Short = Annotated[str, StringConstraints(strip_whitespace=True, max_length=120, pattern=NO_NUL)]


class Details(BaseModel):
    """A field that is left out stays as it is; an empty one is cleared."""

    name: Short | None = None
    phone: Short | None = None


class Me(Details):
    login: str
    role: Role


class History(BaseModel):
    games: list[Played]
    next_page: int | None


@route("GET", "/me", reply=Me)
def get_me() -> ResponseReturnValue:
    """The caller's account."""
    sign_in = require_sign_in()
    account = sign_in.account
    return Me(login=account.login, name=account.name, phone=account.phone, role=sign_in.actor.role).model_dump()


@route("PATCH", "/me", body=Details, reply=Me)
def change_me() -> ResponseReturnValue:
    """Change the caller's name or phone number. A name that a roster gave to a card's holder cannot be changed."""
    account, details = require_sign_in().account, parse(Details, json_body())
    services().accounts.change_own_details(account, details.name, details.phone)
    return get_me()


@route("GET", "/me/history", query=KindQuery, reply=History)
def get_history() -> ResponseReturnValue:
    """The caller's finished games, newest first."""
    results, query = history_of(require_sign_in().account), parse_query(KindQuery)
    rows, next_page = query.take(results.where(Game.kind == query.kind) if query.kind else results)
    titles = (KINDS[row.game.kind].title_in(language(), row.game) for row in rows)
    games = [describe(row).model_copy(update={"title": title}) for row, title in zip(rows, titles, strict=True)]
    return History(games=games, next_page=next_page).model_dump()
