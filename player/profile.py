"""A player's own page: their details, their password and their games."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext, lazy_gettext
from wtforms import PasswordField, StringField, TelField
from wtforms.validators import Length

from models import Account, Team
from runtime.accounts.history import describe, history_of
from runtime.accounts.sign_ins import is_named_by_roster
from runtime.games import games_of, live_first
from runtime.services import services
from runtime.shifts.roster import open_to
from runtime.teams import current_team
from runtime.web.forms import BaseForm, clean, nothing_submitted, required, submitted_data
from runtime.web.identity import current_actor, require_sign_in, start_session
from runtime.web.secure import may_carry_payout, require_safe_for_payout
from runtime.web.versions import subject_of, versioned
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


class PayoutForm(BaseForm):
    number = StringField(
        lazy_gettext("Card number or IBAN"),
        [required()],
        [clean],
        description=lazy_gettext("Only the number. Never give anyone the expiry date or the security code."),
        render_kw={"autocomplete": "off", "maxlength": 60},
    )


class PasswordForm(BaseForm):
    current = PasswordField(
        lazy_gettext("Current password"), [required()], render_kw={"autocomplete": "current-password"}
    )
    password = PasswordField(lazy_gettext("New password"), [required()], render_kw={"autocomplete": "new-password"})


@blueprint.route("", methods=["GET", "POST"])
def show() -> ResponseReturnValue:
    account = require_sign_in().account
    form = _details_form(account)
    if form.submitted():
        try:
            services().accounts.change_own_details(account, form.data.get("name"), form.phone.data)
        except Refusal as refusal:
            form.show(refusal)
        else:
            flash(gettext("Saved."), "success")
            return redirect(url_for(".show"))
    return _profile(account, form)


@blueprint.post("/payout")
def save_payout() -> ResponseReturnValue:
    account, form = require_sign_in().account, PayoutForm(request.form)
    if "remove" in request.form:
        services().payouts.remove(account)
        flash(gettext("Deleted."), "success")
        return redirect(url_for(".show"))
    require_safe_for_payout()
    try:
        services().payouts.store(account, form.number.data or "")
    except Refusal as refusal:
        form.show(refusal)
        with nothing_submitted():
            details = _details_form(account)
        return _profile(account, details, form), refusal.status
    flash(gettext("Saved."), "success")
    return redirect(url_for(".show"))


def _details_form(account: Account) -> DetailsForm:
    def build() -> DetailsForm:
        form = DetailsForm(submitted_data(), obj=account)
        if is_named_by_roster(account):
            del form.name
        return form

    return versioned(subject_of(account), build)


def _profile(account: Account, form: DetailsForm, payout_form: PayoutForm | None = None) -> str:
    return render_template(
        "player/profile.html",
        account=account,
        form=form,
        payout=services().payouts.masked(account),
        payout_form=payout_form or PayoutForm(),
        payout_is_safe=may_carry_payout(),
        team=current_team(account, Team.only_for.is_null()),
        current=list(live_first(games_of(account).where(open_to(current_actor()))).limit(GAMES_SHOWN)),
        describe=describe,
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
