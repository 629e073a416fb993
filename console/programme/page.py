"""The page where a programme is typed, and its printout."""

from contextlib import suppress
from datetime import date

from flask import flash, redirect, request, url_for
from flask.typing import ResponseReturnValue
from flask_admin import expose
from flask_babel import gettext, lazy_gettext
from wtforms import BooleanField, DateField, SelectChoice, SelectField, TimeField
from wtforms.validators import InputRequired, Optional

from console.actions import note
from console.base import Page, find_or_404, submitted_data
from console.fields import text_field
from console.programme import text
from models import Shift
from runtime.database.transactions import transaction
from runtime.programme import MOST_LINES, Line, Programme, add_line, lines_of, replace_lines, unplaced_games
from runtime.services import services
from runtime.web.forms import BaseForm, nothing_submitted
from runtime.web.language import language
from runtime.web.versions import note_save, versioned
from scenarios.refusals import Refusal
from scenarios.wording import Action

LONGEST_TEXT = MOST_LINES * (text.TITLE_LENGTH + 30)

SAVED = Action("shift.programme_saved", "Saved the programme of “%(shift)s”")


class ProgrammeForm(BaseForm):
    text = text_field(
        lazy_gettext("Meals, outings and the rest"),
        LONGEST_TEXT,
        description=lazy_gettext(
            "Type a date or “Every day” on a line of its own, and under it a time and a title on each line. "
            "You can paste from Word or Excel."
        ),
    )
    shows_drafts = BooleanField(lazy_gettext("Show players the games that are not announced yet"))


class PlacingForm(BaseForm):
    game = SelectField(lazy_gettext("Game"), coerce=int)
    day = DateField(lazy_gettext("Date"), [InputRequired()])
    starts = TimeField(lazy_gettext("Time"), [Optional()])


class ProgrammePage(Page):
    section = "shifts"

    def __init__(self) -> None:
        super().__init__(lazy_gettext("Programme"), endpoint="programme")

    @expose("/")
    def index(self) -> ResponseReturnValue:
        return redirect(url_for("shifts.index_view"))

    @expose("/<int:shift_id>", methods=("GET", "POST"))
    def show(self, shift_id: int) -> ResponseReturnValue:
        shift, form = find_or_404(Shift, shift_id), _form(shift_id)
        if form.submitted():
            try:
                lines = text.read(form.text.data or "", _programme(shift).today, services().settings.timezone)
                with transaction():
                    replace_lines(shift, lines)
                    Shift.update(programme_shows_drafts=form.shows_drafts.data).where(Shift.id == shift_id).execute()
                return _saved(shift)
            except Refusal as refusal:
                form.show(refusal)
        with nothing_submitted():
            placing = _placing_form(shift)
        return self._page(shift, form, placing)

    @expose("/<int:shift_id>/place", methods=("POST",))
    def place(self, shift_id: int) -> ResponseReturnValue:
        """Gives a game a line. Its start time stays empty, so it will not start by itself."""
        shift = find_or_404(Shift, shift_id)
        placing = _placing_form(shift)
        try:
            with transaction():
                games = {game.id: game for game in unplaced_games(shift)}
                if placing.submitted() and (game := games.get(placing.game.data)):
                    text.require_room(len(lines_of(shift)) + 1)
                    line = Line(placing.day.data, placing.starts.data, None, game.title)
                    add_line(shift, text.checked(line, services().settings.timezone), game.id)
                    note_save(_subject(shift_id))
                    return _saved(shift)
        except Refusal as refusal:
            placing.show(refusal)
        with nothing_submitted():
            form = _form(shift_id)
        return self._page(shift, form, placing)

    @expose("/<int:shift_id>/print")
    def printout(self, shift_id: int) -> ResponseReturnValue:
        """It hangs on a wall, so it has what players see."""
        shift = find_or_404(Shift, shift_id)
        programme, day = _programme(shift), None
        with suppress(ValueError):
            day = programme.on(date.fromisoformat(request.args.get("day", "")))
        dates = sorted({programme.today, *(each.date for each in programme.days), *([day.date] if day else [])})
        page: str = self.render("console/programme/print.html", shift=shift, programme=programme, day=day, dates=dates)
        return page

    def _page(self, shift: Shift, form: ProgrammeForm, placing: PlacingForm) -> ResponseReturnValue:
        programme = _programme(shift, with_drafts=True)
        page = self.render("console/programme/page.html", shift=shift, programme=programme, form=form, placing=placing)
        return page, 400 if request.method == "POST" else 200


def _programme(shift: Shift, *, with_drafts: bool = False) -> Programme:
    return Programme(shift, services().settings.timezone, services().clock(), with_drafts=with_drafts)


def _subject(shift_id: int) -> str:
    return f"programme:{shift_id}"


def _form(shift_id: int) -> ProgrammeForm:
    def build() -> ProgrammeForm:
        shift = find_or_404(Shift, shift_id)
        typed = text.written(lines_of(shift), language())
        return ProgrammeForm(submitted_data(), text=typed, shows_drafts=shift.programme_shows_drafts)

    return versioned(_subject(shift_id), build)


def _placing_form(shift: Shift) -> PlacingForm:
    form = PlacingForm(submitted_data(), day=_programme(shift).today)
    form.game.choices = [SelectChoice(str(game.id), game.title) for game in unplaced_games(shift)]
    return form


def _saved(shift: Shift) -> ResponseReturnValue:
    note(SAVED(shift=shift.name))
    flash(gettext("Saved."), "success")
    return redirect(url_for("programme.show", shift_id=shift.id))
