"""Loads a long game that is over before its lock is taken, so that the replay can give way to the live games."""

from collections.abc import Mapping
from contextlib import suppress

from runtime.database.statements import run_sql
from runtime.database.transactions import LARGEST_ID, Turn
from runtime.engine.journal import Replica
from runtime.engine.replicas import Replicas
from runtime.giving_way import giving_way, may_give_way
from runtime.kind import AnyKind
from scenarios.state import Status

LONG_JOURNAL = 100

_LONG_AND_OVER = "SELECT kind, seq FROM game WHERE id = ? AND seq > ? AND status IN (?, ?) AND suspended_at IS NULL"


class ReadAhead:
    def __init__(self, kinds: Mapping[str, AnyKind], replicas: Replicas) -> None:
        self._kinds = kinds
        self._replicas = replicas
        self._turn = Turn(gives_way=True)  # a crowd that opens one game replays it once
        self._loading: int | None = None

    def load(self, game_id: int) -> None:
        if self._is_wanted(game_id) and self._row(game_id):
            with self._turn:
                if self._is_wanted(game_id):
                    self._replay(game_id)

    def abandon(self, game_id: int | None) -> None:
        """That game's journal, or with None any, has been rewritten or deleted: what was read of it is out of date."""
        if game_id in (None, self._loading):
            self._loading = None

    def _is_wanted(self, game_id: int) -> bool:
        return self._replicas.peek(game_id) is None and 0 < game_id <= LARGEST_ID and may_give_way()

    def _row(self, game_id: int) -> tuple[str, int] | None:
        over = Status.FINISHED.value, Status.CANCELLED.value
        row: tuple[str, int] | None = run_sql(_LONG_AND_OVER, game_id, LONG_JOURNAL, *over).fetchone()
        return row

    def _replay(self, game_id: int) -> None:
        self._loading = game_id
        if row := self._row(game_id):
            kind, seq = row
            with suppress(Exception):  # the replay under the lock meets the same fault, and suspends the game
                replica = Replica(game_id, self._kinds[kind])
                for record in giving_way(replica.unseen(seq)):
                    replica.apply(record)
                if self._loading == game_id and self._replicas.peek(game_id) is None:
                    self._replicas.keep(replica)
