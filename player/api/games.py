from functools import partial, reduce
from operator import or_
from typing import Annotated, Literal

from flask import request
from flask.typing import ResponseReturnValue
from pydantic import BaseModel, Discriminator, Field, StringConstraints, create_model

from models import Game
from player.api.routing import Paging, json_body, parse_query, route
from player.api.shortcut import FAILURE
from player.api.view_shapes import view_shape
from runtime import audit
from runtime.engine.replicas import find_row
from runtime.games import Envelope, visible_to
from runtime.kinds.registry import KINDS
from runtime.services import services
from runtime.shifts.finding import current_shift, find_shift, newest_open_shift, no_roster
from runtime.web.identity import admits_passes, current_actor, require_sign_in
from runtime.web.language import language, say
from runtime.web.links import shareable
from scenarios.commands import Body, Number
from scenarios.contract import Json
from scenarios.shapes import ShownNotice
from scenarios.state import Role, Status


class Summary(BaseModel):
    game: int
    kind: str
    title: str
    status: Status
    paused: bool
    starts_at: int | None
    timezone: str


class View(Summary):
    """A view of any kind of game. Times are milliseconds since the epoch, on the server's clock."""

    seq: int
    run: int = Field(1, description="From 1; a reset begins the next")
    now: int
    auto_start: bool
    practice: bool
    reason: str | None
    role: Role | None
    public: Json
    me: Json | None
    staff: Json | None
    notices: list[ShownNotice] = []


class GameList(BaseModel):
    games: list[Summary]
    next_page: int | None


class KindQuery(Paging):
    kind: Annotated[str, StringConstraints(max_length=64, pattern=r"^\w*$")] | None = None


class GameQuery(KindQuery):
    status: Status | None = None


class Placement(BaseModel):
    """Not part of the game file, which may travel to a server with other shifts."""

    shift: Number | None = Field(None, description="By default the newest open shift; for a player, the one that is on")
    roster_only: bool = Field(False, description="Only the shift's roster may play and watch")


class Acknowledgement(BaseModel):
    ok: Literal[True]
    seq: int
    outcome: str | None = None
    warnings: list[str] = Field([], description="On announcing: what will not work on this site")


def _on_the_wire(name: str, command: type[Body]) -> type[BaseModel]:
    fields: Json = {"type": Literal[name]}
    return create_model(f"{command.__name__}Command", __base__=(command, Envelope), __doc__=command.__doc__, **fields)


_COMMANDS = {command: name for kind in KINDS.values() for name, command in kind.commands.items()}
ANY_COMMAND: object = reduce(or_, (_on_the_wire(name, command) for command, name in _COMMANDS.items()))
ANY_GAME_FILE: object = reduce(or_, (kind.file for kind in KINDS.values() if kind.file))
ANY_VIEW: object = Annotated[reduce(or_, map(view_shape, KINDS.values())), Discriminator("kind")]


@route("POST", "/games", body=ANY_GAME_FILE, query=Placement, reply=ANY_VIEW, status=201)
def create_game() -> ResponseReturnValue:
    """Create a game from a game file."""
    actor, placement = require_sign_in().actor, parse_query(Placement)
    if placement != Placement():
        require_sign_in(Role.ORGANISER)
    # A program enrols a roster and then makes its games, and both go to the newest shift.
    usual = newest_open_shift if actor.role is Role.ORGANISER else current_shift
    shift = usual(services().clock()) if placement.shift is None else find_shift(placement.shift)
    if placement.roster_only and shift is None:
        raise no_roster()
    game = services().games.create(json_body(), actor, shift=shift, roster_only=placement.roster_only)
    audit.record_creation(services().clock(), actor, game)
    return services().engine.view(game, actor), 201


@route("GET", "/games", query=GameQuery, reply=GameList)
def list_games() -> ResponseReturnValue:
    """List the games that the caller may see, newest first."""
    query = parse_query(GameQuery)
    games = visible_to(current_actor()).order_by(Game.id.desc())
    if query.kind:
        games = games.where(Game.kind == query.kind)
    if query.status:
        games = games.where(Game.status == query.status)
    rows, next_page = query.take(games)
    summaries = [_summary(row) for row in rows]
    return GameList(games=summaries, next_page=next_page).model_dump()


def _summary(row: Game) -> Summary:
    columns = {name: getattr(row, name) for name in Summary.model_fields if name != "game"}
    return Summary.model_validate(columns | {"game": row.id, "title": KINDS[row.kind].title_in(language(), row)})


@route("GET", "/games/<int:game>", reply=ANY_VIEW)
@admits_passes
def get_game(game: int) -> ResponseReturnValue:
    """The caller's view of a game; without sign-in, its public part."""
    return services().engine.view(game, current_actor(), language())


@route("POST", "/games/<int:game>/commands", body=ANY_COMMAND, reply=Acknowledgement)
@admits_passes
def send_command(game: int) -> ResponseReturnValue:
    """Send a command. The reply comes once it is on disk."""
    if failure := request.environ.get(FAILURE):
        raise failure
    sign_in, smena = require_sign_in(), services()
    was_silent = partial(smena.silences.was_silent, sign_in.token_id, None)
    command = json_body()
    return smena.games.submit(game, sign_in.actor, command, was_silent).reply() | _warnings(game, command)


def _warnings(game: int, command: object) -> Json:
    match command:
        case {"type": "set_status", "status": Status.WAITING_ACTIVE}:
            row = find_row(game)
            if warnings := KINDS[row.kind].site_warnings(row, shareable()):
                return {"warnings": list(map(say, warnings))}
    return {}
