"""The shift's table for those on its roster, while the organiser shows it."""

from typing import NamedTuple

from flask import Blueprint, Flask, abort, render_template, request
from flask.typing import ResponseReturnValue

from models import Account, Shift, Team
from runtime.accounts.names import find_account
from runtime.shifts.finding import find_shift
from runtime.shifts.roster import belongs_to
from runtime.standings.shift import Standings, standings_of
from runtime.tally import Line
from runtime.web.identity import current_actor, require_sign_in
from scenarios.refusals import NotFound, Text
from scenarios.state import Role

blueprint = Blueprint("shift_table", __name__, url_prefix="/shifts/<int:shift_id>/standings")

TEAMS_AT_HOME = 3
PLAYERS_SHOWN = 20


class Glance(NamedTuple):
    """The top of a player's own division with their team, and their own line."""

    shift: Shift
    teams: list[Line[str]]
    own_team: str | None
    own: Line[Account] | None


def own_standings() -> Glance | None:
    """For the home page."""
    if (actor := current_actor()) is None:
        return None
    enrolled_in = Shift.select().where(belongs_to(actor.account))
    shift = enrolled_in.where(Shift.standings_shown).order_by(Shift.id.desc()).first()
    if shift is None or (standings := standings_of(shift)).is_empty:
        return None
    carded = Team.select(Team.name).where(Team.id == actor.only_team).scalar() if actor.only_team else None
    team = standings.team_line(carded or standings.team_of.get(actor.account))
    divisions = standings.divisions
    rivals = divisions[team.division] if team else next(iter(divisions.values()), [])
    teams = [line for number, line in enumerate(rivals) if number < TEAMS_AT_HOME or line is team]
    return Glance(shift, teams, team.who if team else None, standings.player_line(actor.account))


@blueprint.get("")
def table(shift_id: int) -> ResponseReturnValue:
    shift, standings, me = _shown(shift_id)
    players = [line for number, line in enumerate(standings.players) if number < PLAYERS_SHOWN or line.who.id == me]
    return render_template("player/standings/table.html", shift=shift, standings=standings, players=players, me=me)


@blueprint.get("/line")
def line(shift_id: int) -> ResponseReturnValue:
    """Why a person was awarded or fined is for that person alone."""
    shift, standings, me = _shown(shift_id)
    account = find_account(request.args["player"]) if "player" in request.args else None
    found = standings.player_line(account.id) if account else standings.team_line(request.args.get("team"))
    if found is None:
        abort(404)
    return render_template(
        "player/standings/line.html",
        shift=shift,
        standings=standings,
        line=found,
        account=account,
        with_reasons=account is None or account.id == me,
    )


def _shown(shift_id: int) -> tuple[Shift, Standings, int]:
    actor, shift = require_sign_in().actor, find_shift(shift_id)
    own = Shift.select().where(Shift.id == shift.id, belongs_to(actor.account))
    if not shift.standings_shown or (actor.role is Role.PLAYER and not own.exists()):
        raise NotFound("standings_hidden", Text("The standings are hidden for now."))
    return shift, standings_of(shift), actor.account


def init_pages(app: Flask) -> None:
    app.register_blueprint(blueprint)
    app.add_template_global(own_standings)
