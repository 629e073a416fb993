"""Registering, signing in and signing out."""

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import lazy_gettext
from wtforms import PasswordField, StringField, TelField

from runtime.accounts.names import LOGIN_LENGTH
from runtime.accounts.passwords import SHORTEST_PASSWORD
from runtime.accounts.sign_ins import SignIn, registration_is_open
from runtime.services import services
from runtime.shifts.cards import Cards
from runtime.web.forms import BaseForm, clean, local_target, required
from runtime.web.handover import hand_over, redirect_after_handover
from runtime.web.identity import admits_passes, end_session
from scenarios.refusals import Refusal
from scenarios.state import Role

blueprint = Blueprint("accounts", __name__)

AS_TYPED = {"autocomplete": "username", "autocapitalize": "none", "autocorrect": "off", "spellcheck": "false"}


class SignInForm(BaseForm):
    login = StringField(lazy_gettext("Login or phone number"), [required()], [clean], render_kw=AS_TYPED)
    password = PasswordField(lazy_gettext("Password"), [required()], render_kw={"autocomplete": "current-password"})


class RegisterForm(BaseForm):
    login = StringField(
        lazy_gettext("Login"),
        [required()],
        [clean],
        description=lazy_gettext("Other players will see it. Any alphabet, no spaces."),
        render_kw=AS_TYPED | {"maxlength": LOGIN_LENGTH},
    )
    password = PasswordField(
        lazy_gettext("Password"),
        [required()],
        description=lazy_gettext("At least %(least)s characters.", least=SHORTEST_PASSWORD),
        render_kw={"autocomplete": "new-password", "minlength": SHORTEST_PASSWORD},
    )
    phone = TelField(
        lazy_gettext("Phone number (optional)"),
        filters=[clean],
        description=lazy_gettext("You can sign in with it too. Only organisers see it."),
        render_kw={"autocomplete": "tel"},
    )


class CardForm(BaseForm):
    card = StringField(
        lazy_gettext("The code on your card"),
        [required()],
        [clean],
        description=lazy_gettext("Latin letters and digits. Capitals and dashes do not matter."),
        render_kw=AS_TYPED | {"autocomplete": "off", "autocapitalize": "characters", "placeholder": "XXXX-XXXX-XXXX"},
    )


@blueprint.route("/login", methods=["GET", "POST"])
def sign_in() -> ResponseReturnValue:
    form, status = SignInForm(request.form), 200
    if form.submitted():
        try:
            address = request.remote_addr or ""
            return _enter(services().accounts.sign_in(form.login.data or "", form.password.data or "", address))
        except Refusal as refusal:
            form.show(refusal)
            status = refusal.status
    return render_template("player/sign_in.html", form=form, registration_open=registration_is_open()), status


@blueprint.route("/register", methods=["GET", "POST"])
def register() -> ResponseReturnValue:
    form, status = RegisterForm(request.form), 200
    if form.submitted():
        try:
            return _enter(
                services().accounts.register(form.login.data or "", form.password.data or "", form.phone.data)
            )
        except Refusal as refusal:
            form.show(refusal)
            status = refusal.status
    return render_template("player/register.html", form=form, registration_open=registration_is_open()), status


@blueprint.route("/card", methods=["GET", "POST"])
@admits_passes
def card() -> ResponseReturnValue:
    """A card's QR code holds its secret after the `#`, which no browser sends; the page's script posts it."""
    form, status = CardForm(request.form), 200
    if form.submitted():
        try:
            return _enter(Cards(services()).sign_in(form.card.data or "", request.remote_addr or ""))
        except Refusal as refusal:
            form.show(refusal)
            status = refusal.status
    return render_template("player/shifts/card.html", form=form), status


@blueprint.post("/logout")
def sign_out() -> ResponseReturnValue:
    end_session()
    return redirect_after_handover(url_for("pages.home"))


def _enter(new: SignIn) -> ResponseReturnValue:
    if new.only_game:
        return hand_over(new, url_for("pages.game", game_id=new.only_game))
    landing = url_for("pages.home" if new.actor.role is Role.PLAYER else "admin.index")
    return hand_over(new, local_target(request.args.get("next")) or landing)
