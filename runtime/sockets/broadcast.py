"""Sends changed views to the Socket.IO rooms of this process. The server alone chooses who is in a room.

A `me` view goes to the rooms of the accounts in its seat as of that moment, so nobody needs to change rooms when
they join a game or move to another team, and nobody keeps hearing a team that they have left.
"""

import logging
from collections import defaultdict
from collections.abc import Collection, Iterable
from contextlib import suppress

from peewee import chunked
from pydantic_core import to_json

from runtime.database.statements import marks, run_sql
from runtime.database.transactions import connection
from runtime.engine.engine import Engine
from runtime.engine.journal import Change, Replica
from runtime.engine.replicas import find_head
from runtime.giving_way import giving_way
from runtime.offload import in_background
from runtime.shifts.roster import require_on_roster
from runtime.sockets.clients import Clients
from runtime.sockets.rooms import Rooms, encode
from scenarios import notices, views
from scenarios.contract import Audiences, Json, Lens
from scenarios.events import Announced, Reset
from scenarios.refusals import Conflict, Refusal, Text
from scenarios.state import Role

log = logging.getLogger(__name__)

CROWD_SEATS = 64
SOCKETS_PER_PORTION = 100
COUNTERS_EVERY_MS = 1_000
MOST_WATCHED_GAMES = 50
GAMES_PER_QUERY = 500


def _room(game_id: int, audience: str | int) -> str:
    return f"game:{game_id}:{audience}"


class Broadcaster:
    def __init__(self, rooms: Rooms, engine: Engine, clients: Clients) -> None:
        self._rooms = rooms
        self._engine = engine
        self._clients = clients
        self._sent_seq: dict[int, int] = {}  # for each watched game
        self._held_back: set[int] = set()
        self._is_sending_counters = False

    def watch(self, sid: str, game_id: int) -> Json:
        """Joins the rooms and takes the view under one lock, so that no change falls between the two."""
        client = self._clients[sid]
        actor = client.actor
        self._engine.pace.spend(actor.account if actor else sid, self._engine.clock())
        if len(client.watching - {game_id}) >= MOST_WATCHED_GAMES:
            raise Conflict("too_many_games", Text("This connection watches too many games."))
        with self._engine.watching(game_id, actor) as replica:
            view = self._engine.view_of(replica, actor, client.language)
            if sid in self._clients:  # it may have left while it waited
                client.watching.add(game_id)
                self._sent_seq.setdefault(game_id, replica.seq)
                self._rooms.enter_room(sid, "/", _room(game_id, "public"))
                if actor:
                    self._rooms.enter_room(sid, "/", _room(game_id, actor.account))
                    if replica.game.role_of(actor) is not Role.PLAYER:
                        self._rooms.enter_room(sid, "/", _room(game_id, "staff"))
            return view

    def send_change(self, change: Change) -> None:
        replica, audiences = change.replica, change.audiences
        if replica.id not in self._sent_seq:
            return
        begun_afresh = any(isinstance(event, Announced | Reset) for event in change.events)
        if begun_afresh or self._sent_seq[replica.id] < change.after_seq:
            self._send_all(replica)
            return
        if audiences.counters and len(replica.game.seating.accounts_at) > CROWD_SEATS:
            self._held_back.add(replica.id)
        elif audiences.counters:
            audiences.include(Audiences(public=True, staff=True))
        self._send(replica, audiences, change.moved)
        self._sent_seq[replica.id] = max(self._sent_seq.get(replica.id, 0), change.after_seq + len(change.records))

    def send_counters(self) -> None:
        """Nobody waits for these, so a crowd gets them a portion at a time, and moves get in between."""
        if self._held_back and not self._is_sending_counters:
            self._is_sending_counters = True
            in_background(self._send_held_back)

    def _send_held_back(self) -> None:
        held_back, self._held_back = self._held_back, set()
        try:
            with connection():
                for game_id in held_back:
                    with suppress(Refusal):
                        self._send_in_portions(game_id)
        except Exception:
            self._held_back |= held_back
            log.exception("Counters will be sent again")
        finally:
            self._is_sending_counters = False

    def _send_in_portions(self, game_id: int) -> None:
        """Each has the view as it then is, so that no socket gets an older one after a newer."""
        watchers = list(self._members(game_id, "public"))
        for start in giving_way(range(0, len(watchers), SOCKETS_PER_PORTION)):
            with self._engine.reading(game_id) as replica:
                portion = watchers[start : start + SOCKETS_PER_PORTION]
                self._send(replica, Audiences(public=True, staff=start == 0), [], public_to=portion)

    def catch_up(self, game_id: int, seq: int) -> None:
        """The game has reached `seq`, in this process or another."""
        if self._sent_seq.get(game_id, seq) < seq:
            with suppress(Refusal), self._engine.reading(game_id) as replica:
                if self._sent_seq.get(game_id, replica.seq) < replica.seq:
                    self._send_all(replica)

    def catch_up_all(self) -> None:
        """Asks the database, so pages follow even when word of a change was lost."""
        for game_id in [game_id for game_id in self._sent_seq if not self._members(game_id, "public")]:
            del self._sent_seq[game_id]
        for batch in chunked(list(self._sent_seq), GAMES_PER_QUERY):
            for game_id, seq in run_sql(f"SELECT id, seq FROM game WHERE id IN ({marks(batch)})", *batch).fetchall():
                self.catch_up(game_id, seq)

    def _send_all(self, replica: Replica) -> None:
        """When it is not known what has changed, or who may still watch."""
        head = find_head(replica.id)
        watchers = {sid: self._clients[sid].actor for sid in self._members(replica.id, "public")}
        for sid, actor in watchers.items():
            try:
                require_on_roster(head, actor)
            except Refusal:
                for audience in ("public", actor.account if actor else "public"):
                    self._rooms.leave_room(sid, "/", _room(replica.id, audience))
        self._send(replica, Audiences.everyone(), [actor.account for actor in watchers.values() if actor])
        self._sent_seq[replica.id] = replica.seq

    def _send(
        self, replica: Replica, audiences: Audiences, moved: list[int], public_to: list[str] | None = None
    ) -> None:
        """What many share is encoded once, and each socket gets its parts in one message."""
        scenario, game, seating = replica.kind.scenario, replica.game, replica.game.seating
        now = self._engine.clock()
        lens = self._engine.lens(replica, now)
        shared = {"public": views.public_part(scenario, game, lens)} if audiences.public else {}
        openings: dict[str, bytes] = {}  # by language
        is_title_translated = replica.kind.own_title(practice=game.practice) is not None
        told: set[str] = set()

        def send(sids: list[str], parts: Json) -> None:
            ending = b"," + to_json(parts)[1:] if parts else b"}"
            for language, readers in self._by_language(sids) if is_title_translated else [("en", sids)]:
                if language not in openings:
                    openings[language] = to_json(self._engine.heading(replica, now, language) | shared)[:-1]
                self._rooms.send_encoded(readers, b"view", openings[language] + ending)
            told.update(sids)

        if left := self._sockets_of(replica, {account for account in moved if account not in seating.seat_of}):
            send(left, {"me": None})
        for seat in list(seating.accounts_at) if audiences.all_seats else audiences.seats:
            if sids := self._sockets_of(replica, seating.accounts_at.get(seat, ())):
                send(sids, {"me": views.seat_part(scenario, game, seat, lens)})
        if audiences.staff:
            for sids, staff in self._staff_views(replica, lens, roles_changed=audiences.all_seats or bool(moved)):
                send(sids, {"staff": staff})
        if audiences.public:
            watchers = self._members(replica.id, "public")
            asked = watchers if public_to is None else (sid for sid in public_to if sid in watchers)
            if others := [sid for sid in asked if sid not in told]:
                send(others, {})
        if game.notices.posted:
            self._send_notices(replica, audiences.notified.union(moved), now)

    def _send_notices(self, replica: Replica, accounts: Iterable[int], now: int) -> None:
        """Those who read the same notices in the same language share one message."""
        alike: dict[tuple[str, tuple[int, ...]], tuple[int, list[str]]] = {}
        for account in accounts:
            for sid in self._members(replica.id, account):
                numbers = tuple(notice.number for notice in notices.addressed_to(replica.game, account))
                alike.setdefault((self._clients[sid].language, numbers), (account, []))[1].append(sid)
        for (language, _), (account, sids) in alike.items():
            part = views.notices_part(replica.game, account, self._engine.lens(replica, now, language))
            self._rooms.send(sids, "view", encode(self._engine.heading(replica, now, language) | {"notices": part}))

    def _staff_views(self, replica: Replica, lens: Lens, *, roles_changed: bool) -> list[tuple[list[str], Json | None]]:
        by_role: dict[Role | None, list[str]] = defaultdict(list)
        for sid in self._members(replica.id, "staff"):
            by_role[views.staff_role(replica.game, self._clients[sid].actor)].append(sid)
        return [
            (sids, views.staff_part(replica.kind.scenario, replica.game, role, lens))
            for role, sids in by_role.items()
            if role is not None or roles_changed
        ]

    def _by_language(self, sids: list[str]) -> Iterable[tuple[str, list[str]]]:
        readers: dict[str, list[str]] = {}
        for sid in sids:
            readers.setdefault(self._clients[sid].language, []).append(sid)
        return readers.items()

    def _sockets_of(self, replica: Replica, accounts: Iterable[int]) -> list[str]:
        sids: list[str] = []
        for account in accounts:
            sids += self._rooms.members(_room(replica.id, account))
        return sids

    def _members(self, game_id: int, audience: str | int) -> Collection[str]:
        return self._rooms.members(_room(game_id, audience))
