"""A judged event on paper."""

from flask import abort, redirect, request, url_for
from flask.typing import ResponseReturnValue
from flask_admin import expose
from flask_babel import lazy_gettext

from console.base import Page
from console.games import game_url
from console.judged.appointing import make_missing_cards
from console.judged.judge_cards import panel_of, printed_cards
from console.judged.leaves import in_parts, leaves_of, printouts_of
from console.judged.requested import requested_contest
from console.judged.timetable import timetable_of
from runtime.web.links import shareable

EVERYTHING = "all"


def everything_url(game_id: int) -> str:
    return url_for("judged_print.show", sheet=EVERYTHING, id=game_id)


class JudgedPrints(Page):
    section = "judged"

    def __init__(self) -> None:
        super().__init__(lazy_gettext("Print"), endpoint="judged_print", url="judged/print")

    @expose("/", methods=("GET", "POST"))
    def index(self) -> ResponseReturnValue:
        """The button that prints everything, for which the cards must exist."""
        game = requested_contest()
        if request.method == "POST":
            make_missing_cards(game)
        return redirect(everything_url(game.id))

    @expose("/<sheet>")
    def show(self, sheet: str) -> ResponseReturnValue:
        game = requested_contest()
        timetable, judges = timetable_of(game), panel_of(game).judges()
        offered = printouts_of(timetable.contest)
        wanted = list(offered) if sheet == EVERYTHING else [sheet] if sheet in offered else abort(404)
        parts = in_parts(leaf for printout in wanted for leaf in leaves_of(printout, timetable, judges))
        part = min(max(request.args.get("part", 1, type=int), 1), len(parts))
        with_cards = sheet == EVERYTHING and part == len(parts) and bool(judges)
        page: str = self.render(
            "console/judged/print.html",
            game=game,
            back_url=game_url(game.id),
            timetable=timetable,
            offered=offered,
            sheet=sheet,
            part=part,
            parts=len(parts),
            leaves=parts[part - 1],
            cards=printed_cards(game) if with_cards else [],
            lacks_cards=with_cards and shareable() is None,
        )
        return page
