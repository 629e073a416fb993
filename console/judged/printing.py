"""A judged event on paper."""

from collections.abc import Sequence
from typing import TypeVar

from flask import abort, redirect, request
from flask.typing import ResponseReturnValue
from flask_admin import expose
from flask_babel import gettext, lazy_gettext

from console.base import Page, find_or_404
from console.games import game_url
from console.judged.presets import WORDS
from console.judged.timetable import timetable_of
from models import Game
from scenarios.judged.contest import Contest

Item = TypeVar("Item")

CELLS_AT_ONCE = 2500  # a larger game is printed in parts, so that no page holds up the games


def requested_contest() -> Game:
    game = find_or_404(Game, request.args.get("id", type=int))
    return game if game.kind == "judged" else abort(404)


def sheets_of(contest: Contest) -> dict[str, str]:
    """The titles of the printouts that suit it, by their names."""
    settings = contest.settings
    if settings.preset != "stations" and settings.routes == "free":
        order = {"order": gettext("Running order")} if settings.preset in ("jury", "race") else {}
        return order | {"grids": gettext("Judges’ sheets")}
    plan = {"plan": gettext("Rotation plan")} if settings.routes == "rotated" else {}
    return plan | {"routes": gettext("Route sheets"), "signs": gettext("Signs"), "sheets": gettext("Judges’ sheets")}


class JudgedPrints(Page):
    section = "judged"

    def __init__(self) -> None:
        super().__init__(lazy_gettext("Print"), endpoint="judged_print", url="judged/print")

    @expose("/")
    def index(self) -> ResponseReturnValue:
        return redirect(game_url(requested_contest().id))

    @expose("/<sheet>")
    def show(self, sheet: str) -> ResponseReturnValue:
        game = requested_contest()
        timetable = timetable_of(game)
        contest, offered = timetable.contest, sheets_of(timetable.contest)
        if sheet not in (*offered, "all"):
            abort(404)
        parts = max(-(-len(contest.sides) * max(len(contest.stations), len(timetable.starts)) // CELLS_AT_ONCE), 1)
        part = min(max(request.args.get("part", 1, type=int), 1), parts)
        page: str = self.render(
            "console/judged/print.html",
            game=game,
            back_url=game_url(game.id),
            timetable=timetable,
            words=WORDS[contest.settings.preset],
            offered=offered,
            sheet=sheet,
            part=part,
            parts=parts,
            sides=_share(timetable.sides, part, parts),
            stations=_share(list(enumerate(contest.stations, start=1)), part, parts),
        )
        return page


def _share(items: Sequence[Item], part: int, parts: int) -> Sequence[Item]:
    return items[len(items) * (part - 1) // parts : len(items) * part // parts]
