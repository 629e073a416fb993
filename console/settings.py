"""The server-wide switches."""

from flask import flash, redirect, url_for
from flask.typing import ResponseReturnValue
from flask_admin import expose
from flask_babel import gettext, lazy_gettext
from wtforms import BooleanField

from console.actions import note
from console.base import Page, submitted_data
from runtime.accounts.payouts import allowed_over_http
from runtime.accounts.sign_ins import registration_is_open
from runtime.database.options import set_option
from runtime.services import services
from runtime.web.forms import BaseForm
from runtime.web.versions import versioned
from scenarios.refusals import Text
from scenarios.wording import Action, Phrase

SETTINGS_CHANGED = Action(
    "settings.changed", "Changed the settings: registration is %(joining)s, payout details over HTTP are %(payout)s"
)
ALLOWED = Phrase("settings.allowed", "allowed")
NOT_ALLOWED = Phrase("settings.not_allowed", "not allowed")


class SettingsForm(BaseForm):
    registration_open = BooleanField(
        lazy_gettext("Anyone may register"),
        description=lazy_gettext("When this is off, only you create accounts, under “People”."),
    )
    payout_over_http = BooleanField(
        lazy_gettext("Take payout details over plain HTTP"),
        description=lazy_gettext("Others on the same Wi-Fi could read a card number while it is being sent."),
    )


def _form() -> SettingsForm:
    return SettingsForm(
        submitted_data(), registration_open=registration_is_open(), payout_over_http=allowed_over_http()
    )


def _allowed(field: BooleanField) -> Text:
    return ALLOWED() if field.data else NOT_ALLOWED()


class SettingsPage(Page):
    icon = "sliders"

    def __init__(self) -> None:
        super().__init__(lazy_gettext("Settings"), endpoint="settings")

    @expose("/", methods=("GET", "POST"))
    def index(self) -> ResponseReturnValue:
        form = versioned("settings", _form)
        if form.submitted():
            for name, value in form.data.items():
                set_option(name, value)
            note(
                SETTINGS_CHANGED(
                    joining=_allowed(form.registration_open),
                    payout=_allowed(form.payout_over_http),
                )
            )
            flash(gettext("Saved."), "success")
            return redirect(url_for(".index"))
        page: str = self.render("console/settings.html", form=form, settings=services().settings)
        return page, 400 if form.errors else 200
