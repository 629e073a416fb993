"""Teams, their members and their invitation links."""

from typing import Any

from flask import flash, redirect, url_for
from flask.typing import ResponseReturnValue
from flask_admin import expose
from flask_babel import gettext, lazy_gettext, ngettext
from peewee import ModelSelect
from wtforms import SelectChoice, SelectMultipleField

from console.actions import note
from console.base import Records, submitted_data
from console.fields import name_field
from console.shift_field import offer_shifts, shift_field, shift_for_new_row
from models import Account, Game, GameTeam, Member, Team
from runtime.accounts.passes import is_person
from runtime.database.transactions import transaction
from runtime.services import services
from runtime.shifts.enrolment import add_to_roster
from runtime.shifts.finding import has_ended
from runtime.teams import members_of, new_invitation, peers_of
from runtime.web.forms import BaseForm
from scenarios.refusals import Conflict, Text
from scenarios.state import LIVE
from scenarios.wording import Action

MEMBERS_NAMED = 6

INVITATION_RENEWED = Action("team.invitation_renewed", "Renewed the invitation link of the team “%(team)s”")


class TeamForm(BaseForm):
    name = name_field(lazy_gettext("Team name"))
    shift_id = shift_field()
    members = SelectMultipleField(lazy_gettext("Players"), coerce=int)
    # The members when the form was opened. Whoever has joined by the link since then must not be dropped by a save.
    seen = SelectMultipleField(coerce=int, validate_choice=False)
    unversioned = ("members", "seen")


def _member_ids(team: Team) -> list[int]:
    return [account.id for account in members_of([team.id])[team.id]]


def _some_members(team: Team) -> str:
    logins = [account.login for account in members_of([team.id])[team.id]]
    if len(logins) > MEMBERS_NAMED:
        return str(ngettext("%(num)s player", "%(num)s players", len(logins)))
    return ", ".join(logins) or gettext("Nobody yet")


class TeamRecords(Records[Team]):
    icon = "team"
    form = TeamForm
    edit_template = "console/team.html"
    create_label = lazy_gettext("New team")
    empty_text = lazy_gettext("Create a team. It gets an invitation link and a QR code for its players.")
    column_list = ("name", "shift", "players")
    column_labels = {
        "name": lazy_gettext("Team name"),
        "shift": lazy_gettext("Camp shift"),
        "players": lazy_gettext("Players"),
    }
    column_formatters = {
        "shift": lambda _view, _context, team, _name: team.shift.name if team.shift else "",
        "players": lambda _view, _context, team, _name: _some_members(team),
    }
    column_searchable_list = ("name",)
    column_default_sort = "name"

    def __init__(self) -> None:
        super().__init__(Team, lazy_gettext("Teams"), endpoint="teams")

    def get_query(self) -> "ModelSelect[Team]":
        return Team.select().where(Team.only_for.is_null())

    def new_row(self) -> Team:
        return Team(invitation=new_invitation(), shift=shift_for_new_row())

    def form_for(self, row: Team) -> BaseForm:
        members = _member_ids(row)
        form = TeamForm(submitted_data(), name=row.name, shift_id=row.shift_id, members=members, seen=members)
        offer_shifts(form, row.shift_id)
        if row.only_for_id:
            del form.shift_id
        form.members.choices = [
            SelectChoice(str(account.id)) for account in Account.select(Account.id).where(is_person())
        ]
        return form

    def page_context(self, row: Team) -> dict[str, Any]:
        memberships = Member.select(Member.account, Team.name).join(Team).where(peers_of(row), Team.id != (row.id or 0))
        inside = set(_member_ids(row))
        accounts = Account.select().where(~Account.blocked | Account.id.in_(list(inside)), is_person())
        return {
            "accounts": sorted(accounts, key=lambda account: (account.id not in inside, account.login_key)),
            "has_open_shift": row.shift and not has_ended(row.shift, services().clock()),
            "elsewhere": {member.account_id: member.team.name for member in memberships},
        }

    def write(self, form: TeamForm, row: Team) -> None:
        row.name = form.name.data or ""
        row.shift = form.data.get("shift_id")
        peers = Team.select().where(peers_of(row), Team.id != (row.id or 0))
        if any(peer.name.casefold() == row.name.casefold() for peer in peers):
            raise Conflict("name_taken", Text("Another team has this name."), field="name")
        row.save()
        ticked, seen = form.members.data or [], form.seen.data or []
        kept = [account for account in _member_ids(row) if account in ticked or account not in seen]
        added = [account for account in ticked if account not in seen]
        services().teams.set_members(row, dict.fromkeys([*kept, *added]))
        if row.shift and not has_ended(row.shift, services().clock()):
            add_to_roster(services(), row.shift, added)

    def save(self, form: TeamForm, row: Team) -> None:
        super().save(form, row)
        services().teams.changed()

    def remove(self, row: Team) -> None:
        if game := Game.select().join(GameTeam).where(GameTeam.team == row, Game.status.in_(LIVE)).first():
            raise Conflict("team_is_playing", Text("This team is in “%(title)s”, which is not over.", title=game.title))
        super().remove(row)

    def deletion_warning(self, row: Team) -> str:
        return str(gettext("Delete the team “%(team)s”? Its players’ accounts and past results stay.", team=row.name))

    def back_url(self, row: Team) -> str:
        return url_for("shifts.show", shift_id=row.shift_id) if row.shift_id else super().back_url(row)

    def url_after_save(self, row: Team) -> str:
        return self.row_url(row)

    @expose("/invitation/", methods=("POST",))
    def renew_invitation(self) -> ResponseReturnValue:
        team = self.requested_row()
        with transaction():
            team.invitation = new_invitation()
            team.save()
            note(INVITATION_RENEWED(team=team.name))
        flash(gettext("The old link no longer works. Here is the new one."), "success")
        return redirect(self.row_url(team))
