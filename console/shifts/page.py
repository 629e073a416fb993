from collections.abc import Callable
from typing import Any

from flask import flash, redirect, request
from flask.typing import ResponseReturnValue

from console.base import Page, find_or_404
from console.shifts.overview import shift_url
from models import Shift
from runtime.web.language import explain
from scenarios.refusals import Refusal


class ShiftPage(Page):
    """Its routes take `?shift=ID`, and are given that shift. A refused action goes back to the shift's page."""

    section = "shifts"

    def _run_view(self, view: Callable[..., ResponseReturnValue], *args: Any, **kwargs: Any) -> ResponseReturnValue:
        """Flask-Admin's hook round every route of a view. It is private by name, and has no public equal."""
        shift = find_or_404(Shift, request.values.get("shift", type=int))
        try:
            return view(self, shift, *args, **kwargs)
        except Refusal as refusal:
            flash(explain(refusal), "error")
            return redirect(shift_url(shift))
