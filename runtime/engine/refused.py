"""Keeps the refused commands that staff may want to see, such as a code that came too late."""

from limits import parse
from limits.storage import MemoryStorage
from limits.strategies import MovingWindowRateLimiter

from models import RefusedCommand
from runtime.engine.command_queue import Order
from scenarios.refusals import Refusal

KEPT_FOR_ONE_ACCOUNT = parse("30/minute")


class RefusedCommands:
    def __init__(self) -> None:
        self._limiter = MovingWindowRateLimiter(MemoryStorage())

    def record(self, game_id: int, order: Order, refusal: Refusal) -> None:
        """The caller holds the transaction."""
        account = order.actor.account
        if self._limiter.hit(KEPT_FOR_ONE_ACCOUNT, str(account)):
            body = order.body.model_dump()
            RefusedCommand.create(game=game_id, account=account, at=order.arrived_at, reason=refusal.code, body=body)
