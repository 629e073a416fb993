"""The whole grid as a spreadsheet."""

from flask import request
from flask.typing import ResponseReturnValue
from flask_admin import expose
from flask_babel import gettext

from console.base import Page
from console.judged.requested import requested_contest
from console.judged.timetable import timetable_of
from console.results.sheets import NAME, NUMBER, with_titles
from console.spreadsheets import Cell, spreadsheet
from runtime.services import services
from runtime.web.identity import require_sign_in
from scenarios.judged.values import ONE, written
from scenarios.refusals import Forbidden, Text


class MarkExport(Page):
    section = "judged"

    def __init__(self) -> None:
        super().__init__(endpoint="judged_marks", url="judged/marks")

    @expose("/")
    def index(self) -> ResponseReturnValue:
        game, extension = requested_contest(), request.args.get("format", "xlsx")
        staff = services().engine.view(game.id, require_sign_in().actor)["staff"]
        if staff is None:
            raise Forbidden("forbidden", Text("You play in this game, so you see only what players see."))
        timetable, rows = timetable_of(game), {row["id"]: row for row in staff.get("rows", ())}
        contest = timetable.contest

        def cell(mark: float | None) -> Cell:
            if mark is None:
                return ""
            return written(round(mark * ONE), "time") if contest.settings.unit == "time" else mark

        widths = {gettext("Place"): NUMBER, gettext("Entrant"): NAME, gettext("Team"): NAME, gettext("Result"): NUMBER}
        table: list[list[Cell]] = [
            [row["place"] or "", side.name, side.note, *map(cell, [row["total"], *row["cells"]])]
            for side in timetable.sides
            if (row := rows.get(side.seat))
        ]
        headings = with_titles(widths, (station.title for station in contest.stations))
        return spreadsheet(gettext("%(title)s, marks", title=game.title), extension, headings, table)
