"""The server-wide switches."""

from flask import flash, redirect, url_for
from flask.typing import ResponseReturnValue
from flask_admin import expose
from flask_babel import gettext, lazy_gettext
from wtforms import BooleanField

from console.base import Page, submitted_data
from runtime.accounts import registration_is_open
from runtime.database import set_option
from runtime.services import services
from runtime.web.forms import BaseForm


class SettingsForm(BaseForm):
    registration_open = BooleanField(
        lazy_gettext("Anyone may register"),
        description=lazy_gettext("When this is off, only you create accounts, under “People”."),
    )


class SettingsPage(Page):
    icon = "sliders"

    def __init__(self) -> None:
        super().__init__(lazy_gettext("Settings"), endpoint="settings")

    @expose("/", methods=("GET", "POST"))
    def index(self) -> ResponseReturnValue:
        form = SettingsForm(submitted_data(), registration_open=registration_is_open())
        if form.submitted():
            set_option("registration_open", form.registration_open.data)
            flash(gettext("Saved."), "success")
            return redirect(url_for(".index"))
        page: str = self.render("console/settings.html", form=form, settings=services().settings)
        return page
