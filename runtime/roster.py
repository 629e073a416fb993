"""Who is on a shift's roster, and what that lets them into."""

from models import Game, RosterEntry
from scenarios.refusals import Forbidden, Text, Unauthenticated
from scenarios.state import Actor, Role


def require_on_roster(row: Game, actor: Actor | None) -> None:
    """Guards playing and watching of a game that is limited to its shift. Staff are not limited."""
    if not row.roster_only or (actor and actor.role is not Role.PLAYER):
        return
    if actor is None:
        raise Unauthenticated("sign_in_needed", Text("Sign in first."))
    if not RosterEntry.select().where(RosterEntry.shift == row.shift_id, RosterEntry.account == actor.account).exists():
        raise Forbidden("not_on_roster", Text("This game is only for those on the shift’s roster. Ask the organiser."))
