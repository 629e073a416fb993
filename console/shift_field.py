"""The field that puts a game or a team in a shift."""

from typing import Any

from flask import request
from flask_babel import gettext, lazy_gettext
from wtforms import SelectChoice, SelectField

from console.base import find_or_404
from models import Shift
from runtime.services import services
from runtime.shifts.finding import current_shift


def shift_field() -> SelectField:
    return SelectField(lazy_gettext("Camp shift"), coerce=lambda value: int(value) if value else None)


def offer_shifts(form: Any, chosen: int | None) -> None:
    """A server with no shifts shows no such field."""
    shifts = Shift.select().where(Shift.erased_at.is_null() | (Shift.id == chosen)).order_by(Shift.id.desc())
    form.shift_id.choices = [*(SelectChoice(str(s.id), s.name) for s in shifts), SelectChoice("", gettext("No shift"))]
    if len(form.shift_id.choices) == 1:
        del form.shift_id


def shift_for_new_row() -> Shift | None:
    if "shift" in request.args:
        return find_or_404(Shift, request.args.get("shift", type=int))
    return current_shift(services().clock())
