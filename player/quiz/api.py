from flask.typing import ResponseReturnValue
from pydantic import BaseModel

from player.api.routing import json_body, route
from player.quiz.guests import admit
from runtime.validation import parse
from scenarios.quiz.commands import GuestName, JoinAsGuest


class NewGuest(BaseModel):
    name: GuestName


class GuestToken(BaseModel):
    team: str
    token: str


@route("POST", "/games/<int:game>/guests", body=NewGuest, reply=GuestToken, status=201)
def create_guest(game: int) -> ResponseReturnValue:
    """Join a hall quiz that takes guests, with a name alone. The token works in that game only."""
    name = parse(NewGuest, json_body()).name
    return GuestToken(team=name, token=admit(game, JoinAsGuest(name=name)).secret).model_dump(), 201
