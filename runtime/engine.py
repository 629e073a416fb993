"""One command's way: lock, catch up, fire overdue deadlines, decide, commit, and only then tell anyone."""

import logging
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress

from limits import parse as parse_limit
from limits.strategies import RateLimiter
from peewee import PeeweeException

import models
from runtime import audit, journal
from runtime.database import transaction
from runtime.heartbeat import Heartbeat
from runtime.journal import Change, Receipt, Record, Replica
from runtime.kind import AnyKind
from runtime.replicas import Replicas, find_row, no_such_game
from runtime.roster import require_on_roster
from runtime.zones import Clock
from scenarios import lifecycle, views
from scenarios.commands import Body, ReturnTime, SetStatus
from scenarios.contract import Command, Json, Lens, Logins, Rng
from scenarios.events import NothingChanged
from scenarios.refusals import Conflict, Refusal, Text
from scenarios.state import SERVER, Actor, Status

log = logging.getLogger(__name__)

MOST_DEADLINES_AT_ONCE = 100_000
LOGGED_REFUSALS = parse_limit("30/minute")

Listener = Callable[[Change], None]


class Engine:
    def __init__(self, kinds: Mapping[str, AnyKind], clock: Clock, rng: Rng, login: Logins, limiter: RateLimiter):
        self.kinds = kinds
        self.clock = clock
        self.heartbeat = Heartbeat(clock, self._return_time)
        self.listeners: list[Listener] = []  # called after each commit, under the game's lock
        self._rng = rng
        self._login = login
        self._limiter = limiter
        self._replicas = Replicas(kinds)

    def execute(self, game_id: int, actor: Actor, body: Body, command_id: str | None = None) -> Receipt:
        """Returns once the command is on disk, or raises a Refusal."""
        arrived_at = self.clock()
        self.heartbeat.check()
        try:
            with self._changing(game_id) as change:
                if command_id and (receipt := change.replica.receipts.get((actor.account, command_id))):
                    return receipt
                if not views.may_see(change.replica.game, actor):
                    raise no_such_game()
                require_on_roster(find_row(game_id), actor)
                receipt = self._carry_out(change, actor, body, command_id, arrived_at)
                if actor is not SERVER and (text := body.describe()):
                    audit.record(arrived_at, actor.account, text, game=game_id)
                return receipt
        except Refusal as refusal:
            if refusal.logged and self._limiter.hit(LOGGED_REFUSALS, "refused", str(actor.account)):
                with transaction():
                    models.RefusedCommand.create(
                        game=game_id, account=actor.account, at=arrived_at, reason=refusal.code, body=body.model_dump()
                    )
            raise

    def create(self, insert: Callable[[], models.Game], statuses: Sequence[Status] = ()) -> int:
        """Inserts a game and takes it through `statuses` in one transaction: all of it happens, or none."""
        self.heartbeat.check()
        with transaction():
            row = insert()
            change = Change(Replica(row.id, self.kinds[row.kind]))
            for status in statuses:
                self._carry_out(change, SERVER, SetStatus(status=status), None, self.clock())
            journal.store(change)
        with self._replicas.lock(row.id):
            self._announce(change)
        return row.id

    def wake(self, game_id: int) -> None:
        """Fires the deadlines that have fallen."""
        now = self.clock()
        self.heartbeat.check()
        with suppress(Refusal), self._changing(game_id) as change:
            self._fire_deadlines(change, now)
            if not change.records:
                journal.store(change)  # puts right a `due_at` that woke it for nothing

    @contextmanager
    def reading(self, game_id: int) -> Iterator[Replica]:
        """The current state, which nobody changes meanwhile."""
        self.heartbeat.check()
        with self._replicas.lock(game_id):
            row = find_row(game_id)
            if row.due_at is not None and row.due_at <= self.clock():
                self.wake(game_id)
                row = find_row(game_id)
            with self._guard(game_id):
                replica = self._replicas.load(row)
            yield replica

    @contextmanager
    def watching(self, game_id: int, actor: Actor | None) -> Iterator[Replica]:
        """Like `reading`, for a game that this person may see."""
        with self.reading(game_id) as replica:
            if not views.may_see(replica.game, actor):
                raise no_such_game()
            require_on_roster(find_row(game_id), actor)
            yield replica

    def view(self, game_id: int, actor: Actor | None) -> Json:
        with self.watching(game_id, actor) as replica, self._guard(game_id):
            now = self.clock()
            parts = views.parts(replica.kind.scenario, replica.game, actor, self.lens(replica, now))
            return self.heading(replica, now) | parts

    def heading(self, replica: Replica, now: int) -> Json:
        return {"game": replica.id, "kind": replica.kind.name, "seq": replica.seq} | views.heading(replica.game, now)

    def lens(self, replica: Replica, now: int) -> Lens:
        game_now = replica.game.clock(now)
        return Lens(replica.id, now=game_now, paused_ms=now - game_now, login=self._login)

    def kind_of(self, game_id: int) -> AnyKind:
        replica = self._replicas.peek(game_id)
        return replica.kind if replica else self.kinds[find_row(game_id).kind]

    def delete(self, game_id: int) -> None:
        with self._replicas.lock(game_id), transaction():
            models.Game.delete().where(models.Game.id == game_id).execute()
            self._replicas.drop(game_id)

    def revive(self, game_id: int) -> None:
        """Lets a suspended game try again, with the time that it stood still given back."""
        with self._replicas.lock(game_id):
            if (since := find_row(game_id).suspended_at) is not None:
                with transaction():
                    models.Game.update(suspended_at=None, fault=None).where(models.Game.id == game_id).execute()
                self._return_time(game_id, since)

    def _return_time(self, game_id: int, since: int) -> None:
        with suppress(Refusal), self._changing(game_id) as change:
            replica, now = change.replica, self.clock()
            command = Command(ReturnTime(since=max(since, replica.last_at)), SERVER, self._login)
            for event in lifecycle.decide(replica.kind.scenario, replica.game, command, now, self._rng).events:
                change.add(Record(event, now))
            if not change.records:
                journal.store(change)  # a revived game needs its `due_at` back

    def _carry_out(self, change: Change, actor: Actor, body: Body, command_id: str | None, arrived_at: int) -> Receipt:
        replica = change.replica
        now = max(arrived_at, replica.last_at)
        self._fire_deadlines(change, now)
        replica.kind.check_command(replica.game, actor, body)
        announcing = isinstance(body, SetStatus) and body.needs_draft
        draft = replica.kind.draft(find_row(replica.id)) if announcing else None
        command = Command(body, actor, self._login, draft)
        decision = lifecycle.decide(replica.kind.scenario, replica.game, command, now, self._rng)
        *earlier, last = decision.events or [NothingChanged()]
        for event in earlier:
            change.add(Record(event, now, actor.account))
        change.add(Record(last, now, actor.account, command_id, decision.outcome))
        receipt = Receipt(replica.seq, decision.outcome)
        self._fire_deadlines(change, now)
        return receipt

    def _fire_deadlines(self, change: Change, now: int) -> None:
        replica = change.replica
        for _ in range(MOST_DEADLINES_AT_ONCE):
            if (due_at := replica.due_at) is None or due_at > now:
                return
            for event in lifecycle.at_deadline(replica.kind.scenario, replica.game, due_at, self._rng):
                change.add(Record(event, max(due_at, replica.last_at)))
        raise RuntimeError("the deadlines of this game never move on")

    @contextmanager
    def _changing(self, game_id: int) -> Iterator[Change]:
        """A refusal still commits the deadlines that were fired on the way to it."""
        assert not models.db.in_transaction(), "the engine must commit before it emits"
        refusal = None
        with self._replicas.lock(game_id):
            with self._guard(game_id), transaction():
                change = Change(self._replicas.load(find_row(game_id)))
                try:
                    yield change
                except Refusal as raised:
                    refusal = raised
                if change.records:
                    journal.store(change)
            if change.records:
                self._replicas.keep(change.replica)
                self._announce(change)
        if refusal:
            raise refusal

    def _announce(self, change: Change) -> None:
        for listener in self.listeners:
            try:
                listener(change)
            except Exception:
                # The command is on disk and must be acknowledged; clients catch up when they next ask.
                log.exception("A change of game %s was not delivered", change.replica.id)

    @contextmanager
    def _guard(self, game_id: int) -> Iterator[None]:
        """After any failure the state in memory may be ahead of the disk. A fault in the rules stops one game only."""
        try:
            yield
        except Refusal:
            raise
        except PeeweeException:
            self._replicas.drop(game_id)
            raise
        except Exception as error:
            self._replicas.drop(game_id)
            log.exception("Game %s is suspended", game_id)
            with transaction():
                suspension = {"suspended_at": self.clock(), "fault": type(error).__name__, "due_at": None}
                models.Game.update(suspension).where(models.Game.id == game_id).execute()
            raise Conflict("suspended", Text("This game has hit a fault and waits for the organiser.")) from error
