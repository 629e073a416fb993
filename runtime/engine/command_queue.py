"""Where a game's commands wait, so that all that arrive together share one commit."""

from collections import deque
from dataclasses import dataclass
from weakref import WeakValueDictionary

from runtime.database.transactions import Turn
from runtime.engine.journal import Receipt
from scenarios.commands import Body
from scenarios.state import Actor


@dataclass(slots=True)
class Order:
    actor: Actor
    body: Body
    command_id: str | None
    arrived_at: int
    verdict: Receipt | Exception | None = None  # set only once the transaction has ended


class CommandQueue(Turn):
    """One game's lock in this process. Whoever holds it carries out every waiting order, not only their own."""

    def __init__(self) -> None:
        super().__init__()
        self.waiting: deque[Order] = deque()

    def take_orders(self) -> list[Order]:
        """The next group. An order that reads the draft goes alone, since those before it may change the draft."""
        orders = [self.waiting.popleft()]
        while self.waiting and not (orders[0].body.needs_draft or self.waiting[0].body.needs_draft):
            orders.append(self.waiting.popleft())
        return orders


class CommandQueues:
    def __init__(self) -> None:
        self._in_use: WeakValueDictionary[int, CommandQueue] = WeakValueDictionary()

    def __getitem__(self, game_id: int) -> CommandQueue:
        return self._in_use.get(game_id) or self._in_use.setdefault(game_id, CommandQueue())
