"""The camp protocol's Socket.IO namespace, where an event's name is its channel."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field

from flask import Flask, request

from player.dozor.camp_shapes import clock_text, current_quest, entered_code, game_shape, run_of
from player.sockets import AboutGame, admit
from runtime.engine.journal import Change, Replica
from runtime.services import Services
from runtime.shifts.roster import may_enter
from runtime.validation import parse
from scenarios.dozor.events import CodeJudged, PhaseEntered, PointRevised
from scenarios.dozor.play import Run
from scenarios.dozor.views import time_left
from scenarios.events import Announced, MessageSent, Seated, StatusChanged, Unseated
from scenarios.lifecycle import start_as_of
from scenarios.refusals import Refusal
from scenarios.state import Actor, Status

NAMESPACE = "/dozor"


@dataclass(slots=True)
class _Listener:
    actor: Actor | None
    pinned: bool
    game: int | None
    admitted: dict[int, bool] = field(default_factory=dict)

    def follows(self, game_id: int) -> bool:
        if self.game != game_id:
            return False
        if game_id not in self.admitted:
            self.admitted[game_id] = may_enter(game_id, self.actor)
        return self.admitted[game_id]


class CampSockets:
    def __init__(self, app: Flask) -> None:
        self._smena: Services = app.extensions["smena"]
        self._listeners: dict[str, _Listener] = {}
        app.extensions["socketio"].on_event("connect", self._connect, NAMESPACE)
        self._smena.sockets.on("disconnect", self._disconnect, NAMESPACE)
        self._smena.engine.followers.append(self._relay)
        self._smena.scheduler.every(1_000, self._send_times)
        self._smena.cluster.on("game", self._catch_up)
        if self._smena.settings.clustered:
            # A quest that another worker has announced may not be in this one's memory.
            self._smena.scheduler.every(5_000, self._follow_current_quests)

    def _connect(self, auth: object = None) -> None:
        sid, client = admit(auth, NAMESPACE)
        try:
            game = parse(AboutGame, request.args.to_dict() | (auth if isinstance(auth, dict) else {})).game
        except Refusal:
            self._listeners[sid] = _Listener(client.actor, pinned=False, game=current_quest(client.actor))
        else:
            self._listeners[sid] = _Listener(client.actor, pinned=True, game=game)

    def _disconnect(self, sid: str, _reason: str) -> None:
        self._listeners.pop(sid, None)
        self._smena.clients.remove(sid)

    def _relay(self, change: Change) -> None:
        replica, events = change.replica, change.events
        if replica.kind.name != "dozor" or not self._listeners:
            return
        if any(isinstance(event, Announced) for event in events):  # a draft may have been limited to the roster
            for listener in self._listeners.values():
                listener.admitted.clear()
        sids = self._following(replica.id)
        if any(isinstance(event, StatusChanged | Seated | Unseated) for event in events):
            # Who followed this quest hears that it ended; who follows it from now on hears that it began.
            self._follow_current_quests()
            sids |= self._following(replica.id)
        teams = self._by_team(replica, sids)
        lens = self._smena.engine.lens(replica, self._smena.clock())
        for event in events:
            if isinstance(event, MessageSent) and event.seat is None:
                self._send(list(sids), None, "MESSAGE", event.text)
            elif isinstance(event, MessageSent) and event.seat in teams:
                self._send(*teams[event.seat], "MESSAGE", event.text)
            elif isinstance(event, CodeJudged) and event.team in teams:
                self._send(*teams[event.team], "ENTERED_CODE", entered_code(event))
        if any(isinstance(event, StatusChanged) for event in events):
            self._send(list(sids), None, "DOZOR_DATA", game_shape(replica, None, lens))
        moved = {event.team for event in events if isinstance(event, PhaseEntered)}
        revised = {event.point.id for event in events if isinstance(event, PointRevised)}
        for members, run in teams.values():
            if run.id in moved or any(map(run.is_at, revised)):
                self._send(members, run, "DOZOR_DATA", game_shape(replica, run, lens))

    def _catch_up(self, game_id: int, _seq: int) -> None:
        if self._following(game_id):
            with suppress(Refusal), self._smena.engine.reading(game_id):
                pass  # reading relays what another worker did

    def _send_times(self) -> None:
        engine = self._smena.engine
        for game_id in {listener.game for listener in self._listeners.values() if listener.game}:
            with suppress(Refusal), engine.reading(game_id) as replica:
                if replica.kind.name == "dozor":
                    self._send_time(replica, engine.clock())

    def _send_time(self, replica: Replica, now: int) -> None:
        sids = self._following(replica.id)
        if replica.game.status is Status.WAITING_ACTIVE:
            self._send(list(sids), None, "PRE_START_TIME", clock_text((start_as_of(replica.game, now) or now) - now))
        elif replica.game.status is Status.ACTIVE:
            for members, run in self._by_team(replica, sids).values():
                if (left_ms := time_left(run, replica.game.clock(now))) is not None:
                    self._send(members, run, f"{run.phase.upper()}_TIME", clock_text(left_ms))

    def _follow_current_quests(self) -> None:
        loose = [listener for listener in self._listeners.values() if not listener.pinned]
        current = {actor: current_quest(actor) for actor in {listener.actor for listener in loose}}
        for listener in loose:
            listener.game = current[listener.actor]

    def _following(self, game_id: int) -> dict[str, _Listener]:
        return {sid: listener for sid, listener in list(self._listeners.items()) if listener.follows(game_id)}

    def _by_team(self, replica: Replica, sids: dict[str, _Listener]) -> dict[int | None, tuple[list[str], Run]]:
        members: dict[int, list[str]] = defaultdict(list)
        for sid, listener in sids.items():
            if run := run_of(replica, listener.actor):
                members[run.id].append(sid)
        return {team: (members[team], replica.game.play.runs[team]) for team in members}

    def _send(self, sids: list[str], run: Run | None, kind: str, value: object) -> None:
        if sids:
            channel = f"/dozor/directlyTeam/{run.name}" if run else "/dozor/action"
            message = {"message": "action", "responseType": kind, "object": value}
            self._smena.sockets.emit(channel, message, to=sids, namespace=NAMESPACE)
