"""Sends each change of a game to this process's projectors, so that the hall and the phones turn together."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Self

from pydantic import BaseModel, Field, model_validator

from models import Game, Shift
from player.projector.admission import bad_link, linked, require_open_to_spectators
from player.projector.scenes import drawn
from player.sockets import answer_event
from runtime.engine.journal import Change, Replica
from runtime.engine.replicas import find_row
from runtime.services import Services
from runtime.sockets.broadcast import COUNTERS_EVERY_MS, CROWD_SEATS
from runtime.sockets.rooms import encode
from runtime.standings.inputs import Inputs, read_inputs
from runtime.standings.projector_links import shift_room
from runtime.validation import parse
from scenarios.contract import Json
from scenarios.refusals import Refusal

# A scene costs more than a move does, so a run of moves shares one.
SCENES_APART_MS = 250
SEND_HELD_EVERY_MS = 100
CHECK_EVERY_MS = 1_000


class Wish(BaseModel):
    """What the `project` event asks for."""

    key: str | None = Field(None, max_length=64)
    game: int | None = None
    screen: str | None = Field(None, max_length=64)

    @model_validator(mode="after")
    def _names_one(self) -> Self:
        if (self.key is None) == (self.game is None):
            raise ValueError("give either key or game")
        return self


@dataclass(slots=True)
class _Hall:
    """The projectors of one game."""

    wishes: dict[str, Wish]  # by socket
    sent_seq: int
    prompt_at: int = 0  # when a scene last went out with no delay
    held_until: int | None = None


class Projectors:
    """A socket shows one thing at a time."""

    def __init__(self, smena: Services) -> None:
        self._smena = smena
        self._halls: dict[int, _Hall] = {}
        self._tables: dict[int, Inputs | None] = {}  # what each projected shift's table followed from when last seen
        answer_event(smena, "project", lambda sid, data: self.project(sid, parse(Wish, data)))
        smena.engine.followers.insert(0, self._follow)  # ahead of a crowd's phones
        smena.cluster.on("game", self._catch_up)
        smena.scheduler.every(SEND_HELD_EVERY_MS, self._send_held)
        smena.scheduler.every(CHECK_EVERY_MS, self._check)
        smena.scheduler.every(CHECK_EVERY_MS, self._check_tables)

    def project(self, sid: str, wish: Wish) -> Json:
        """Takes the scene under the game's lock, so that no change falls between it and the first that is sent."""
        engine, client = self._smena.engine, self._smena.clients[sid]
        engine.pace.spend(client.actor.account if client.actor else sid, engine.clock())
        for hall in self._halls.values():
            hall.wishes.pop(sid, None)
        row = find_row(wish.game or 0) if wish.key is None else linked(wish.key)
        if isinstance(row, Shift):
            self._smena.sockets.enter_room(sid, shift_room(row.id))
            self._tables.setdefault(row.id, None)
            return {"ok": True, "role": None, "scene": None}
        with engine.reading(row.id) as replica:
            self._admit(sid, wish, row, replica)
            self._halls.setdefault(row.id, _Hall({}, replica.seq)).wishes[sid] = wish
            role = replica.game.role_of(client.actor) if client.actor else None
            return {"ok": True, "role": role, "scene": drawn(engine, row, replica, wish.screen, client.language)}

    def _follow(self, change: Change) -> None:
        replica, audiences = change.replica, change.audiences
        if (hall := self._halls.get(replica.id)) is None:
            return
        now = self._smena.clock()
        if audiences.public and abs(now - hall.prompt_at) >= SCENES_APART_MS:
            hall.prompt_at = now
            self._send(hall, replica)
            return
        is_crowd = len(replica.game.seating.accounts_at) > CROWD_SEATS
        until = now + (COUNTERS_EVERY_MS if is_crowd and not audiences.public else SCENES_APART_MS)
        hall.held_until = min(until, hall.held_until or until)

    def _send_held(self) -> None:
        now = self._smena.clock()
        for game_id, hall in list(self._halls.items()):
            # It lies further ahead only if the clock has been set back.
            if hall.held_until is not None and not now < hall.held_until <= now + COUNTERS_EVERY_MS:
                hall.held_until = None
                with suppress(Refusal), self._smena.engine.reading(game_id) as replica:
                    self._send(hall, replica)

    def _catch_up(self, game_id: int, seq: int) -> None:
        """The game has reached `seq`, in this process or another."""
        if (hall := self._halls.get(game_id)) and hall.sent_seq < seq:
            with suppress(Refusal), self._smena.engine.reading(game_id) as replica:
                if hall.sent_seq < replica.seq and hall.held_until is None:
                    self._send(hall, replica)

    def _check(self) -> None:
        """Asks the database, for a link that was renewed, a game that was deleted and word that was lost."""
        for game_id, hall in list(self._halls.items()):
            row = Game.select(Game.seq, Game.projector_key).where(Game.id == game_id).first()
            for sid, wish in list(hall.wishes.items()):
                if sid not in self._smena.clients or row is None or wish.key not in (None, row.projector_key):
                    self._dismiss(hall, sid)
            if hall.wishes and row:
                self._catch_up(game_id, row.seq)
            elif not hall.wishes:
                self._halls.pop(game_id, None)

    def _check_tables(self) -> None:
        """Only tells the projectors to ask: working a table out must not delay the scheduler's deadlines."""
        rooms = self._smena.sockets.manager
        for shift_id, before in list(self._tables.items()):
            sids = list(rooms.members(shift_room(shift_id)))
            if not sids or (shift := Shift.get_or_none(Shift.id == shift_id)) is None:
                del self._tables[shift_id]
            elif (inputs := read_inputs(shift)) != before:
                self._tables[shift_id] = inputs
                rooms.send(sids, "scene_changed", "{}")

    def _send(self, hall: _Hall, replica: Replica) -> None:
        """Those who show the same screen in the same language share one message."""
        hall.sent_seq, hall.held_until = replica.seq, None
        row, clients = find_row(replica.id), self._smena.clients
        alike: dict[tuple[str | None, str], list[str]] = {}
        for sid, wish in list(hall.wishes.items()):
            try:
                self._admit(sid, wish, row, replica)
            except Refusal:
                self._dismiss(hall, sid)
            else:
                alike.setdefault((wish.screen, clients.language_of(sid)), []).append(sid)
        for (screen, language), sids in alike.items():
            scene = drawn(self._smena.engine, row, replica, screen, language)
            self._smena.sockets.manager.send(sids, "scene", encode(scene))

    def _admit(self, sid: str, wish: Wish, row: Game, replica: Replica) -> None:
        if sid not in self._smena.clients or wish.key not in (None, row.projector_key):
            raise bad_link()
        if wish.key is None:
            require_open_to_spectators(row, replica, self._smena.clients[sid].actor)

    def _dismiss(self, hall: _Hall, sid: str) -> None:
        """The page then asks for its scene, and learns why."""
        hall.wishes.pop(sid, None)
        self._smena.sockets.manager.send([sid], "scene_changed", "{}")
