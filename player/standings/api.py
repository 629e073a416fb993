from flask.typing import ResponseReturnValue
from pydantic import BaseModel, ConfigDict, Field, StrictBool

from player.api.routing import json_body, route
from runtime.database.transactions import transaction
from runtime.engine.replicas import find_row
from runtime.kinds.registry import KINDS
from runtime.services import services
from runtime.shifts.finding import find_shift
from runtime.standings.counting import By, Counting, Scale, Weight, counting_of, set_counting
from runtime.standings.shift import standings_of
from runtime.validation import parse
from runtime.web.identity import require_sign_in
from scenarios.state import Role, Score


class CountingChoice(BaseModel):
    """What is left out stays as it is."""

    model_config = ConfigDict(extra="forbid")

    counted: StrictBool | None = None
    by: By | None = None
    weight: Weight | None = Field(None, description="From 0 to 1000, with at most two decimals")
    points: Scale | None = Field(None, description="The game's own points for places; null: the shift's")
    running: StrictBool | None = Field(
        None, description="It counts as it stands. In a game that offers this, a change to `score` turns it on"
    )


class GameCounting(Counting):
    counted: bool


class TeamPoints(BaseModel):
    team: str
    division: str | None
    points: Score
    place: int = Field(description="Within its division")


class PlayerPoints(BaseModel):
    login: str
    points: Score
    place: int


class ShiftStandings(BaseModel):
    teams: list[TeamPoints]
    players: list[PlayerPoints]


@route("PUT", "/games/<int:game>/counting", body=CountingChoice, reply=GameCounting)
def count_game(game: int) -> ResponseReturnValue:
    """Choose whether a game counts in its shift's standings, and how."""
    actor = require_sign_in(Role.ORGANISER).actor
    choice = parse(CountingChoice, json_body())
    with transaction():
        row = find_row(game)
        before = counting_of(row)
        changes = choice.model_dump(exclude={"counted"}, exclude_none=True)
        if "points" in choice.model_fields_set:
            changes["points"] = choice.points
        if choice.by == "score" != before.by:
            changes.setdefault("running", KINDS[row.kind].counts_running)
        counted = row.counted if choice.counted is None else choice.counted
        counting = before.model_copy(update=changes)
        set_counting(game, counted, counting, actor=actor.account, now=services().clock())
    return counting.model_dump() | {"counted": counted}


@route("GET", "/shifts/<int:shift>/standings", reply=ShiftStandings)
def shift_standings(shift: int) -> ResponseReturnValue:
    """The shift's table: the teams by division, and the players, best first."""
    require_sign_in(Role.ORGANISER)
    standings = standings_of(find_shift(shift))
    return {
        "teams": [
            {"team": line.who, "division": line.division, "points": line.total, "place": line.place}
            for line in standings.teams
        ],
        "players": [{"login": line.who.login, "points": line.total, "place": line.place} for line in standings.players],
    }
