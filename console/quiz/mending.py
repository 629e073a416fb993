"""Editing a quiz, which goes on after its announcement: what has not been shown yet can still be mended."""

from collections.abc import Iterator
from contextlib import contextmanager

from flask import abort, flash, request
from flask_babel import gettext

from console.base import find_or_404
from models import Game
from runtime.database.transactions import transaction
from runtime.engine.replicas import find_row
from runtime.kinds.registry import KINDS
from runtime.services import services
from runtime.web.identity import require_sign_in
from runtime.web.language import explain
from scenarios.quiz.commands import PublishQuiz
from scenarios.quiz.play import Play
from scenarios.quiz.publishing import publish_edits
from scenarios.refusals import Conflict, Refusal, Text
from scenarios.state import LIVE, OVER, Status


def find_quiz(argument: str = "id") -> Game:
    game = find_or_404(Game, request.args.get(argument, type=int))
    return game if game.kind == "quiz" else abort(404)


def require_mendable(game_id: int) -> None:
    if find_row(game_id).status in OVER:
        raise Conflict("game_over", Text("This game is over. To change it, copy it, or reset it to a draft."))


def already_shown() -> Refusal:
    text = Text("The hall has seen this question. Change its right answer, or withdraw it, under “Judge answers”.")
    return Conflict("already_asked", text)


def shown_questions(game: Game) -> set[int]:
    """Their rows' ids."""
    if game.status == Status.DEVELOP or game.suspended_at:
        return set()
    with services().engine.reading(game.id) as replica:
        return _shown(replica.game.play)


def _shown(play: Play) -> set[int]:
    return {asked.question.id for asked in play.questions if asked.state != "waiting"}


@contextmanager
def mending(game: Game, question: int | None = None) -> Iterator[None]:
    """A transaction for edits. In an announced quiz it is undone unless the rules take them, and then they get them.

    `question` is the id of one that is to be rewritten.
    """
    require_mendable(game.id)
    if find_row(game.id).status not in LIVE:
        with transaction():
            yield
        return
    engine = services().engine
    with engine.reading(game.id) as replica, transaction():
        if question in _shown(replica.game.play):
            raise already_shown()
        yield
        publish_edits(replica.game, KINDS[game.kind].content(find_row(game.id)))
    try:
        engine.execute(game.id, require_sign_in().actor, PublishQuiz())
    except Refusal as refusal:
        flash(gettext("The edit has not reached the players: %(reason)s", reason=explain(refusal)), "warning")
