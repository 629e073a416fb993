"""What the editors of all kinds of game share: the list, the title, and the start time with its zone."""

from collections.abc import Collection
from datetime import datetime
from typing import Any, ClassVar

from flask import abort, get_template_attribute, url_for
from flask_babel import gettext, lazy_gettext
from peewee import ModelSelect
from wtforms import BooleanField, Field, SelectField, StringField

from console.base import Records, submitted_data
from console.fields import name_field, zone_names
from console.shift_field import offer_shifts, shift_field, shift_for_new_row
from models import Game, Shift
from runtime import zones
from runtime.engine.replicas import find_row
from runtime.services import services
from runtime.shifts.finding import no_roster
from runtime.web.forms import BaseForm, as_field_error, clean
from runtime.web.language import local_time
from scenarios.refusals import Conflict, Invalid, Text
from scenarios.state import LIVE, Status


def read_start(typed: str, zone: str) -> int:
    try:
        moment = datetime.fromisoformat(typed)
    except ValueError:
        raise Invalid("bad_time", Text("Type a date and a time, such as 2027-07-01 21:00.")) from None
    return zones.to_instant(moment, zone)


def require_draft(game_id: int) -> None:
    if find_row(game_id).status != Status.DEVELOP:
        text = Text("Players already have this game. To change it, first take it back to a draft on its page.")
        raise Conflict("not_a_draft", text)


def game_url(game_id: int) -> str:
    return url_for("control.show", game_id=game_id)


class GameForm(BaseForm):
    """A kind's form adds `settings`, a FormField whose values go into the game's settings."""

    title = name_field(lazy_gettext("Title"))
    start = StringField(lazy_gettext("Start time"), filters=[clean], render_kw={"type": "datetime-local"})
    timezone = SelectField(lazy_gettext("Time zone"))
    auto_start = BooleanField(
        lazy_gettext("Start by itself at this time"),
        description=lazy_gettext("With no start time, the game waits for you to press “Start”."),
    )
    shift_id = shift_field()
    roster_only = BooleanField(lazy_gettext("Only the shift’s roster may play and watch"))

    def validate_start(self, field: Field) -> None:
        if field.data:
            with as_field_error():
                read_start(field.data, self.timezone.data)


def _typed_start(game: Game) -> str:
    return f"{zones.to_local(game.starts_at, game.timezone):%Y-%m-%dT%H:%M}" if game.starts_at else ""


class GameRecords(Records[Game]):
    kind: ClassVar[str]

    edit_template = "console/game_form.html"
    column_list = ("title", "status", "shift", "starts_at")
    column_labels = {
        "title": lazy_gettext("Title"),
        "status": lazy_gettext("Status"),
        "shift": lazy_gettext("Camp shift"),
        "starts_at": lazy_gettext("Start time"),
    }
    column_formatters = {
        "status": lambda _view, _context, game, _name: get_template_attribute("macros.html", "status_badge")(game),
        "shift": lambda _view, _context, game, _name: game.shift.name if game.shift else "",
        "starts_at": lambda _view, _context, game, _name: (
            f"{local_time(game.starts_at, game.timezone, bare=True)} ({game.timezone})" if game.starts_at else ""
        ),
    }
    column_searchable_list = ("title",)
    column_default_sort = ("id", True)

    def __init__(self, name: str) -> None:
        super().__init__(Game, name, endpoint=self.kind)

    def overview(self, row: Game) -> dict[str, Any]:
        """What the kind's template for the game's page needs, for an organiser."""
        return {}

    def hidden_columns(self) -> Collection[str]:
        return () if Shift.select().exists() else ("shift",)

    def get_query(self) -> "ModelSelect[Game]":
        return Game.select().where(Game.kind == self.kind, ~Game.practice)

    def requested_row(self) -> Game:
        row = super().requested_row()
        return row if row.kind == self.kind else abort(404)

    def new_row(self) -> Game:
        zone, now = services().settings.timezone, services().clock()
        return Game(kind=self.kind, timezone=zone, shift=shift_for_new_row(), created_at=now)

    def form_for(self, row: Game) -> BaseForm:
        form: Any = self.form(submitted_data(), obj=row, start=_typed_start(row))
        form.timezone.choices = list(dict.fromkeys([row.timezone, *zone_names()]))
        if not row.id and row.timezone == "UTC" and submitted_data() is None:
            # A rented server keeps UTC wherever its games are played, so the organiser's browser knows better.
            form.timezone.render_kw = {"data-device-zone": True}
        offer_shifts(form, row.shift_id)
        return form  # type: ignore[no-any-return]

    def check_editable(self, row: Game) -> None:
        if row.id:
            require_draft(row.id)

    def write(self, form: Any, row: Game) -> None:
        # The form shows neither seconds nor which of two equal autumn hours is meant, so an untouched time stays.
        if (form.start.data, form.timezone.data) != (_typed_start(row), row.timezone):
            row.starts_at = read_start(form.start.data, form.timezone.data) if form.start.data else None
        row.title, row.timezone, row.auto_start = form.title.data, form.timezone.data, form.auto_start.data
        row.shift, row.roster_only = form.data.get("shift_id"), form.roster_only.data
        if row.roster_only and row.shift_id is None:
            raise no_roster()
        row.settings = row.settings | form.settings.data
        row.save()

    def remove(self, row: Game) -> None:
        if row.status in LIVE and row.suspended_at is None:
            raise Conflict("game_is_live", Text("Finish or cancel the game before you delete it."))
        services().games.delete(row.id)

    def deletion_warning(self, row: Game) -> str:
        lines = [
            gettext("Delete “%(title)s” for good, with all its content, files, results and winners?", title=row.title)
        ]
        if row.status == Status.FINISHED:
            lines.append(gettext("It has been played. Its places leave the players’ histories and any standings."))
        return "\n\n".join(map(str, lines))

    def row_url(self, row: Game) -> str:
        return game_url(row.id)

    def back_url(self, row: Game) -> str:
        return game_url(row.id) if row.id else super().back_url(row)

    def url_after_removal(self, row: Game) -> str:
        return super().back_url(row)
