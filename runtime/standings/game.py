"""One game's places with their names, as staff see them and as everyone does."""

from collections.abc import Iterable
from dataclasses import dataclass

from runtime.journal import Replica
from scenarios.contract import Logins
from scenarios.state import Placing, Status

ROWS_PROJECTED = 40


@dataclass(frozen=True, slots=True)
class Row:
    place: int
    name: str
    score: int | None
    accounts: list[int]


def live_rows(replica: Replica, login: Logins) -> list[Row]:
    """Best first, whatever is frozen."""
    started = replica.game.status in (Status.ACTIVE, Status.FINISHED)
    return _named(replica, replica.kind.scenario.results(replica.game) if started else (), login)


def public_rows(replica: Replica, login: Logins) -> list[Row | None]:
    """None stands for a row that is not revealed yet."""
    game = replica.game
    if game.freeze is None:
        return [*live_rows(replica, login)]
    if game.status is not Status.FINISHED:
        return [*_named(replica, game.freeze.placings, login)]
    revealed_from = game.freeze.revealed_from
    return [row if revealed_from and row.place >= revealed_from else None for row in live_rows(replica, login)]


def next_to_reveal(replica: Replica, login: Logins) -> int | None:
    """The lowest hidden place that the projector has room for."""
    rows = zip(live_rows(replica, login)[:ROWS_PROJECTED], public_rows(replica, login), strict=False)
    return max((live.place for live, public in rows if public is None), default=None)


def _named(replica: Replica, placings: Iterable[Placing], login: Logins) -> list[Row]:
    rows = []
    for placing in sorted(placings, key=lambda each: each.place):
        accounts = list(replica.game.seating.accounts_at.get(placing.seat, ()))
        rows.append(Row(placing.place, placing.team or login(placing.seat), placing.score, accounts))
    return rows
