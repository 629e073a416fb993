"""The judged event that a console page is about."""

from flask import abort, request

from console.base import find_or_404
from models import Game


def requested_contest() -> Game:
    game = find_or_404(Game, request.args.get("id", type=int))
    return game if game.kind == "judged" else abort(404)
