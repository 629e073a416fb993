from typing import Annotated

from flask import request
from flask.typing import ResponseReturnValue
from pydantic import BaseModel, StringConstraints

from player.api.routing import json_body, route
from runtime.services import services
from runtime.shifts.cards import Cards
from runtime.validation import parse
from runtime.web.identity import admits_passes, require_sign_in

Typed = Annotated[str, StringConstraints(max_length=1000)]


class Credentials(BaseModel):
    login: Typed
    password: Typed


class Card(BaseModel):
    card: Typed


class NewAccount(Credentials):
    phone: Typed | None = None


class Token(BaseModel):
    login: str
    token: str


class Done(BaseModel):
    ok: bool = True


@route("POST", "/accounts", body=NewAccount, reply=Token, status=201)
def create_account() -> ResponseReturnValue:
    """Register a player."""
    body = parse(NewAccount, json_body())
    sign_in = services().accounts.register(body.login, body.password, body.phone)
    return Token(login=sign_in.account.login, token=sign_in.secret).model_dump(), 201


@route("POST", "/tokens", body=Credentials | Card, reply=Token)
def create_token() -> ResponseReturnValue:
    """Sign in with a password or with the code on a card. `login` may be the account's phone number."""
    data, address = json_body(), request.remote_addr or ""
    if isinstance(data, dict) and "card" in data:
        sign_in = Cards(services()).sign_in(parse(Card, data).card, address)
    else:
        body = parse(Credentials, data)
        sign_in = services().accounts.sign_in(body.login, body.password, address)
    return Token(login=sign_in.account.login, token=sign_in.secret).model_dump()


@route("DELETE", "/tokens/current", reply=Done)
@admits_passes
def delete_token() -> ResponseReturnValue:
    """Sign out. The token stops working and its sockets are closed."""
    services().accounts.sign_out(require_sign_in())
    return Done().model_dump()
