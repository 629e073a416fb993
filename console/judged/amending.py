"""Saving edits of a judged event, which reach it at once if it is announced or running."""

from collections.abc import Iterator
from contextlib import contextmanager

from models import Game
from runtime.database.transactions import transaction
from runtime.engine.replicas import find_row
from runtime.kinds.judged.authored import contest_of
from runtime.services import services
from runtime.web.identity import require_sign_in
from scenarios.judged.commands import PublishContest
from scenarios.judged.publishing import require_publishable
from scenarios.refusals import Conflict, Text
from scenarios.state import LIVE, Status


def require_editable(game_id: int) -> None:
    if find_row(game_id).status not in (Status.DEVELOP, *LIVE):
        raise Conflict("game_over", Text("The game is over. Its marks can be corrected on its page, and nothing else."))


def require_not_begun(game: Game) -> None:
    """For an edit that changes the numbers of stations, by which marks that wait on phones know them."""
    if game.status == Status.ACTIVE:
        text = Text("The game has begun, so none of these can be moved or removed. Open this page afresh.")
        raise Conflict("not_ready", text)


@contextmanager
def amending(game_id: int) -> Iterator[Game]:
    """A transaction over the game's present row. What the running game would refuse is not stored either."""
    smena = services()
    with smena.engine.reading(game_id) as replica:
        with transaction():
            require_editable(game_id)
            yield (game := find_row(game_id))
            if game.status in LIVE:
                require_publishable(replica.game.play, contest_of(game), smena.logins)
        if game.status in LIVE:
            smena.engine.execute(game_id, require_sign_in().actor, PublishContest())
