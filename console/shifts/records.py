"""The list of shifts, a shift's name and last day, and its page."""

from collections import Counter
from datetime import date, datetime, time, timedelta

from flask import request
from flask.typing import ResponseReturnValue
from flask_admin import expose
from flask_babel import gettext, lazy_gettext, ngettext
from wtforms import DateField
from wtforms.validators import Optional

from console.base import Records, submitted_data
from console.erasing import after_erasure
from console.fields import name_field
from console.shifts.overview import NO_TEAM, guests_of, picked, roster_of, shift_url, teams_of
from models import Game, RosterEntry, Shift
from runtime import zones
from runtime.accounts.names import ERASED_MARK
from runtime.erasure.carrying_out import delete_shift, warnings_about
from runtime.erasure.scope import Scope
from runtime.games import by_staff, live_first
from runtime.searching import finds
from runtime.services import services
from runtime.shifts.finding import CARDS_OUTLAST_MS, find_shift, has_ended, next_name
from runtime.web.forms import BaseForm
from runtime.web.language import local_time, say
from runtime.web.questions import Question
from scenarios.refusals import Invalid, Text

GAMES_SHOWN = 50
PEOPLE_SHOWN = 500
AFTER_LAST_DAY = timedelta(days=1, milliseconds=CARDS_OUTLAST_MS)


class ShiftForm(BaseForm):
    name = name_field(lazy_gettext("Name of the shift"))
    last_day = DateField(
        lazy_gettext("Last day (optional)"),
        [Optional()],
        description=lazy_gettext("Login cards work until noon of the next day. With no date, until you end the shift."),
    )


def end_after(last_day: date | None) -> int | None:
    if last_day is None:
        return None
    if not 2000 <= last_day.year < 2200:
        raise Invalid("bad_time", Text("The year must be between 2000 and 2200."), field="last_day")
    return zones.to_instant(datetime.combine(last_day, time()) + AFTER_LAST_DAY, services().settings.timezone)


def last_day_of(shift: Shift) -> date | None:
    if shift.ends_at is None:
        return None
    return (zones.to_local(shift.ends_at, services().settings.timezone) - timedelta(days=1)).date()


def state_of(shift: Shift) -> str:
    if shift.erased_at is not None:
        return str(gettext("Personal data erased on %(date)s", date=local_time(shift.erased_at, pattern="d MMMM y")))
    if shift.ends_at is None:
        return str(gettext("Cards work until you end the shift"))
    if has_ended(shift, services().clock()):
        return str(gettext("Ended on %(date)s", date=local_time(shift.ends_at, pattern="d MMMM y")))
    return str(gettext("Cards work until %(time)s", time=local_time(shift.ends_at)))


def _not_erased(shift: Shift) -> dict[str, int] | None:
    """What the first release's erasure missed."""
    scope = Scope.of_shift(shift)
    games = scope.made().where(~Game.title.startswith(ERASED_MARK))
    counts = {"people": scope.named().count(), "games": games.count()}
    return counts if any(counts.values()) else None


def _accounts(shift: Shift) -> list[int]:
    return list(RosterEntry.select(RosterEntry.account).where(RosterEntry.shift == shift).scalars())


class ShiftRecords(Records[Shift]):
    icon = "calendar"
    form = ShiftForm
    list_template = "console/shifts/list.html"
    create_label = lazy_gettext("New shift")
    empty_text = lazy_gettext("A shift holds a roster, its teams and its games. Begin by importing the roster.")
    column_list = ("name", "players", "state")
    column_labels = {
        "name": lazy_gettext("Name of the shift"),
        "players": lazy_gettext("Players"),
        "state": lazy_gettext("Status"),
    }
    column_formatters = {
        "players": lambda _view, _context, shift, _name: ngettext(
            "%(num)s player", "%(num)s players", len(_accounts(shift))
        ),
        "state": lambda _view, _context, shift, _name: state_of(shift),
    }
    column_default_sort = ("id", True)

    def __init__(self) -> None:
        super().__init__(Shift, lazy_gettext("Shifts"), endpoint="shifts")

    @expose("/<int:shift_id>")
    def show(self, shift_id: int) -> ResponseReturnValue:
        shift = find_shift(shift_id)
        everyone = roster_of(shift)
        people = picked(everyone)
        if wanted := request.args.get("search"):
            people = [p for p in people if finds(wanted, p.account.name, p.account.login, p.account.phone)]
        games = Game.select().where(Game.shift == shift, ~Game.practice, by_staff() | Game.counted)
        page: str = self.render(
            "console/shifts/shift.html",
            shift=shift,
            state=state_of(shift),
            is_open=not has_ended(shift, services().clock()),
            enrolled=len(everyone),
            people=people[:PEOPLE_SHOWN],
            left_out=max(0, len(people) - PEOPLE_SHOWN),
            teams=teams_of(shift),
            no_team=NO_TEAM,
            sizes=Counter(person.team for person in everyone),
            absent=Counter(person.team for person in everyone if person.seen_at is None),
            guests=guests_of(shift),
            not_erased=_not_erased(shift) if shift.erased_at else None,
            unfinished=list(live_first(games.where(by_staff()))),
            games=list(games.order_by(Game.id.desc()).limit(GAMES_SHOWN)),
        )
        return page

    def new_row(self) -> Shift:
        return Shift(name=say(next_name()), created_at=services().clock())

    def form_for(self, row: Shift) -> BaseForm:
        return ShiftForm(submitted_data(), obj=row, last_day=last_day_of(row))

    def write(self, form: ShiftForm, row: Shift) -> None:
        row.name = form.name.data or ""
        if form.last_day.data != last_day_of(row) and row.erased_at is None:
            row.ends_at = end_after(form.last_day.data)
        row.save()

    def remove(self, row: Shift) -> None:
        after_erasure(delete_shift(services(), row))

    def deletion_warning(self, row: Shift) -> Question:
        scope = Scope.of_shift(row)
        erasure = Text(
            "Players whose names, phones and passwords are erased with it: %(count)s. "
            "So is all that was typed in its games. Backups are not changed.",
            count=scope.named().count(),
        )
        question = Text("Delete the shift “%(shift)s”, with its roster, cards and teams?", shift=row.name)
        return [question, erasure, *warnings_about(services(), scope)]

    def row_url(self, row: Shift) -> str:
        return shift_url(row)

    def back_url(self, row: Shift) -> str:
        return shift_url(row) if row.id else super().back_url(row)

    def url_after_removal(self, row: Shift) -> str:
        return super().back_url(row)
