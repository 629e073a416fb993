"""Putting a shift's teams in divisions by hand."""

from typing import Any

from flask_babel import lazy_gettext
from wtforms import FieldList, FormField, IntegerField, StringField
from wtforms.validators import Length
from wtforms.widgets import HiddenInput

from console.actions import note
from console.base import submitted_data
from models import Shift, Team
from runtime.accounts.names import login_key
from runtime.database.transactions import transaction
from runtime.shifts.divisions import divisions_of, set_divisions
from runtime.shifts.people import LONGEST_NAME
from runtime.web.forms import BaseForm, clean
from scenarios.wording import Action

MOST_LINES = 1000

DIVISIONS_SAVED = Action("shift.divisions_saved", "Saved the divisions of “%(shift)s”")


class TeamLine(BaseForm):
    line_key = "team"

    team = IntegerField(widget=HiddenInput())
    division = StringField(validators=[Length(max=LONGEST_NAME)], filters=[clean])


class DivisionsForm(BaseForm):
    teams = FieldList(FormField(TeamLine), lazy_gettext("Division"), max_entries=MOST_LINES)


def teams_of(shift: Shift) -> dict[int, str]:
    """By name, with “2” before “10”."""
    teams = Team.select().where(Team.shift == shift, Team.only_for.is_null())
    return {team.id: team.name for team in sorted(teams, key=lambda team: _in_natural_order(team.name))}


def _in_natural_order(name: str) -> list[str]:
    return [word.zfill(10) if word.isdigit() else word for word in login_key(name).split()]


def form_for(shift: Shift) -> DivisionsForm:
    divisions = divisions_of(shift)
    lines = [{"team": team, "division": divisions.get(team, "")} for team in teams_of(shift)]
    return DivisionsForm(submitted_data(), teams=lines[:MOST_LINES])


def save(form: Any, shift: Shift) -> None:
    with transaction():
        teams = teams_of(shift)
        set_divisions(shift, {line.team.data: line.division.data for line in form.teams if line.team.data in teams})
        note(DIVISIONS_SAVED(shift=shift.name))
