"""Joining a team by its invitation link."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext

from models import Team
from runtime.accounts.sign_ins import registration_is_open
from runtime.services import services
from runtime.teams import current_team, members_of, peers_of
from runtime.web.identity import require_sign_in, signed_in
from scenarios.refusals import NotFound, Text

blueprint = Blueprint("invitations", __name__)


@blueprint.route("/join/<invitation>", methods=["GET", "POST"])
def join(invitation: str) -> ResponseReturnValue:
    if (team := Team.get_or_none(Team.invitation == invitation)) is None:
        raise NotFound("no_such_invitation", Text("This invitation no longer works. Ask the organiser for a new one."))
    if request.method == "POST":
        services().teams.accept_invitation(team, require_sign_in().account)
        flash(gettext("You are in the team “%(team)s”.", team=team.name), "success")
        return redirect(url_for("pages.home"))
    sign_in = signed_in()
    return render_template(
        "player/join.html",
        team=team,
        members=members_of([team.id])[team.id],
        present=sign_in and current_team(sign_in.account, peers_of(team)),
        registration_open=registration_is_open(),
    )
