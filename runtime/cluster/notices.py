"""Word between workers, through Redis. It only saves time: a worker that hears nothing still reads the database."""

import json
import logging
import queue
import threading
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit
from uuid import uuid4

from runtime.database.transactions import connection
from runtime.settings import Settings, require_cluster_package

if TYPE_CHECKING:
    from redis import Redis


log = logging.getLogger(__name__)

WAIT_S = 1
MOST_UNSENT = 10_000


def redis_options() -> dict[str, Any]:
    """A Redis that is away must be noticed at once."""
    from redis.backoff import NoBackoff
    from redis.retry import Retry

    return {"socket_timeout": WAIT_S, "socket_connect_timeout": WAIT_S, "retry": Retry(NoBackoff(), 0)}


class Cluster:
    """With no Redis there is nobody to tell, and it does nothing."""

    def __init__(self, settings: Settings) -> None:
        self.url = settings.redis_url
        if self.url:
            require_cluster_package("redis")
        self.connected = False
        self.on_reconnect: list[Callable[[], None]] = []  # word may have been missed
        # Channels ignore Redis's database numbers, and two installations must not hear each other.
        self._channel = "smena" + urlsplit(self.url or "").path + urlsplit(settings.database_url or "").path
        self._name = uuid4().hex
        self._handlers: dict[str, list[Callable[..., None]]] = defaultdict(list)
        self._unsent: queue.Queue[str] = queue.Queue(MOST_UNSENT)

    def on(self, topic: str, handler: Callable[..., None]) -> None:
        self._handlers[topic].append(handler)

    def tell_others(self, topic: str, *arguments: object) -> None:
        """Never waits and never fails."""
        if self.connected:
            with suppress(queue.Full):
                self._unsent.put_nowait(json.dumps([self._name, topic, arguments]))

    def tell_all(self, topic: str, *arguments: object) -> None:
        for handler in self._handlers[topic]:
            handler(*arguments)
        self.tell_others(topic, *arguments)

    def start(self) -> None:
        if self.url:
            from redis import Redis

            redis = Redis.from_url(self.url, health_check_interval=5 * WAIT_S, **redis_options())
            for work in (self._publish, self._listen):
                threading.Thread(target=work, args=(redis,), daemon=True).start()

    def _publish(self, redis: "Redis") -> None:
        from redis import RedisError

        while True:
            message = self._unsent.get()
            with suppress(RedisError):
                if self.connected:
                    redis.publish(self._channel, message)

    def _listen(self, redis: "Redis") -> None:
        from redis import RedisError

        while True:
            try:
                with redis.pubsub(ignore_subscribe_messages=True) as channel:
                    channel.subscribe(self._channel)
                    self.connected = True
                    for handler in self.on_reconnect:
                        self._call(handler)
                    while True:
                        if message := channel.get_message(timeout=WAIT_S):
                            self._receive(*json.loads(message["data"]))
            except RedisError as error:
                self.connected = False
                log.warning("Redis is away (%s). Games go on, and pages may lag by a second", error)
                time.sleep(WAIT_S)

    def _receive(self, sender: str, topic: str, arguments: list[object]) -> None:
        for handler in self._handlers[topic] if sender != self._name else ():
            self._call(handler, *arguments)

    def _call(self, handler: Callable[..., None], *arguments: object) -> None:
        try:
            with connection():
                handler(*arguments)
        except Exception:
            log.exception("Word from another worker was not acted on")
