"""One command's way: lock, catch up, fire overdue deadlines, decide, commit, and only then tell anyone."""

import logging
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import partial

import models
from runtime import audit
from runtime.accounts import passes, team_cards
from runtime.database.room import require_writable, unless_disk_full
from runtime.database.transactions import DATABASE_ERRORS, transaction
from runtime.engine import journal
from runtime.engine.clock_watch import ClockWatch
from runtime.engine.command_queue import CommandQueues, Order
from runtime.engine.heartbeat import Heartbeat
from runtime.engine.journal import Change, Receipt, Replica
from runtime.engine.judge import Judge
from runtime.engine.rate_limit import RateLimit
from runtime.engine.refused import RefusedCommands
from runtime.engine.replicas import Replicas, find_row, no_such_game, suspended
from runtime.i18n import translate
from runtime.kind import AnyKind
from runtime.shifts.roster import require_on_roster
from runtime.zones import Clock
from scenarios import views
from scenarios.commands import Body, SetStatus
from scenarios.contract import Json, Lens, Logins, Rng
from scenarios.refusals import Refusal
from scenarios.state import SERVER, Actor, Status

log = logging.getLogger(__name__)

Listener = Callable[[Change], None]


class Engine:
    def __init__(self, kinds: Mapping[str, AnyKind], clock: Clock, rng: Rng, login: Logins) -> None:
        self.kinds = kinds
        self.clock = clock
        self.heartbeat = Heartbeat(clock, self.wake)
        self.clock_watch = ClockWatch(clock, self.heartbeat.forget)
        self.pace = RateLimit()
        # Both are called under the game's lock, outside any transaction.
        self.listeners: list[Listener] = []  # after each commit of this process: once for all workers
        self.followers: list[Listener] = []  # also for what other workers did: to tell this process's sockets
        self._login = login
        self._judge = Judge(rng, login)
        self._refused = RefusedCommands()
        self._replicas = Replicas(kinds)
        self._queues = CommandQueues()

    def execute(self, game_id: int, actor: Actor, body: Body, command_id: str | None = None) -> Receipt:
        """Returns once the command is on disk, or raises a Refusal."""
        if actor.only_game not in (None, game_id):
            raise passes.one_game_only()
        if actor.only_team:
            team_cards.require_seated(actor.account, game_id)
        order = Order(actor, body, command_id, arrived_at=self.clock())
        if command_id is not None:
            self.pace.spend(actor.account, order.arrived_at)
        queue = self._queues[game_id]
        queue.waiting.append(order)
        time.sleep(0)  # lets in the commands that have arrived with this one
        if order.verdict is None:
            with queue:
                while order.verdict is None:
                    self._carry_out(game_id, queue.take_orders())
        if isinstance(order.verdict, Exception):
            raise order.verdict
        assert order.verdict is not None
        return order.verdict

    def create(self, insert: Callable[[], models.Game], statuses: Sequence[Status] = ()) -> int:
        """Inserts a game and takes it through `statuses` in one transaction: all of it happens, or none."""
        self.clock_watch.check()
        with transaction():
            row = insert()
            change = Change(Replica(row.id, self.kinds[row.kind]))
            for status in statuses:
                self._judge.command(change, SERVER, SetStatus(status=status), self.clock())
            journal.store(change)
        with self._queues[row.id]:
            self._tell(self.followers + self.listeners, change)
        return row.id

    def wake(self, game_id: int) -> None:
        """Fires the deadlines that have fallen, after the commands that arrived before them."""
        now = self.clock()
        queue = self._queues[game_id]
        with queue, suppress(Refusal):
            while queue.waiting and queue.waiting[0].arrived_at <= now:
                self._carry_out(game_id, queue.take_orders())
            with self._changing(game_id) as (_, change):
                self._judge.deadlines(change, min(now, self.clock()))

    @contextmanager
    def reading(self, game_id: int) -> Iterator[Replica]:
        """The current state, which nobody in this process changes meanwhile."""
        with self._reading(game_id) as (_, replica):
            yield replica

    @contextmanager
    def watching(self, game_id: int, actor: Actor | None) -> Iterator[Replica]:
        """Like `reading`, for a game that this person may see."""
        with self._reading(game_id) as (row, replica):
            _admit(row, replica, actor)
            yield replica

    def view(self, game_id: int, actor: Actor | None, language: str = "en") -> Json:
        with self.watching(game_id, actor) as replica:
            return self.view_of(replica, actor, language)

    def view_of(self, replica: Replica, actor: Actor | None, language: str = "en") -> Json:
        with self._guard(replica.id):
            now = self.clock()
            parts = views.parts(replica.kind.scenario, replica.game, actor, self.lens(replica, now, language))
            return self.heading(replica, now, language) | parts

    def heading(self, replica: Replica, now: int, language: str = "en") -> Json:
        heading = {"game": replica.id, "kind": replica.kind.name, "seq": replica.seq} | views.heading(replica.game, now)
        return heading | {"title": replica.kind.title_in(language, replica.game)}

    def lens(self, replica: Replica, now: int, language: str = "en") -> Lens:
        game_now = replica.game.clock(now)
        if models.db.ran_out_of_room and replica.game.status is Status.ACTIVE and (since := self.heartbeat.gap_began()):
            game_now = min(game_now, max(since, replica.last_at))  # this time will be given back
        return Lens(replica.id, game_now, now - game_now, self._login, partial(translate, language=language))

    def kind_of(self, game_id: int) -> AnyKind:
        replica = self._replicas.peek(game_id)
        return replica.kind if replica else self.kinds[find_row(game_id).kind]

    def forget(self, game_id: int | None = None) -> None:
        """Drops one game or all from memory, to be read from the journal again."""
        for each in self._replicas.ids() if game_id is None else [game_id]:
            with self._queues[each]:
                self._replicas.drop(each)

    def tidy(self) -> None:
        self.pace.tidy(self.clock())
        for game_id in self._replicas.ended_elsewhere():
            self.forget(game_id)

    def delete(self, game_id: int) -> None:
        with self._queues[game_id], transaction():
            models.Account.delete().where(models.Account.id.in_(passes.holders(models.Game.id == game_id))).execute()
            models.Game.delete().where(models.Game.id == game_id).execute()
            self._replicas.drop(game_id)

    def revive(self, game_id: int) -> None:
        """Lets a suspended game try again, with the time that it stood still given back."""
        with self._queues[game_id]:
            if (since := find_row(game_id).suspended_at) is not None:
                with transaction():
                    models.Game.update(suspended_at=None, fault=None).where(models.Game.id == game_id).execute()
                with suppress(Refusal), self._changing(game_id) as (_, change):
                    self._judge.lost_time(change, since, self.clock())

    def _carry_out(self, game_id: int, orders: list[Order]) -> None:
        """One transaction for all. If it fails they all do, since each was judged on the ones before it."""
        verdicts: list[Receipt | Exception]
        try:
            # A draft must not be edited while it is copied.
            with self._changing(game_id, one_game=not orders[0].body.needs_draft) as (row, change):
                verdicts = [self._verdict(row, change, order) for order in orders]
        except Exception as error:
            verdicts = [error] * len(orders)
        for order, verdict in zip(orders, verdicts, strict=True):
            order.verdict = verdict

    def _verdict(self, row: models.Game, change: Change, order: Order) -> Receipt | Refusal:
        replica, actor, body = change.replica, order.actor, order.body
        order.arrived_at = min(order.arrived_at, self.clock())  # the clock may have been set back since
        if order.command_id and (receipt := replica.receipts.get((actor.account, order.command_id))):
            return receipt
        try:
            _admit(row, replica, actor)
            receipt = self._judge.command(change, actor, body, order.arrived_at, order.command_id)
        except Refusal as refusal:
            if refusal.logged:
                self._refused.record(row.id, order, refusal)
            return refusal
        is_audited = actor is not SERVER and not actor.only_game
        if is_audited and (text := replica.kind.scenario.describe(replica.game, body)):
            audit.record(order.arrived_at, actor.account, text, game=row.id)
        return receipt

    @contextmanager
    def _reading(self, game_id: int) -> Iterator[tuple[models.Game, Replica]]:
        with self._queues[game_id]:
            with unless_disk_full():
                self.clock_watch.check()
            row = find_row(game_id)
            if row.due_at is not None and (row.due_at <= self.clock() or self.heartbeat.gap_began() is not None):
                with unless_disk_full():
                    self.wake(game_id)
                row = find_row(game_id)
            with self._guard(game_id):
                news = self._replicas.catch_up(row)
            self._tell(self.followers, news)
            yield row, news.replica

    @contextmanager
    def _changing(self, game_id: int, *, one_game: bool = True) -> Iterator[tuple[models.Game, Change]]:
        """The caller holds the game's queue."""
        assert not models.db.in_transaction(), "the engine must commit before it emits"
        require_writable()  # a failure further on would cost a replay of the whole journal
        self.clock_watch.check()
        with self._guard(game_id), transaction(one_game=one_game):
            row = find_row(game_id, lock=True)
            news = self._replicas.catch_up(row)
            change = Change(news.replica)
            self.clock_watch.check_idle_game(change)
            if row.due_at is not None and (since := self.heartbeat.gap_began()) is not None:
                self._judge.lost_time(change, since, self.clock())
            yield row, change
            if change.records or row.due_at != change.replica.due_at:
                journal.store(change)
        self._replicas.keep(change.replica)
        self._tell(self.followers, news)
        self._tell(self.followers + self.listeners, change)

    def _tell(self, listeners: list[Listener], change: Change) -> None:
        for listener in listeners if change.records else ():
            try:
                listener(change)
            except Exception:
                # The command is on disk and must be acknowledged; the broadcaster notices what it has not sent.
                log.exception("A change of game %s was not delivered", change.replica.id)

    @contextmanager
    def _guard(self, game_id: int) -> Iterator[None]:
        """After any failure the state in memory may be ahead of the disk. A fault in the rules stops one game only."""
        try:
            yield
        except (Refusal, *DATABASE_ERRORS):
            self._replicas.drop(game_id)
            raise
        except Exception as error:
            self._replicas.drop(game_id)
            log.exception("Game %s is suspended", game_id)
            with transaction():
                suspension = {"suspended_at": self.clock(), "fault": type(error).__name__, "due_at": None}
                models.Game.update(suspension).where(models.Game.id == game_id).execute()
            raise suspended() from error


def _admit(row: models.Game, replica: Replica, actor: Actor | None) -> None:
    if not views.may_see(replica.game, actor):
        raise no_such_game()
    require_on_roster(row, actor)
