"""The page that rehearses a game and shows how it went."""

import secrets
from typing import Any

from flask import request
from flask.typing import ResponseReturnValue
from flask_admin import expose
from flask_babel import lazy_gettext
from wtforms import SelectChoice, SelectField

from console.base import Page
from console.child_process import run_in_child
from console.fields import number_field
from console.preparing.game_files import find_authored_game
from console.preparing.rehearsal.directing import rehearse
from console.preparing.rehearsal.stage import Cast
from models import Game, RosterEntry
from runtime.kind import Kind
from runtime.kinds.registry import KINDS
from runtime.web.forms import BaseForm
from runtime.web.language import language, say
from scenarios.contract import Draft
from scenarios.dozor.quest import Quest, Team, plan_route
from scenarios.refusals import Text, TooLarge

MOST_BOTS = 1024
USUAL_BOTS = 16
STAND_IN_TEAMS = 4
SKILLS = {"weak": 0.6, "usual": 0.85, "perfect": 1.0}
ANYONE_MAY_JOIN = ("knockout", "tournament")  # the other games know who plays, and depend on skill instead


class CastForm(BaseForm):
    bots = number_field(lazy_gettext("Number of bots"), 2, MOST_BOTS)
    skill = SelectField(
        lazy_gettext("The bots play"),
        choices=[
            SelectChoice("weak", lazy_gettext("Like beginners")),
            SelectChoice("usual", lazy_gettext("Like most players")),
            SelectChoice("perfect", lazy_gettext("Like experts")),
        ],
    )


class Rehearsals(Page):
    def __init__(self) -> None:
        super().__init__(lazy_gettext("Rehearsal"), endpoint="rehearsal", url="rehearsal")

    @expose("/")
    def index(self) -> ResponseReturnValue:
        game = find_authored_game()
        chosen = request.args.copy()
        chosen.setdefault("bots", str(_likely_bots(game)))
        chosen.setdefault("skill", "usual")
        form, draft, report = CastForm(chosen), _draft(game), None
        problems = KINDS[game.kind].scenario.problems(draft.content)
        if form.validate() and not problems:
            seed = request.args.get("seed", secrets.randbits(32), type=int)
            cast = Cast(form.bots.data or 0, SKILLS[form.skill.data], seed, language())
            try:
                report = run_in_child(rehearse, game.kind, draft, cast)
            except TooLarge:
                problems = [Text("The game is too large to rehearse on this computer.")]
        page: str = self.render(
            "console/preparing/rehearsal.html",
            game=game,
            editor={"endpoint": game.kind},
            choice=form.bots if game.kind in ANYONE_MAY_JOIN else form.skill,
            problems=problems,
            report=report,
        )
        return page, 400 if form.errors else 200


def _likely_bots(game: Game) -> int:
    roster = RosterEntry.select().where(RosterEntry.shift == game.shift_id).count() if game.shift_id else 0
    expected = game.settings.get("max_entrants") or (roster if game.kind == "knockout" else 0)
    return min(expected, MOST_BOTS) if expected > 1 else USUAL_BOTS


def _draft(game: Game) -> Draft[Any]:
    draft = Kind.draft(KINDS[game.kind], game)  # a kind's own limits are on announcing, and this announces nothing
    if isinstance(quest := draft.content, Quest) and not quest.teams:
        routes, ids = game.settings.get("routes", "same"), [point.id for point in quest.points]
        teams = [
            Team(id=n, name=say(Text("Bot %(number)s", number=n)), players=[], route=plan_route(routes, ids, n - 1, []))
            for n in range(1, STAND_IN_TEAMS + 1)
        ]
        return Draft(draft.heading, quest.model_copy(update={"teams": teams}))
    return draft
