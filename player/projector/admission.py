"""Who may see a projector: whoever holds its link, and in some games whoever may watch."""

from models import Game, Shift
from player.projector.scenes import projector_of
from runtime.engine.journal import Replica
from runtime.engine.replicas import no_such_game
from runtime.shifts.roster import require_on_roster
from runtime.standings import projector_links
from scenarios import views
from scenarios.refusals import NotFound, Refusal, Text
from scenarios.state import Actor


def bad_link() -> Refusal:
    return NotFound("bad_link", Text("This link no longer works. Ask the organiser for a new one."))


def linked(key: str) -> Game | Shift:
    if (row := projector_links.find(key)) is None:
        raise bad_link()
    return row


def require_open_to_spectators(row: Game, replica: Replica, actor: Actor | None) -> None:
    """With no link, the projector admits those whom the game's page admits."""
    if not (views.may_see(replica.game, actor) and projector_of(row).open_to_spectators):
        raise no_such_game()
    require_on_roster(row, actor)
