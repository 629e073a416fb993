"""The parts of a tournament that are too large for its view."""

from typing import Literal

from flask.typing import ResponseReturnValue
from pydantic import BaseModel, Field

from player.api.routing import parse_query, route
from runtime.kinds.tournament.kind import looking_at
from runtime.services import services
from runtime.web.identity import current_actor
from scenarios.commands import LARGEST_NUMBER
from scenarios.contract import Json
from scenarios.tournament.fixtures import Bracket, Stage
from scenarios.tournament.setup import Room


class Origin(BaseModel):
    match: int
    take: Literal["winner", "loser"]


class Match(BaseModel):
    id: int
    number: int | None = Field(description="As the bracket shows it; null for a bye of the draw")
    bracket: Bracket
    round: int
    stage: Stage
    sides: list[str | None]
    seeds: list[int | None]
    byes: list[bool] = Field(description="Which of the null sides will stay empty")
    origins: list[Origin | None]
    state: Literal["pending", "ready", "reported", "disputed", "confirmed", "bye", "skipped"]
    winner: str | None
    score: list[int] | None
    walkover: Literal["no_show", "disqualified"] | None


class MatchList(BaseModel):
    drawn_at: int | None = Field(description="Changes when the tournament is reset and drawn again")
    since: int | None
    revision: int
    matches: list[Match]


class MatchQuery(BaseModel):
    since: int | None = Field(
        None, ge=0, le=LARGEST_NUMBER, description="Only the matches that changed after this revision"
    )


class MatchDetails(Match):
    """Reports and rulings are for the match's sides and staff."""

    room: Room | None
    reports: list[Json]
    rulings: list[Json]
    confirms_at: int | None
    may_set_room: bool
    may_report: bool
    may_confirm: bool
    may_correct: bool


class Entrant(BaseModel):
    name: str
    players: list[str] = Field(description="A team's roster, the captain first")
    checked_in: bool
    disqualified: bool


class EntrantList(BaseModel):
    entrants: list[Entrant]


@route("GET", "/games/<int:game>/matches", query=MatchQuery, reply=MatchList)
def list_matches(game: int) -> ResponseReturnValue:
    """A tournament's matches. There are none before the start."""
    since = parse_query(MatchQuery).since
    with looking_at(services().engine, game, current_actor()) as views:
        return views.bracket(since)


@route("GET", "/games/<int:game>/matches/<int:match>", reply=MatchDetails)
def get_match(game: int, match: int) -> ResponseReturnValue:
    """One match, with what the caller may know of it and do to it."""
    actor = current_actor()
    with looking_at(services().engine, game, actor) as views:
        return views.match_for(views.play.match(match), actor)


@route("GET", "/games/<int:game>/entrants", reply=EntrantList)
def list_entrants(game: int) -> ResponseReturnValue:
    """All of a tournament's entrants, by seed once it has started."""
    with looking_at(services().engine, game, current_actor()) as views:
        return {"entrants": views.entrants()}
