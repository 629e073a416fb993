"""A quest on paper: code labels, the placement checklist, the answer sheet, the route plan and envelopes."""

from functools import partial
from typing import Any
from urllib.parse import quote

from flask import abort, redirect, request, url_for
from flask.typing import ResponseReturnValue
from flask_admin import expose
from flask_babel import gettext, lazy_gettext

from console.dozor.preparing.quest_page import QuestPage, find_quest
from console.dozor.preparing.timeline import planned
from console.games import game_url
from console.printed_codes import qr_codes
from models import Game
from runtime.kinds.registry import KINDS
from runtime.services import services
from runtime.web.links import shareable
from scenarios.contract import Lens
from scenarios.dozor.hints import hint_view
from scenarios.dozor.quest import Quest

SHEETS = ("labels", "checklist", "answers", "routes", "envelopes")
MOST_QR_CODES = 1000
MOST_ENVELOPES_AT_ONCE = 600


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
            shown=partial(hint_view, settings=quest.settings, lens=Lens(game.id, 0, 0, services().logins)),
            large="large" in request.args,
            wants_qr="qr" in request.args,
            **(_qr_codes(game, quest) if sheet == "labels" and "qr" in request.args else {}),
            **(_envelopes(quest) if sheet == "envelopes" else {}),
        )
        return page


def _qr_codes(game: Game, quest: Quest) -> dict[str, Any]:
    """Each opens the game's own page, which a phone may have kept. No browser sends what follows the `#`."""
    values = {code.value for point in quest.points for code in point.codes}
    if (page := shareable(url_for("pages.game", game_id=game.id))) is None:
        return {"no_qr_because": gettext("Phones cannot reach this server. Connect this computer to their Wi-Fi.")}
    if len(values) > MOST_QR_CODES:
        return {"no_qr_because": gettext("QR codes are printed for up to %(most)s codes.", most=MOST_QR_CODES)}
    drawn = qr_codes([f"{page}#code={quote(value, safe='')}" for value in values])
    return {"qr_codes": dict(zip(values, drawn, strict=True))}


def _envelopes(quest: Quest) -> dict[str, Any]:
    all_fit = len(quest.teams) * sum(1 + len(point.extra_hints) for point in quest.points) <= MOST_ENVELOPES_AT_ONCE
    chosen = [team for team in quest.teams if team.id == request.args.get("team", type=int)]
    return {
        "all_fit": all_fit,
        "teams": chosen or (quest.teams if all_fit else quest.teams[:1]),
    }
