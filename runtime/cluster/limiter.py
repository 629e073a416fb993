"""Counts of failed sign-ins and the like: shared through Redis while it answers, and in this process otherwise."""

from contextlib import suppress
from typing import Any

from limits import RateLimitItem, WindowStats
from limits.errors import StorageError
from limits.storage import MemoryStorage, RedisStorage
from limits.strategies import MovingWindowRateLimiter

from runtime.cluster.notices import Cluster, redis_options


class Limiter(MovingWindowRateLimiter):
    def __init__(self, cluster: Cluster) -> None:
        super().__init__(MemoryStorage())
        self._cluster = cluster
        self._shared: MovingWindowRateLimiter | None = None
        if cluster.url:
            self._shared = MovingWindowRateLimiter(RedisStorage(cluster.url, wrap_exceptions=True, **redis_options()))

    def hit(self, item: RateLimitItem, *identifiers: str, cost: int = 1) -> bool:
        return bool(self._ask("hit", item, *identifiers, cost=cost))

    def test(self, item: RateLimitItem, *identifiers: str, cost: int = 1) -> bool:
        return bool(self._ask("test", item, *identifiers, cost=cost))

    def get_window_stats(self, item: RateLimitItem, *identifiers: str) -> WindowStats:
        return WindowStats(*self._ask("get_window_stats", item, *identifiers))

    def clear(self, item: RateLimitItem, *identifiers: str) -> None:
        self._ask("clear", item, *identifiers)

    def _ask(self, method: str, *arguments: object, **options: object) -> Any:
        if self._shared and self._cluster.connected:
            with suppress(StorageError):
                return getattr(self._shared, method)(*arguments, **options)
        return getattr(super(), method)(*arguments, **options)
