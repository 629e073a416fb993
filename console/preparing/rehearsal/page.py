"""The page that rehearses a game and shows how it went."""

import secrets
from typing import Any

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue
from flask_admin import Admin, expose
from flask_babel import lazy_gettext
from wtforms import SelectChoice, SelectField

from console.base import Page
from console.fields import number_field
from console.preparing.game_files import find_authored_game
from console.preparing.rehearsal.directing import can_rehearse, rehearsals
from console.preparing.rehearsal.hook import Rehearsal
from console.preparing.rehearsal.stage import Cast, perform
from models import Game
from runtime.child_process import run_in_child
from runtime.kind import Kind
from runtime.kinds.registry import KINDS
from runtime.web.forms import BaseForm
from runtime.web.language import language
from scenarios.contract import Draft
from scenarios.refusals import Text, TooLarge

MOST_BOTS = 1024
USUAL_BOTS = 16
SKILLS = {"weak": 0.6, "usual": 0.85, "perfect": 1.0}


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

    def create_blueprint(self, admin: Admin) -> Blueprint:
        blueprint: Blueprint = super().create_blueprint(admin)
        blueprint.add_app_template_global(can_rehearse)
        return blueprint

    @expose("/")
    def index(self) -> ResponseReturnValue:
        game = find_authored_game()
        rehearsal, scenario = rehearsals().get(game.kind) or abort(404), KINDS[game.kind].scenario
        chosen = request.args.copy()
        chosen.setdefault("bots", str(_likely_bots(game, rehearsal)))
        chosen.setdefault("skill", "usual")
        form, draft, report = CastForm(chosen), _draft(game, rehearsal), None
        problems = scenario.problems(draft.content)
        if form.validate() and not problems:
            seed = request.args.get("seed", secrets.randbits(32), type=int)
            cast = Cast(form.bots.data or 0, SKILLS[form.skill.data], seed, language())
            try:
                report = run_in_child(perform, rehearsal.play, scenario, draft, cast)
            except TooLarge:
                problems = [Text("The game is too large to rehearse on this computer.")]
        page: str = self.render(
            "console/preparing/rehearsal.html",
            game=game,
            editor={"endpoint": game.kind},
            choice=form[rehearsal.asks],
            problems=problems,
            report=report,
        )
        return page, 400 if form.errors else 200


def _likely_bots(game: Game, rehearsal: Rehearsal) -> int:
    expected = rehearsal.likely_bots(game)
    return min(expected, MOST_BOTS) if expected > 1 else USUAL_BOTS


def _draft(game: Game, rehearsal: Rehearsal) -> Draft[Any]:
    draft = Kind.draft(KINDS[game.kind], game)  # a kind's own limits are on announcing, and this announces nothing
    return Draft(draft.heading, rehearsal.with_stand_ins(game, draft.content))
