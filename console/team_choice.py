"""The part of a game's form that chooses its teams."""

from flask_babel import lazy_gettext
from wtforms import SelectChoice, SelectMultipleField

from console.fields import text_field
from models import Game, GameTeam, Team
from runtime import game_teams
from runtime.services import services
from runtime.shifts.finding import current_shift
from runtime.teams import create_team, members_of
from runtime.web.forms import BaseForm
from scenarios.refusals import Invalid, Text
from scenarios.state import MOST_TEAMS


def offered_teams(game: Game) -> dict[int, Team]:
    """A game in no shift is offered the current one's teams."""
    shift = game.shift_id or current_shift(services().clock())
    offered = Team.only_for.is_null() & (Team.shift.is_null() | (Team.shift == shift))
    if game.id:
        offered |= Team.id.in_(GameTeam.select(GameTeam.team).where(GameTeam.game == game)) | (Team.only_for == game)
    return {team.id: team for team in Team.select().where(offered).order_by(Team.id)}


def real_teams(teams: dict[int, Team]) -> list[int]:
    """What “All the teams” means: the demo's count only while there are no others."""
    return [team.id for team in teams.values() if not team.is_demo] or list(teams)


def chosen_teams(game: Game) -> list[int]:
    return [row.team_id for row in game_teams.rows_of(game)]


class TeamChoice(BaseForm):
    """The macro `team_choice` draws it."""

    teams = SelectMultipleField(lazy_gettext("Teams"), coerce=int)
    paper_teams = text_field(
        lazy_gettext("More teams, with no phones"), 10_000, description=lazy_gettext("One name a line.")
    )

    def offer_teams(self, game: Game, ticked: list[int]) -> None:
        teams = offered_teams(game)
        self.teams.choices = [SelectChoice(str(team.id), team.name) for team in teams.values()]
        self.real_teams = real_teams(teams)
        self.team_sizes = {team: len(members) for team, members in members_of(teams).items()}
        if self.teams.raw_data is None:
            self.teams.data = ticked

    def write_teams(self, game: Game) -> None:
        """Runs in a transaction, once the game has its shift. A team that stays keeps its place in the order."""
        offered = offered_teams(game)
        if any(team not in offered for team in self.teams.data or ()):
            text = Text("These teams are of another shift. Untick them and save, and you can choose this shift’s.")
            raise Invalid("invalid", text, field="teams")
        teams = [offered[team] for team in self.teams.data or ()]
        names = [name for line in (self.paper_teams.data or "").splitlines() if (name := line.strip())]
        if len(teams) + len(names) > MOST_TEAMS:
            text = Text("The most items allowed is %(limit)s.", limit=MOST_TEAMS)
            raise Invalid("invalid", text, field="paper_teams" if names else "teams")
        known = {team.name.casefold(): team for team in (*offered.values(), *teams)}
        for name in names:
            if len(name) > Team.name.max_length:
                text = Text("The longest allowed is %(limit)s characters.", limit=Team.name.max_length)
                raise Invalid("invalid", text, field="paper_teams")
            if name.casefold() not in known:
                known[name.casefold()] = create_team(name, [], only_for=game)
            teams.append(known[name.casefold()])
        GameTeam.delete().where(GameTeam.game == game, GameTeam.team.not_in([team.id for team in teams])).execute()
        game_teams.add_teams(game, teams)
