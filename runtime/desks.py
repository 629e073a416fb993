"""Where a game's commands wait, so that all that arrive together share one commit."""

from collections import deque
from dataclasses import dataclass
from weakref import WeakValueDictionary

from runtime.database import Turn
from runtime.journal import Receipt
from scenarios.commands import Body
from scenarios.state import Actor


@dataclass(slots=True)
class Order:
    actor: Actor
    body: Body
    command_id: str | None
    arrived_at: int
    verdict: Receipt | Exception | None = None  # set only once the transaction has ended


class Desk(Turn):
    """One game's lock in this process. Whoever holds it carries out every waiting order, not only their own."""

    def __init__(self) -> None:
        super().__init__()
        self.waiting: deque[Order] = deque()

    def take_orders(self) -> list[Order]:
        return [self.waiting.popleft() for _ in range(len(self.waiting))]


class Desks:
    def __init__(self) -> None:
        self._in_use: WeakValueDictionary[int, Desk] = WeakValueDictionary()

    def __getitem__(self, game_id: int) -> Desk:
        return self._in_use.get(game_id) or self._in_use.setdefault(game_id, Desk())
