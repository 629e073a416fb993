"""The games that this process holds in memory, each behind its own lock."""

import threading
from collections.abc import Mapping
from weakref import WeakValueDictionary

import models
from runtime.database import LARGEST_ID
from runtime.journal import Replica
from runtime.kind import AnyKind
from scenarios.refusals import Conflict, NotFound, Refusal, Text
from scenarios.state import LIVE, Status

IDLE_GAMES_KEPT = 32


def no_such_game() -> Refusal:
    return NotFound("game_not_found", Text("There is no such game, or it has not been announced yet."))


def find_row(game_id: int) -> models.Game:
    row = models.Game.get_or_none(models.Game.id == game_id) if 0 < game_id <= LARGEST_ID else None
    if row is None:
        raise no_such_game()
    return row


class Replicas:
    def __init__(self, kinds: Mapping[str, AnyKind]) -> None:
        self._kinds = kinds
        self._live: dict[int, Replica] = {}
        self._idle: dict[int, Replica] = {}  # drafts and finished games, the least recently used first
        self._locks: WeakValueDictionary[int, threading.RLock] = WeakValueDictionary()

    def lock(self, game_id: int) -> "threading.RLock":
        return self._locks.get(game_id) or self._locks.setdefault(game_id, threading.RLock())

    def peek(self, game_id: int) -> Replica | None:
        return self._live.get(game_id) or self._idle.get(game_id)

    def load(self, row: models.Game) -> Replica:
        """The game as of `row`, with any events that this process has not seen. The caller holds the lock."""
        if row.suspended_at is not None:
            raise Conflict("suspended", Text("This game has hit a fault and waits for the organiser."))
        replica = self.peek(row.id) or Replica(row.id, self._kinds[row.kind])
        if replica.seq < row.seq:
            replica.catch_up()
        if (game := replica.game).status is Status.DEVELOP:
            game.title, game.timezone, game.starts_at, game.host = row.title, row.timezone, row.starts_at, row.host_id
        self.keep(replica)
        return replica

    def keep(self, replica: Replica) -> None:
        self.drop(replica.id)
        (self._live if replica.game.status in LIVE else self._idle)[replica.id] = replica
        if len(self._idle) > IDLE_GAMES_KEPT:
            del self._idle[next(iter(self._idle))]

    def drop(self, game_id: int) -> None:
        self._live.pop(game_id, None)
        self._idle.pop(game_id, None)
