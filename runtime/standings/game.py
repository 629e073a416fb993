"""One game's places with their names, as staff see them and as everyone does."""

from dataclasses import dataclass

from models import Side
from runtime.engine.journal import Replica
from scenarios.contract import Logins
from scenarios.state import Placing, Status

ROWS_PROJECTED = 40


@dataclass(frozen=True, slots=True)
class Row:
    place: int
    name: str
    score: int | None
    accounts: list[int]
    seat: int = 0


def live_placings(replica: Replica) -> list[Placing]:
    """Best first, whatever is frozen. A finished game's are the stored ones, but for practice, which stores none."""
    if replica.game.status not in (Status.ACTIVE, Status.FINISHED):
        return []
    if replica.game.status is Status.FINISHED and not replica.game.practice:
        stored = Side.select().where(Side.game == replica.id).order_by(Side.id).namedtuples()
        return [Placing(side.seat, side.place, side.score, side.name) for side in stored]
    return sorted(replica.kind.scenario.results(replica.game), key=lambda each: each.place)


def public_placings(replica: Replica) -> list[Placing | None]:
    """None stands for a place that is not revealed yet."""
    freeze = replica.game.freeze
    if freeze is None:
        return [*live_placings(replica)]
    if replica.game.status is not Status.FINISHED:
        return [*sorted(freeze.placings, key=lambda each: each.place)]
    revealed_from = freeze.revealed_from
    return [each if revealed_from and each.place >= revealed_from else None for each in live_placings(replica)]


def next_to_reveal(replica: Replica) -> int | None:
    """The lowest hidden place that the projector has room for."""
    pairs = zip(live_placings(replica)[:ROWS_PROJECTED], public_placings(replica), strict=False)
    return max((live.place for live, public in pairs if public is None), default=None)


def named(replica: Replica, placing: Placing, login: Logins) -> Row:
    accounts = list(replica.game.seating.accounts_at.get(placing.seat, ()))
    return Row(placing.place, placing.team or login(placing.seat), placing.score, accounts, placing.seat)


def played_for_by_seat(game_id: int) -> dict[int, str]:
    """The team that each side of a finished game played for, as it was called then."""
    sides = Side.select(Side.seat, Side.team_name).where(Side.game == game_id, Side.team_id.is_null(False))
    return {side.seat: side.team_name or "" for side in sides}
