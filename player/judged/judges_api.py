from flask.typing import ResponseReturnValue
from pydantic import BaseModel, Field

from player.api.routing import json_body, route
from runtime.engine.replicas import find_row
from runtime.kinds.judged.judges import Panel
from runtime.services import services
from runtime.validation import parse
from runtime.web.identity import require_sign_in
from scenarios.commands import Name, Number
from scenarios.judged.contest import MOST_STATIONS
from scenarios.refusals import Invalid, Text
from scenarios.state import Role


class NewJudge(BaseModel):
    name: Name
    stations: list[Number] = Field(min_length=1, max_length=MOST_STATIONS, description="Their numbers, from 1")


class JudgesCard(BaseModel):
    card: str | None = Field(description="`POST /tokens` takes it")
    number: int = Field(description="The judge's, as the game's views have it")


@route("POST", "/games/<int:game>/judges", body=NewJudge, reply=JudgesCard, status=201)
def appoint_judge(game: int) -> ResponseReturnValue:
    """Make a judge's card, which marks these stations and opens nothing else."""
    organiser, row = require_sign_in(Role.ORGANISER).account, find_row(game)
    if row.kind != "judged":
        raise Invalid("not_judged", Text("Only a judged event has judges."))
    body = parse(NewJudge, json_body())
    judge = Panel(services(), row, organiser.id).appoint(body.name, body.stations)
    return JudgesCard(card=judge.code, number=judge.number).model_dump(), 201
