"""The duel's queue."""

from flask.typing import ResponseReturnValue

from player.api.routing import route
from runtime.kinds.duel.queue import DuelQueue, QueueState
from runtime.services import services
from runtime.web.identity import require_sign_in


@route("POST", "/duel-queue", reply=QueueState)
def search_duel() -> ResponseReturnValue:
    """Search for an opponent. `game` is the caller's live duel."""
    return DuelQueue(services()).search(require_sign_in().account.id).model_dump()


@route("GET", "/duel-queue", reply=QueueState)
def get_duel_search() -> ResponseReturnValue:
    """Look at the caller's search."""
    return DuelQueue(services()).look(require_sign_in().account.id).model_dump()


@route("DELETE", "/duel-queue", reply=QueueState)
def cancel_duel_search() -> ResponseReturnValue:
    """Cancel the caller's search. If it was too late, `game` is the duel."""
    return DuelQueue(services()).cancel(require_sign_in().account.id).model_dump()


@route("POST", "/duel-queue/hold", reply=QueueState)
def search_duel_from_page() -> ResponseReturnValue:
    """Search from an open page, which must then keep holding the search."""
    return DuelQueue(services()).search(require_sign_in().account.id, from_page=True).model_dump()


@route("PUT", "/duel-queue/hold", reply=QueueState)
def hold_duel_search() -> ResponseReturnValue:
    """Tie the caller's search to an open page: from now on it is paired only within 8 s of this request."""
    return DuelQueue(services()).hold(require_sign_in().account.id).model_dump()


@route("DELETE", "/duel-queue/hold", reply=QueueState)
def let_duel_search_go() -> ResponseReturnValue:
    """The page has gone: the search is not paired unless it is held again."""
    return DuelQueue(services()).let_go(require_sign_in().account.id).model_dump()
