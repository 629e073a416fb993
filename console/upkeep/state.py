"""How the server is doing, and what of that should worry an organiser."""

import shutil
from dataclasses import dataclass

from models import Game
from runtime.cluster.health import WorkerHealth
from runtime.database.room import disk_is_full
from runtime.media import MEGABYTE
from runtime.services import services
from scenarios.refusals import Text

LITTLE_ROOM_MB = 500
NOTICEABLE_LAG_MS = 1_000


@dataclass(frozen=True, slots=True)
class State:
    workers: list[WorkerHealth]
    free_bytes: int
    suspended: list[Game]
    disk_is_full: bool = False  # every page of the console says so

    @classmethod
    def now(cls) -> "State":
        smena = services()
        suspended = Game.select().where(Game.suspended_at.is_null(False)).order_by(Game.id)
        data = smena.settings.data
        return cls(smena.health.report(), shutil.disk_usage(data).free, list(suspended), disk_is_full(data))

    @property
    def connections(self) -> int:
        return sum(worker.connections for worker in self.workers)

    @property
    def lag_ms(self) -> int:
        return max(worker.lag_ms for worker in self.workers)

    @property
    def hears_redis(self) -> bool:
        return all(worker.redis is not False for worker in self.workers)

    @property
    def worries(self) -> list[Text]:
        found = []
        if not self.disk_is_full and self.free_bytes < LITTLE_ROOM_MB * MEGABYTE:
            found.append(Text("The disk is nearly full, and games stop when it is. Delete old backups or other files."))
        if self.lag_ms > NOTICEABLE_LAG_MS:
            found.append(Text("The server is falling behind. Close other programs on this computer, and plug it in."))
        if not self.hears_redis:
            found.append(Text("Redis does not answer. Moves are still saved, but pages may update late."))
        return found
