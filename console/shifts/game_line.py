"""What a game's page says of its shift."""

from typing import NamedTuple

from models import Account, Entrant, Game, GameTeam, Member, RosterEntry, Shift, Team
from runtime.kinds.registry import KINDS
from scenarios.state import OVER, Role, Status


class PlaceInShift(NamedTuple):
    teams_on_offer: int
    shut_out: list[str]  # the logins of those who are in the game, but whom its limit keeps out


def place_in_shift(game: Game) -> PlaceInShift:
    chosen = GameTeam.select(GameTeam.team).where(GameTeam.game == game)
    needs_teams = KINDS[game.kind].takes_teams and game.status == Status.DEVELOP and not chosen.exists()
    members = Member.select(Member.account).where(Member.team.in_(chosen))
    entrants = Entrant.select(Entrant.account).where(Entrant.game == game)
    outsiders = Account.select(Account.login).where(
        Account.id.in_(members) | Account.id.in_(entrants),
        Account.id.not_in(RosterEntry.select(RosterEntry.account).where(RosterEntry.shift == game.shift_id)),
        Account.role == Role.PLAYER,
    )
    return PlaceInShift(
        teams_on_offer=Team.select().where(Team.shift == game.shift_id).count() if needs_teams else 0,
        shut_out=list(outsiders.scalars()) if game.roster_only and game.status not in OVER else [],
    )


def can_change_shift(game: Game) -> bool:
    """A draft has the field in its own form."""
    others = Shift.select().where(Shift.erased_at.is_null(), Shift.id != (game.shift_id or 0))
    return game.status != Status.DEVELOP and others.exists()
