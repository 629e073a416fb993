"""The games that this process holds in memory."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import models
from runtime.database.statements import marks, read_row, run_sql
from runtime.database.transactions import LARGEST_ID
from runtime.engine.journal import Change, Replica
from runtime.kind import AnyKind
from scenarios.refusals import Conflict, NotFound, Refusal, Text
from scenarios.state import LIVE, Status

IDLE_GAMES_KEPT = 32


def no_such_game() -> Refusal:
    return NotFound("game_not_found", Text("There is no such game, or it has not been announced yet."))


def suspended() -> Refusal:
    return Conflict("suspended", Text("This game has hit a fault and waits for the organiser."))


def find_row(game_id: int, *, lock: bool = False) -> models.Game:
    row = read_row(models.Game, game_id, lock=lock) if 0 < game_id <= LARGEST_ID else None
    if row is None:
        raise no_such_game()
    return row


class Head(NamedTuple):
    """As much of a game's row as each command and read needs. The whole row costs more than a move."""

    id: int
    kind: str
    seq: int
    due_at: int | None
    suspended_at: int | None
    roster_only: bool
    title: str
    timezone: str
    starts_at: int | None
    host_id: int | None


_HEADS = f"SELECT {', '.join(Head._fields)} FROM game"


def find_head(game_id: int, *, lock: bool = False) -> Head:
    sql = f"{_HEADS} WHERE id = ?{models.db.lock_row if lock else ''}"
    if not 0 < game_id <= LARGEST_ID or (values := run_sql(sql, game_id).fetchone()) is None:
        raise no_such_game()
    return Head(*values)


def lock_free_heads(game_ids: Sequence[int]) -> list[Head]:
    """Leaves out the games that are suspended or gone, and those that another worker has locked."""
    if not (ids := [game_id for game_id in game_ids if 0 < game_id <= LARGEST_ID]):
        return []
    sql = f"{_HEADS} WHERE id IN ({marks(ids)}) AND suspended_at IS NULL{models.db.lock_free_rows}"
    return [Head(*values) for values in run_sql(sql, *ids).fetchall()]


class Replicas:
    def __init__(self, kinds: Mapping[str, AnyKind]) -> None:
        self._kinds = kinds
        self._live: dict[int, Replica] = {}
        self._idle: dict[int, Replica] = {}  # drafts and finished games, the least recently used first

    def peek(self, game_id: int) -> Replica | None:
        return self._live.get(game_id) or self._idle.get(game_id)

    def catch_up(self, row: Head | models.Game) -> Change:
        """Brings the game up to `row`. The change holds what other workers did to a copy that was already here."""
        if row.suspended_at is not None:
            raise suspended()
        if (replica := self.peek(row.id)) is None:
            replica = Replica(row.id, self._kinds[row.kind])
            for record in replica.unseen(row.seq):
                replica.apply(record)
        news = Change(replica)
        if replica.seq < row.seq:
            for record in replica.unseen(row.seq):
                news.add(record)
        if (game := replica.game).status is Status.DEVELOP:
            game.title, game.timezone, game.starts_at, game.host = row.title, row.timezone, row.starts_at, row.host_id
        self.keep(replica)
        return news

    def keep(self, replica: Replica) -> None:
        self.drop(replica.id)
        (self._live if replica.game.status in LIVE else self._idle)[replica.id] = replica
        if len(self._idle) > IDLE_GAMES_KEPT:
            del self._idle[next(iter(self._idle))]

    def ids(self) -> list[int]:
        return [*self._live, *self._idle]

    def ended_elsewhere(self) -> set[int]:
        """Games that are held as live, but that another worker has finished or deleted."""
        held = set(self._live)
        live = run_sql("SELECT id FROM game WHERE status IN (?, ?)", *(status.value for status in LIVE))
        return held - {game_id for (game_id,) in live.fetchall()}

    def drop(self, game_id: int) -> None:
        self._live.pop(game_id, None)
        self._idle.pop(game_id, None)
