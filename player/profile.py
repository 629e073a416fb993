"""A player's own page: their details, their password and their games."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext, lazy_gettext
from wtforms import PasswordField, StringField, TelField
from wtforms.validators import Length

from models import Team
from runtime.database import transaction
from runtime.games import games_of, history_of, live_first
from runtime.services import services
from runtime.teams import current_team
from runtime.web.forms import BaseForm, clean, local_target, required
from runtime.web.identity import require_sign_in, start_session
from scenarios.refusals import Invalid, Refusal, Text

blueprint = Blueprint("profile", __name__, url_prefix="/profile")

GAMES_SHOWN = 50


class DetailsForm(BaseForm):
    name = StringField(lazy_gettext("Name (optional)"), [Length(max=120)], [clean], render_kw={"autocomplete": "name"})
    phone = TelField(
        lazy_gettext("Phone number (optional)"),
        filters=[clean],
        description=lazy_gettext("You can sign in with it too. Only organisers see it."),
        render_kw={"autocomplete": "tel"},
    )


class PasswordForm(BaseForm):
    current = PasswordField(
        lazy_gettext("Current password"), [required()], render_kw={"autocomplete": "current-password"}
    )
    password = PasswordField(lazy_gettext("New password"), [required()], render_kw={"autocomplete": "new-password"})


@blueprint.route("", methods=["GET", "POST"])
def show() -> ResponseReturnValue:
    account = require_sign_in().account
    form = DetailsForm(request.form, obj=account)
    if form.submitted():
        try:
            with transaction():
                account.phone = services().accounts.check_phone(form.phone.data, account)
                account.name = form.name.data or ""
                account.save()
        except Refusal as refusal:
            form.show(refusal)
        else:
            flash(gettext("Saved."), "success")
            return redirect(local_target(request.args.get("next")) or url_for(".show"))
    return render_template(
        "player/profile.html",
        account=account,
        form=form,
        team=current_team(account, Team.only_for.is_null()),
        current=list(live_first(games_of(account)).limit(GAMES_SHOWN)),
        history=list(history_of(account).limit(GAMES_SHOWN)),
    )


@blueprint.route("/password", methods=["GET", "POST"])
def change_password() -> ResponseReturnValue:
    account, accounts = require_sign_in().account, services().accounts
    form = PasswordForm(request.form)
    if form.submitted():
        try:
            if not accounts.verify(account, form.current.data or "", request.remote_addr or ""):
                raise Invalid("wrong_password", Text("This is not your current password."), field="current")
            accounts.change_access(account, password=form.password.data)
        except Refusal as refusal:
            form.show(refusal)
        else:
            start_session(accounts.issue(account))
            flash(gettext("The password is changed. Your other devices are signed out."), "success")
            return redirect(url_for(".show"))
    return render_template("player/password.html", form=form)
