"""One game's places with their names, as staff see them and as everyone does."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from models import Side
from runtime.accounts import team_cards
from runtime.engine.journal import Replica
from runtime.engine.results import players_by_seat
from scenarios.contract import Logins
from scenarios.state import Placing, Status, Timed

ROWS_PROJECTED = 40


@dataclass(frozen=True, slots=True)
class Row:
    place: int
    name: str
    score: float | None
    accounts: list[int]
    played_for: str | None = None  # the shift's team, as it was called then
    is_guest: bool = False  # it has a line of its own in the shift's table
    is_login: bool = False  # its name is a single player's
    disqualified: bool = False
    why_disqualified: str | None = None
    timed: Timed | None = None
    written: str | None = None  # shown in place of the score


def live_placings(replica: Replica) -> list[Placing]:
    """Best first, whatever is frozen. A finished game's are the stored ones, but for practice, which stores none."""
    if replica.game.status not in (Status.ACTIVE, Status.FINISHED):
        return []
    if replica.game.status is Status.FINISHED and not replica.game.practice:
        stored = Side.select().where(Side.game == replica.id).order_by(Side.id).namedtuples()
        times = replica.kind.scenario.times(replica.game)
        return [Placing(side.seat, side.place, side.score, side.name, times.get(side.seat)) for side in stored]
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
    name, barred = placing.team or login(placing.seat), placing.seat in replica.kind.scenario.disqualified(replica.game)
    row = Row(placing.place, name, placing.score, accounts, is_login=not placing.team, timed=placing.timed)
    if placing.score is not None:
        row = replace(row, written=replica.kind.scenario.written_score(replica.game, placing.score))
    if not barred:
        return row
    why = replica.kind.scenario.why_disqualified(replica.game, placing.seat)
    return replace(row, disqualified=True, why_disqualified=why)


def with_teams(replica: Replica, placings: Iterable[Placing], login: Logins) -> list[Row]:
    """For staff: once the game has finished, each row also says whom it counts for."""
    is_finished = replica.game.status is Status.FINISHED
    sides = {side.seat: side for side in Side.select().where(Side.game == replica.id)} if is_finished else {}

    points, players = replica.kind.scenario.points(replica.game), players_by_seat(replica.kind.scenario, replica.game)
    cards = team_cards.all_accounts()

    def row(placing: Placing) -> Row:
        people = [account for account in players.get(placing.seat, ()) if account not in cards]
        plain = replace(named(replica, placing, login), score=points.get(placing.seat, placing.score), accounts=people)
        if (side := sides.get(placing.seat)) is None:
            return plain
        accounts = [side.player_id] if side.player_id else plain.accounts
        is_guest = bool(side.shift_id and side.team_name and not side.team_id)
        return replace(plain, accounts=accounts, played_for=side.team_name if side.team_id else None, is_guest=is_guest)

    return list(map(row, placings))
