"""Letting a guest in. The quiz's own limit bounds them, since a whole hall comes from one address."""

from runtime.accounts import passes
from runtime.accounts.sign_ins import SignIn
from runtime.engine.journal import Replica
from runtime.engine.replicas import find_row, no_such_game
from runtime.kinds.quiz.kind import QuizKind
from runtime.services import services
from scenarios import views
from scenarios.quiz.commands import JoinAsGuest
from scenarios.quiz.entering import require_room_for_guest
from scenarios.refusals import Refusal


def require_announced_quiz(replica: Replica) -> None:
    """A roster does not close it: the organiser who takes guests means those who are on none."""
    if replica.kind.name != QuizKind.name or not views.may_see(replica.game, None):
        raise no_such_game()


def admit(game_id: int, joining: JoinAsGuest) -> SignIn:
    smena = services()
    with smena.engine.reading(game_id) as replica:
        require_announced_quiz(replica)
        require_room_for_guest(replica.game, joining.name)  # so that most refusals write nothing
    account = passes.create(find_row(game_id), joining.name, smena.clock())
    sign_in = smena.accounts.issue(account)
    try:
        smena.engine.execute(game_id, sign_in.actor, joining)
    except Refusal:
        passes.discard(account)
        raise
    return sign_in
