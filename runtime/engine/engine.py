"""One command's way: lock, catch up, fire overdue deadlines, decide, commit, and only then tell anyone."""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial

import models
from runtime.accounts import passes, team_cards
from runtime.database.room import unless_disk_full
from runtime.database.transactions import transaction
from runtime.engine import journal
from runtime.engine.clock_watch import ClockWatch
from runtime.engine.command_queue import CommandQueues, Order, Place
from runtime.engine.commits import FIRE_DEADLINES, Commits, Listener, admit, tell
from runtime.engine.heartbeat import Heartbeat
from runtime.engine.journal import Change, Receipt, Replica
from runtime.engine.judge import Judge
from runtime.engine.rate_limit import RateLimit
from runtime.engine.read_ahead import ReadAhead
from runtime.engine.replicas import Head, Replicas, find_head
from runtime.i18n import translate
from runtime.kind import AnyKind
from runtime.zones import Clock
from scenarios import views
from scenarios.commands import Body, ReturnTime, SetStatus
from scenarios.contract import Json, Lens, Logins, Rng
from scenarios.refusals import Refusal
from scenarios.state import SERVER, Actor, Status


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
        self._replicas = Replicas(kinds)
        self._read_ahead = ReadAhead(kinds, self._replicas)
        self._queues = CommandQueues()
        self._commits = Commits(self, self._queues, self._replicas, self._judge)

    def execute(self, game_id: int, actor: Actor, body: Body, command_id: str | None = None) -> Receipt:
        """Returns once the command is on disk, or raises a Refusal."""
        if actor.only_game not in (None, game_id):
            raise passes.one_game_only()
        if actor.only_team:
            team_cards.require_seated(actor.account, game_id)
        order = Order(actor, body, command_id, arrived_at=self.clock())
        if command_id is not None:
            self.pace.spend(actor.account, order.arrived_at)
        place = self._queues.add(game_id, order)
        time.sleep(0)  # lets in the commands that have arrived with this one
        if isinstance(verdict := self._commits.settle(place), Exception):
            raise verdict
        return verdict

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
            tell(self.followers + self.listeners, change)
        return row.id

    def wake(self, game_id: int, *more_games: int) -> None:
        """Fires the deadlines that have fallen, after the commands that arrived before them.

        A failure of the database is raised once every game has had its try.
        """
        now = self.clock()
        places = [self._queues.add(each, Order(SERVER, FIRE_DEADLINES, None, now)) for each in (game_id, *more_games)]
        self._settle_own(places)

    @contextmanager
    def reading(self, game_id: int) -> Iterator[Replica]:
        """The current state, which nobody in this process changes meanwhile."""
        with self._reading(game_id) as (_, replica):
            yield replica

    @contextmanager
    def watching(self, game_id: int, actor: Actor | None) -> Iterator[Replica]:
        """Like `reading`, for a game that this person may see."""
        with self._reading(game_id) as (head, replica):
            admit(head, replica, actor)
            yield replica

    def view(self, game_id: int, actor: Actor | None, language: str = "en") -> Json:
        with self.watching(game_id, actor) as replica:
            return self.view_of(replica, actor, language)

    def view_of(self, replica: Replica, actor: Actor | None, language: str = "en") -> Json:
        try:
            now = self.clock()
            parts = views.parts(replica.kind.scenario, replica.game, actor, self.lens(replica, now, language))
            return self.heading(replica, now, language) | parts
        except Exception as error:
            raise self._commits.contain(replica.id, error)  # noqa: B904 - it has its cause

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
        return replica.kind if replica else self.kinds[find_head(game_id).kind]

    def forget(self, game_id: int | None = None) -> None:
        """Drops one game or all from memory, to be read from the journal again."""
        self._read_ahead.abandon(game_id)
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
        self._read_ahead.abandon(game_id)

    def revive(self, game_id: int) -> None:
        """Lets a suspended game try again, with the time that it stood still given back."""
        with (queue := self._queues[game_id]):
            if (since := find_head(game_id).suspended_at) is not None:
                with transaction():
                    models.Game.update(suspended_at=None, fault=None).where(models.Game.id == game_id).execute()
                order = Order(SERVER, ReturnTime(since=since), None, self.clock())
                queue.put_back([order])  # ahead of any command, which would fire the deadlines
                self._settle_own([Place(game_id, queue, order)])

    def _settle_own(self, places: Sequence[Place]) -> None:
        """A game that is gone or suspended needs none of the server's own orders."""
        for verdict in [self._commits.settle(place) for place in places]:
            if isinstance(verdict, Exception) and not isinstance(verdict, Refusal):
                raise verdict

    @contextmanager
    def _reading(self, game_id: int) -> Iterator[tuple[Head, Replica]]:
        self._read_ahead.load(game_id)
        with self._queues[game_id]:
            with unless_disk_full():
                self.clock_watch.check()
            head = find_head(game_id)
            if head.due_at is not None and (head.due_at <= self.clock() or self.heartbeat.gap_began() is not None):
                with unless_disk_full():
                    self.wake(game_id)
                head = find_head(game_id)
            try:
                news = self._replicas.catch_up(head)
            except Exception as error:
                raise self._commits.contain(game_id, error)  # noqa: B904 - it has its cause
            tell(self.followers, news)
            yield head, news.replica
