"""The home page's banner, and whether players may create tournaments."""

from typing import cast

from flask import flash, redirect, url_for
from flask.typing import ResponseReturnValue
from flask_admin import expose
from flask_babel import gettext, lazy_gettext
from wtforms import BooleanField, Field, StringField, ValidationError
from wtforms.validators import Length

from console.actions import note
from console.base import Page, submitted_data
from console.fields import MediaField, number_field, store_uploads, text_field
from runtime.kinds.tournament.options import BANNER_MEDIA, Options, read_options, write_options
from runtime.media import IMAGE_MB
from runtime.web.forms import BaseForm, clean, local_target
from runtime.web.versions import versioned
from scenarios.tournament.setup import LINK_LENGTH, is_web_link
from scenarios.wording import Action

BANNER_LENGTH = 300
MOST_OPEN_GAMES = 100

SETTINGS_CHANGED = Action("tournament.settings_changed", "Changed the tournaments’ settings")


class OptionsForm(BaseForm):
    banner_image = MediaField(
        lazy_gettext("Picture"),
        description=lazy_gettext("A wide one is best, about three times as wide as it is tall."),
    )
    banner_text = text_field(lazy_gettext("Text on the banner"), BANNER_LENGTH)
    banner_link = StringField(lazy_gettext("Where the banner leads"), [Length(max=LINK_LENGTH)], [clean])
    players_may_create = BooleanField(lazy_gettext("Players may create tournaments and single games"))
    open_games = number_field(lazy_gettext("Open games for one player, at most"), 1, MOST_OPEN_GAMES)

    def validate_banner_link(self, field: Field) -> None:
        if field.data and not (local_target(field.data) or is_web_link(field.data, "https", "http")):
            raise ValidationError(gettext("Type a whole web address, or a page of this server, such as /games/7."))


class OptionsPage(Page):
    section = "tournament"
    upload_mb = IMAGE_MB + 1

    def __init__(self) -> None:
        super().__init__(
            lazy_gettext("Banner and players’ games"), endpoint="tournament_options", url="tournament-options"
        )

    @expose("/", methods=("GET", "POST"))
    def index(self) -> ResponseReturnValue:
        form = versioned("tournament_options", lambda: OptionsForm(submitted_data(), data=dict(read_options())))
        store_uploads(form, BANNER_MEDIA)
        if form.submitted():
            write_options(cast(Options, form.data))
            note(SETTINGS_CHANGED())
            flash(gettext("Saved."), "success")
            return redirect(url_for(".index"))
        page: str = self.render("console/tournament/options.html", form=form)
        return page, 400 if form.errors else 200
