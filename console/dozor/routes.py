"""The form that chooses a quest's teams and the order in which each walks the points."""

import re
from typing import Any

from flask_babel import gettext, lazy_gettext
from wtforms import BooleanField, FieldList, FormField, IntegerField, RadioField, SelectChoice, StringField
from wtforms.widgets import HiddenInput

from console.base import submitted_data
from console.fields import text_field
from console.team_choice import offered_teams
from models import Game, GameTeam, Team
from runtime.kinds.dozor.tables import point_rows, route_from_numbers
from runtime.teams import create_team, members_of
from runtime.web.forms import BaseForm, clean
from scenarios.dozor.quest import MOST_TEAMS, plan_route
from scenarios.refusals import Invalid, Text


class TeamLine(BaseForm):
    team = IntegerField(widget=HiddenInput())
    plays = BooleanField()
    route = StringField(filters=[clean])
    line_key = "team"

    def summary(self) -> str:
        name = Team.select(Team.name).where(Team.id == self.team.data).scalar() or "—"
        return f"{name}: {self.route.data}" if self.plays.data else str(gettext("%(team)s: not playing", team=name))


class TeamsForm(BaseForm):
    routes = RadioField(
        lazy_gettext("Routes"),
        choices=[
            SelectChoice("same", lazy_gettext("The same for all")),
            SelectChoice("rotated", lazy_gettext("Rotated: each team starts at another point")),
            SelectChoice("custom", lazy_gettext("Each team has its own order")),
        ],
    )
    teams = FieldList(FormField(TeamLine), lazy_gettext("Who plays"))
    new_teams = text_field(lazy_gettext("New teams"), 10_000, description=lazy_gettext("One name a line."))


def form_for(game: Game) -> TeamsForm:
    chosen = {row.team_id: row.route for row in GameTeam.select().where(GameTeam.game == game).order_by(GameTeam.id)}
    point_ids = [point.id for point in point_rows(game)]

    def numbers(team: int) -> str:
        return " ".join(str(point_ids.index(p) + 1) for p in plan_route("custom", point_ids, 0, chosen.get(team, [])))

    lines = [
        {"team": team, "plays": team in chosen, "route": numbers(team)}
        for team in dict.fromkeys([*chosen, *offered_teams(game)])
    ]
    data = submitted_data()
    return TeamsForm(data, routes=game.settings.get("routes", "same"), teams=[] if data else lines)


def page_context(game: Game) -> dict[str, Any]:
    teams = offered_teams(game)
    return {"teams": teams, "members": members_of(teams), "points": point_rows(game)}


def write(form: TeamsForm, game: Game) -> None:
    candidates, point_ids = offered_teams(game), [point.id for point in point_rows(game)]
    routes: dict[int, list[int]] = {}
    for line in form.teams.data:
        if line["plays"] and (team := candidates.get(line["team"])):
            numbers = [int(number) for number in re.findall(r"\d{1,9}", line["route"])]
            routes[team.id] = route_from_numbers(team.name, numbers, point_ids) if form.routes.data == "custom" else []
    by_name = {team.name.casefold(): team for team in candidates.values()}
    for name in filter(None, map(str.strip, (form.new_teams.data or "").splitlines())):
        if len(name) > Team.name.max_length:
            text = Text("The longest allowed is %(limit)s characters.", limit=Team.name.max_length)
            raise Invalid("invalid", text, field="new_teams")
        if name.casefold() not in by_name:
            by_name[name.casefold()] = create_team(name, [], shift=game.shift_id)
        routes.setdefault(by_name[name.casefold()].id, [])
    if len(routes) > MOST_TEAMS:
        raise Invalid("invalid", Text("The most items allowed is %(limit)s.", limit=MOST_TEAMS), field="new_teams")
    GameTeam.delete().where(GameTeam.game == game).execute()
    for team_id, route in routes.items():
        GameTeam.create(game=game, team=team_id, route=route)
    game.settings = game.settings | {"routes": form.routes.data}
    game.save()
