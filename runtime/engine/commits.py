"""Carries out the orders that wait, for any number of games, in one transaction: the disk is waited for once."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Protocol

import models
from runtime import audit
from runtime.database.room import require_writable
from runtime.database.transactions import DATABASE_ERRORS, transaction, writers_turn
from runtime.engine import journal
from runtime.engine.clock_watch import ClockWatch
from runtime.engine.command_queue import CommandQueue, CommandQueues, Order, Place
from runtime.engine.heartbeat import Heartbeat
from runtime.engine.journal import Change, Receipt, Replica
from runtime.engine.judge import Judge
from runtime.engine.refused import RefusedCommands
from runtime.engine.replicas import Head, Replicas, find_head, lock_free_heads, no_such_game, suspended
from runtime.shifts.roster import require_on_roster
from runtime.zones import Clock
from scenarios import views
from scenarios.commands import Body, ReturnTime
from scenarios.refusals import Refusal
from scenarios.state import SERVER, Actor

log = logging.getLogger(__name__)

Listener = Callable[[Change], None]

FIRE_DEADLINES = Body()  # as an order, it keeps its place among the commands


class CommitParts(Protocol):
    clock: Clock
    clock_watch: ClockWatch
    heartbeat: Heartbeat
    listeners: list[Listener]
    followers: list[Listener]


@dataclass(slots=True)
class _Share:
    """One game's part in a commit."""

    game_id: int
    orders: list[Order]
    verdicts: list[Receipt | Exception] = field(default_factory=list)
    news: Change | None = None  # what other workers did before it
    change: Change | None = None


class Commits:
    def __init__(self, engine: CommitParts, queues: CommandQueues, replicas: Replicas, judge: Judge) -> None:
        self._engine = engine
        self._queues = queues
        self._replicas = replicas
        self._judge = judge
        self._refused = RefusedCommands()

    def settle(self, place: Place) -> Receipt | Exception:
        """The order's verdict. Unless another sender has carried it out meanwhile, this one carries out all."""
        order = place.order
        if order.verdict is None:
            self._lead(place)  # its queue is left free while it waits for the turn, so that another may take it
        if order.verdict is None:
            with place.queue:
                while order.verdict is None and place.queue.waiting:
                    self._lead(place)
        assert order.verdict is not None
        return order.verdict

    def contain(self, game_id: int, error: Exception) -> Exception:
        """What to answer after a failure, when the state in memory may be ahead of the disk.

        A fault in the rules stops one game only.
        """
        self._replicas.drop(game_id)
        if isinstance(error, (Refusal, *DATABASE_ERRORS)):
            return error
        log.error("Game %s is suspended", game_id, exc_info=error)
        suspension = {"suspended_at": self._engine.clock(), "fault": type(error).__name__, "due_at": None}
        try:
            with transaction():
                models.Game.update(suspension).where(models.Game.id == game_id).execute()
        except DATABASE_ERRORS as failure:
            return failure
        refusal = suspended()
        refusal.__cause__ = error
        return refusal

    def _lead(self, place: Place) -> None:
        assert not models.db.in_transaction(), "the engine must commit before it emits"
        queues: dict[int, CommandQueue] = {}
        try:
            with writers_turn:
                if place.order.verdict is None:
                    queues = self._queues.take_with_others(place.game_id)
                shares = self._commit(queues) if queues else []
            for share in shares:
                self._make_known(share)
        finally:
            for queue in queues.values():
                queue.give_back()

    def _commit(self, queues: dict[int, CommandQueue]) -> list[_Share]:
        """Returns the shares that have their verdicts. The first game's row is waited for, and no other."""
        first, *others = queues
        shares = [at_work := _Share(first, queues[first].take_orders())]
        try:
            require_writable()  # a failure further on would cost a replay of the whole journal
            self._engine.clock_watch.check()
        except Exception as error:
            return [_failed(at_work, error)]
        is_judged = False
        try:
            # A draft must not be edited while it is copied.
            with transaction(one_game=not at_work.orders[0].body.needs_draft):
                self._carry_out(at_work, find_head(first, lock=True))
                for head in lock_free_heads(others):
                    shares.append(at_work := _Share(head.id, queues[head.id].take_orders()))
                    self._carry_out(at_work, head)
                is_judged = True
        except Exception as error:
            # Nobody knows whether a failed commit is on disk. Before it, one game's failure only sends the rest back.
            failed = shares if is_judged else [shares.pop()]
            for share in () if is_judged else shares:
                self._replicas.drop(share.game_id)
                queues[share.game_id].put_back(share.orders)
            return [_failed(share, self.contain(share.game_id, error)) for share in failed]
        return shares

    def _carry_out(self, share: _Share, head: Head) -> None:
        share.news = self._replicas.catch_up(head)
        share.change = change = Change(share.news.replica)
        engine = self._engine
        engine.clock_watch.check_idle_game(change)
        if head.due_at is not None and (since := engine.heartbeat.gap_began()) is not None:
            self._judge.lost_time(change, since, engine.clock())
        share.verdicts = [self._verdict(head, change, order) for order in share.orders]
        if change.records or head.due_at != change.replica.due_at:
            journal.store(change)

    def _verdict(self, head: Head, change: Change, order: Order) -> Receipt | Refusal:
        replica, actor, body = change.replica, order.actor, order.body
        order.arrived_at = min(order.arrived_at, self._engine.clock())  # the clock may have been set back since
        if body is FIRE_DEADLINES:
            self._judge.deadlines(change, order.arrived_at)
            return Receipt(replica.seq, None)
        if type(body) is ReturnTime:
            self._judge.lost_time(change, body.since, self._engine.clock())
            return Receipt(replica.seq, None)
        if order.command_id and (receipt := replica.receipts.get((actor.account, order.command_id))):
            return receipt
        try:
            admit(head, replica, actor)
            receipt = self._judge.command(change, actor, body, order.arrived_at, order.command_id)
        except Refusal as refusal:
            if refusal.logged:
                self._refused.record(head.id, order, refusal)
            return refusal
        is_audited = actor is not SERVER and not actor.only_game
        if is_audited and (text := replica.kind.scenario.describe(replica.game, body)):
            audit.record(order.arrived_at, actor.account, text, game=head.id)
        return receipt

    def _make_known(self, share: _Share) -> None:
        if share.news and share.change:
            self._replicas.keep(share.change.replica)
            tell(self._engine.followers, share.news)
            tell(self._engine.followers + self._engine.listeners, share.change)
        for order, verdict in zip(share.orders, share.verdicts, strict=True):
            order.verdict = verdict


def _failed(share: _Share, error: Exception) -> _Share:
    """All of a game's orders fail together, since each was judged on the ones before it."""
    return _Share(share.game_id, share.orders, [error] * len(share.orders))


def tell(listeners: list[Listener], change: Change) -> None:
    for listener in listeners if change.records else ():
        try:
            listener(change)
        except Exception:
            # The command is on disk and must be acknowledged; the broadcaster notices what it has not sent.
            log.exception("A change of game %s was not delivered", change.replica.id)


def admit(head: Head, replica: Replica, actor: Actor | None) -> None:
    if not views.may_see(replica.game, actor):
        raise no_such_game()
    require_on_roster(head, actor)
