"""Where each game's commands wait, so that all that arrive together share one commit, whatever their games."""

from collections import deque
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple
from weakref import WeakValueDictionary

from runtime.database.transactions import Turn
from runtime.engine.journal import Receipt
from scenarios.commands import Body
from scenarios.state import Actor

GAMES_PER_COMMIT = 200  # the first of them waits for the last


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

    def put_back(self, orders: list[Order]) -> None:
        self.waiting.extendleft(reversed(orders))

    @property
    def can_share(self) -> bool:
        return bool(self.waiting) and not self.waiting[0].body.needs_draft


class Place(NamedTuple):
    """An order in its queue, which lives as long as someone holds this."""

    game_id: int
    queue: CommandQueue
    order: Order


class CommandQueues:
    def __init__(self) -> None:
        self._in_use: WeakValueDictionary[int, CommandQueue] = WeakValueDictionary()
        self._newly_wanted: dict[int, CommandQueue] = {}  # those that got an order since they were last taken

    def __getitem__(self, game_id: int) -> CommandQueue:
        return self._in_use.get(game_id) or self._in_use.setdefault(game_id, CommandQueue())

    def add(self, game_id: int, order: Order) -> Place:
        queue = self._newly_wanted[game_id] = self[game_id]
        queue.waiting.append(order)
        return Place(game_id, queue, order)

    def take_with_others(self, game_id: int) -> dict[int, CommandQueue]:
        """This game's queue and then others that can share its commit, or none. The caller gives each back.

        It never waits, so holding many cannot deadlock. An order that is passed over is carried out by its sender.
        """
        first = self[game_id]
        if not (first.waiting and first.take_at_once()):
            return {}
        taken = {game_id: first}
        self._newly_wanted.pop(game_id, None)
        for other in list(islice(self._newly_wanted, GAMES_PER_COMMIT - 1 if first.can_share else 0)):
            queue = self._newly_wanted.pop(other)
            # One that the caller already holds is being read, and must not change.
            if queue.can_share and not queue.is_wanted and queue.take_at_once():
                taken[other] = queue
        return taken
