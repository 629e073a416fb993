"""The pages that staff run a hall quiz from: the host's, the judges', the paper grid and the table."""

from typing import Any

from flask import abort, redirect
from flask.typing import ResponseReturnValue
from flask_admin import expose
from flask_babel import lazy_gettext

from console.base import STAFF, Page
from console.games import game_url
from console.quiz.mending import find_quiz
from console.quiz.score_sheet import ScoreSheet, as_spreadsheet, score_sheet
from models import Game
from runtime.services import services
from runtime.web.identity import require_sign_in
from scenarios.state import Role
from scenarios.views import staff_role

LINES_SHOWN = 200


def _sheet(game: Game, most: int | None = None) -> ScoreSheet | None:
    """None for staff who play in the quiz."""
    with services().engine.watching(game.id, actor := require_sign_in().actor) as replica:
        return score_sheet(replica.game.play, services().logins, most) if staff_role(replica.game, actor) else None


class Hosting(Page):
    roles = STAFF
    section = "quiz"

    def __init__(self) -> None:
        super().__init__(lazy_gettext("Hall quiz"), endpoint="quiz_hosting", url="quiz/live")

    @expose("/")
    def host(self) -> ResponseReturnValue:
        require_sign_in(Role.ORGANISER)
        return self._page("host", find_quiz())

    @expose("/judging/")
    def judging(self) -> ResponseReturnValue:
        return self._page("judging", find_quiz())

    @expose("/paper/")
    def paper(self) -> ResponseReturnValue:
        return self._page("paper", find_quiz())

    @expose("/table/")
    def table(self) -> ResponseReturnValue:
        game = find_quiz()
        return self._page("table", game, sheet=None if game.suspended_at else _sheet(game, LINES_SHOWN))

    @expose("/table.<extension>")
    def export(self, extension: str) -> ResponseReturnValue:
        require_sign_in(Role.ORGANISER)
        game = find_quiz()
        return as_spreadsheet(game, _sheet(game) or abort(403), extension)

    def _page(self, name: str, game: Game, **context: Any) -> ResponseReturnValue:
        if game.suspended_at:
            return redirect(game_url(game.id))
        actor = require_sign_in().actor
        page: str = self.render(
            f"console/quiz/{name}.html",
            view=services().engine.view(game.id, actor),
            game=game,
            is_organiser=actor.role is Role.ORGANISER,
            **context,
        )
        return page
