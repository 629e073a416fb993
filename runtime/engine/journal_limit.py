"""How long one game's journal may grow. It is replayed at every start, and its game is held in memory."""

from runtime.engine.journal import Replica
from scenarios.commands import Body, RevealStandings, SetStatus
from scenarios.refusals import Conflict, Text
from scenarios.state import LIVE, OVER, SERVER, Actor, Role

MOST_EVENTS = 500_000
STAFF_RESERVE = 10_000  # further events, for corrections and a word to the players


def require_room(replica: Replica, actor: Actor, body: Body) -> None:
    """Deadlines are no commands, so they fire at any length."""
    limit = MOST_EVENTS if actor.role is Role.PLAYER else MOST_EVENTS + STAFF_RESERVE
    if replica.seq >= limit and actor is not SERVER and not _winds_up(replica, body):
        text = Text(
            "This game has reached its limit of %(most)s events. The organiser can finish or cancel it, and copy it.",
            most=MOST_EVENTS,
        )
        raise Conflict("journal_full", text)


def _winds_up(replica: Replica, body: Body) -> bool:
    """Only while it would change something, since a repeat is written down too."""
    match body:
        case SetStatus():
            return body.status in OVER and replica.game.status in LIVE
        case RevealStandings(from_place=None):
            return replica.game.freeze is not None
    return False
