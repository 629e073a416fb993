from pydantic import BaseModel

from scenarios.events import Event
from scenarios.personal import Impersonal, Personal


class Rope(BaseModel, frozen=True):
    target: int = 3
    teams: dict[int, str] = {}  # by seat
    players: dict[int, list[int]] = {}


class RopeLaid(Event):
    event_name = "tug.rope_laid"
    rope: Impersonal[Rope]


class Pulled(Event):
    event_name = "tug.pulled"
    seat: int
    cheer: Personal[str] | None = None
