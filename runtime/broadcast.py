"""Sends changed views to Socket.IO rooms. The server alone chooses who is in a room.

A `me` view goes to the rooms of the accounts in its seat as of that moment, so nobody needs to change rooms when
they join a game or move to another team, and nobody keeps hearing a team that they have left.
"""

from collections import defaultdict
from contextlib import suppress

from socketio import Server

from runtime.clients import Clients
from runtime.engine import Engine
from runtime.journal import Change, Replica
from scenarios import views
from scenarios.contract import Audiences, Json, Lens
from scenarios.events import Seated, Unseated
from scenarios.refusals import Conflict, Refusal, Text
from scenarios.state import Role

CROWD_SEATS = 64
COUNTERS_EVERY_MS = 1_000
MOST_WATCHED_GAMES = 50


def _room(game_id: int, audience: str | int) -> str:
    return f"game:{game_id}:{audience}"


class Broadcaster:
    def __init__(self, server: Server, engine: Engine, clients: Clients) -> None:
        self._server = server
        self._engine = engine
        self._clients = clients
        self._held_back: set[int] = set()

    def watch(self, sid: str, game_id: int) -> Json:
        """Joins the rooms and takes the view under one lock, so that no change falls between the two."""
        client = self._clients[sid]
        actor = client.actor
        if len(client.watching - {game_id}) >= MOST_WATCHED_GAMES:
            raise Conflict("too_many_games", Text("This connection watches too many games."))
        with self._engine.reading(game_id) as replica:
            view = self._engine.view(game_id, actor)
            client.watching.add(game_id)
            self._server.enter_room(sid, _room(game_id, "public"))
            if actor:
                self._server.enter_room(sid, _room(game_id, actor.account))
                if replica.game.role_of(actor) is not Role.PLAYER:
                    self._server.enter_room(sid, _room(game_id, "staff"))
            return view

    def send_change(self, change: Change) -> None:
        replica, audiences = change.replica, change.audiences
        if audiences.counters and len(replica.game.seating.accounts_at) > CROWD_SEATS:
            self._held_back.add(replica.id)
        elif audiences.counters:
            audiences.include(Audiences(public=True, staff=True))
        moved = [account for e in change.events if isinstance(e, Seated | Unseated) for account in e.accounts]
        self._send(replica, audiences, moved)

    def send_counters(self) -> None:
        held_back, self._held_back = self._held_back, set()
        for game_id in held_back:
            with suppress(Refusal), self._engine.reading(game_id) as replica:
                self._send(replica, Audiences(public=True, staff=True), [])

    def _send(self, replica: Replica, audiences: Audiences, moved: list[int]) -> None:
        if not self._clients.anyone_in(_room(replica.id, "public")):
            return
        scenario, game, seating = replica.kind.scenario, replica.game, replica.game.seating
        now = self._engine.clock()
        heading, lens = self._engine.heading(replica, now), self._engine.lens(replica, now)

        # Private parts go first, so that a client which sees a new status already has its own part of it.
        if left := self._rooms(replica, [account for account in moved if account not in seating.seat_of]):
            self._server.emit("view", heading | {"me": None}, to=left)
        for seat in list(seating.accounts_at) if audiences.all_seats else audiences.seats:
            if rooms := self._rooms(replica, seating.accounts_at.get(seat, [])):
                self._server.emit("view", heading | {"me": views.seat_part(scenario, game, seat, lens)}, to=rooms)
        if audiences.staff:
            self._send_staff(replica, heading, lens, roles_changed=audiences.all_seats or bool(moved))
        if audiences.public:
            public = views.public_part(scenario, game, lens)
            self._server.emit("view", heading | {"public": public}, to=_room(replica.id, "public"))

    def _send_staff(self, replica: Replica, heading: Json, lens: Lens, *, roles_changed: bool) -> None:
        by_role: dict[Role | None, list[str]] = defaultdict(list)
        for sid, _ in self._server.manager.get_participants("/", _room(replica.id, "staff")):
            by_role[views.staff_role(replica.game, self._clients[sid].actor)].append(sid)
        for role, sids in by_role.items():
            if role is not None or roles_changed:
                staff = views.staff_part(replica.kind.scenario, replica.game, role, lens)
                self._server.emit("view", heading | {"staff": staff}, to=sids)

    def _rooms(self, replica: Replica, accounts: list[int]) -> list[str]:
        return [room for account in accounts if self._clients.anyone_in(room := _room(replica.id, account))]
