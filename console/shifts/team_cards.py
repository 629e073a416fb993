"""Making, replacing and taking back the cards for counsellors' phones."""

from flask import abort, flash, redirect, request, url_for
from flask.typing import ResponseReturnValue
from flask_admin import expose
from flask_babel import gettext

from console.actions import note
from console.shifts.overview import teams_of
from console.shifts.page import ShiftPage
from models import Shift, Team, TeamCard
from runtime.accounts import team_cards
from runtime.database.transactions import transaction
from runtime.services import services
from runtime.shifts.cards import Cards
from runtime.shifts.finding import require_open
from scenarios.wording import Action

MADE = Action("team_card.made", "Made team cards in “%(shift)s”: %(count)s")
REPLACED = Action("team_card.replaced", "Replaced the card of the team “%(team)s”")
TAKEN_BACK = Action("team_card.taken_back", "Took back the card of the team “%(team)s”")


class TeamCards(ShiftPage):
    def __init__(self) -> None:
        super().__init__(endpoint="team_cards", url="shifts/team-cards")

    @expose("/", methods=("POST",))
    def make(self, shift: Shift) -> ResponseReturnValue:
        """For one team, or for all. A team that has a card keeps it."""
        smena, one = services(), _team(shift) if "team" in request.form else None
        with transaction():
            require_open(shift, now := smena.clock())
            teams = [one] if one else teams_of(shift)
            carded = team_cards.of_teams([team.id for team in teams])
            for team in (missing := [team for team in teams if team.id not in carded]):
                team_cards.create(team, now, **Cards(smena).fresh())
        if missing:
            note(MADE(shift=shift.name, count=len(missing)))
            smena.teams.changed()
        return _to_printing(shift, one)

    @expose("/replace", methods=("POST",))
    def replace(self, shift: Shift) -> ResponseReturnValue:
        require_open(shift, services().clock())
        Cards(services()).reissue_pass(_card_of(team := _team(shift)).account_id)
        note(REPLACED(team=team.name))
        flash(gettext("The old cards no longer work. Here are the new ones."), "success")
        return _to_printing(shift, team)

    @expose("/take-back", methods=("POST",))
    def take_back(self, shift: Shift) -> ResponseReturnValue:
        with transaction():
            TeamCard.update(team=None).where(TeamCard.id == _card_of(team := _team(shift)).id).execute()
        Cards(services()).end_expired_sign_ins()
        services().teams.changed()
        note(TAKEN_BACK(team=team.name))
        flash(gettext("Saved."), "success")
        return redirect(url_for("teams.edit_view", id=team.id))


def card_of_team(team: Team) -> TeamCard | None:
    return team_cards.of_teams([team.id]).get(team.id)


def _card_of(team: Team) -> TeamCard:
    return card_of_team(team) or abort(404)


def _team(shift: Shift) -> Team:
    wanted = request.form.get("team", type=int)
    return next((team for team in teams_of(shift) if team.id == wanted), None) or abort(404)


def _to_printing(shift: Shift, team: Team | None) -> ResponseReturnValue:
    return redirect(url_for("cards.sheets", shift=shift.id, only="teams", team=team and team.name))
