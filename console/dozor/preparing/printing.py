"""A quest on paper: code labels, the placement checklist, the answer sheet and the route plan."""

from flask import abort, redirect, request
from flask.typing import ResponseReturnValue
from flask_admin import expose
from flask_babel import lazy_gettext

from console.dozor.preparing.quest_page import QuestPage, find_quest
from console.dozor.preparing.timeline import planned
from console.games import game_url
from runtime.kinds.registry import KINDS

SHEETS = ("labels", "checklist", "answers", "routes")


class QuestPrints(QuestPage):
    def __init__(self) -> None:
        super().__init__(lazy_gettext("Print"), endpoint="dozor_print", url="dozor/print")

    @expose("/")
    def index(self) -> ResponseReturnValue:
        return redirect(game_url(find_quest().id))

    @expose("/<sheet>")
    def show(self, sheet: str) -> ResponseReturnValue:
        game = find_quest() if sheet in SHEETS else abort(404)
        quest = KINDS[game.kind].content(game)
        page: str = self.render(
            f"console/dozor/preparing/{sheet}.html",
            game=game,
            quest=quest,
            back_url=game_url(game.id),
            timeline=planned(quest) if sheet == "routes" else None,
            large="large" in request.args,
        )
        return page
