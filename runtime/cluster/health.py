"""How each worker is doing. Workers leave their figures in the database, where any of them can read all."""

import os
import socket
from dataclasses import asdict, dataclass

from models import Option
from runtime.cluster.notices import Cluster
from runtime.database.options import set_option
from runtime.database.transactions import transaction
from runtime.engine.scheduler import Scheduler
from runtime.sockets.clients import Clients
from runtime.zones import Clock

REPORT_EVERY_MS = 5_000
GONE_AFTER_MS = 3 * REPORT_EVERY_MS
PREFIX = "worker:"


@dataclass(frozen=True, slots=True)
class WorkerHealth:
    name: str
    at: int
    connections: int
    lag_ms: int  # the latest that its scheduler has been in the last minute
    redis: bool | None  # whether it hears Redis; None when it has none


class Health:
    def __init__(self, clients: Clients, scheduler: Scheduler, cluster: Cluster, clock: Clock) -> None:
        self._clients = clients
        self._scheduler = scheduler
        self._cluster = cluster
        self._clock = clock

    def report(self) -> list[WorkerHealth]:
        """This worker first."""
        own = self._own()
        return [
            own,
            *(each for each in self._stored() if each.name != own.name and abs(own.at - each.at) < GONE_AFTER_MS),
        ]

    def write(self) -> None:
        own = self._own()
        with transaction():
            gone = [PREFIX + each.name for each in self._stored() if abs(own.at - each.at) >= GONE_AFTER_MS]
            Option.delete().where(Option.key.in_(gone)).execute()
            set_option(PREFIX + own.name, asdict(own))

    def _own(self) -> WorkerHealth:
        redis = self._cluster.connected if self._cluster.url else None
        name = f"{socket.gethostname()}:{os.getpid()}"
        return WorkerHealth(name, self._clock(), len(self._clients), self._scheduler.lag_ms, redis)

    def _stored(self) -> list[WorkerHealth]:
        options = Option.select().where(Option.key.startswith(PREFIX)).order_by(Option.key)
        return [WorkerHealth(**option.value) for option in options]
