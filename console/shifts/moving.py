"""Moving a game that is no longer a draft to another shift."""

from flask import flash, redirect, request
from flask.typing import ResponseReturnValue
from flask_admin import expose
from flask_babel import gettext

from console.actions import note
from console.base import Page, find_or_404, submitted_data
from console.games import game_url
from console.shift_field import offer_shifts, shift_field
from models import Game
from runtime.services import services
from runtime.shifts.finding import find_shift
from runtime.standings.moving import move_game
from runtime.web.forms import BaseForm
from runtime.web.versions import subject_of, versioned
from scenarios.refusals import Refusal
from scenarios.wording import Action

MOVED = Action("game.moved", "Moved the game to the shift “%(shift)s”")
TAKEN_OUT = Action("game.taken_out_of_shift", "Took the game out of its shift")


class MoveForm(BaseForm):
    shift_id = shift_field()


def _form_for(game: Game) -> MoveForm:
    form = MoveForm(submitted_data(), shift_id=game.shift_id)
    offer_shifts(form, game.shift_id)
    return form


class MoveGame(Page):
    section = "shifts"

    def __init__(self) -> None:
        super().__init__(endpoint="move_game", url="shifts/move-game")

    @expose("/", methods=("GET", "POST"))
    def index(self) -> ResponseReturnValue:
        game = find_or_404(Game, request.args.get("id", type=int))
        form = versioned(f"shift of {subject_of(game)}", lambda: _form_for(game))
        if not form.shift_id or game.practice:
            return redirect(game_url(game.id))
        if form.submitted():
            try:
                shift = find_shift(form.shift_id.data) if form.shift_id.data else None
                move_game(services().engine, game.id, shift)
                note(MOVED(shift=shift.name) if shift else TAKEN_OUT(), game=game.id)
            except Refusal as refusal:
                form.show(refusal)
            else:
                flash(gettext("Saved."), "success")
                return redirect(game_url(game.id))
        page: str = self.render("console/shifts/move_game.html", game=game, form=form)
        return page, 400 if request.method == "POST" else 200
