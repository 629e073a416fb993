"""The simulator's own copy of a game, built from committed journal rows with none of the engine's code."""

import json
from collections import deque
from typing import NamedTuple

from runtime.kinds.registry import KINDS
from scenarios import lifecycle, views
from scenarios.contract import Lens
from scenarios.events import EVENT_TYPES, TimeReturned
from scenarios.state import Game, Status
from tests.simulator.promises import Broken, Promise, require_equal


class Entry(NamedTuple):
    id: int
    game_id: int
    seq: int
    at: int
    name: str
    version: int
    data: str
    actor: int | None
    command_id: str | None
    outcome: str | None


def read_journal(database, after=0):
    query = f"SELECT {', '.join(Entry._fields)} FROM journal_entry WHERE id > {after} ORDER BY id"
    return [Entry(*row) for row in database.execute_sql(query)]


class Replay:
    def __init__(self, game_id, kind, login):
        self.id, self.name = game_id, f"{kind} {game_id}"
        self.scenario = KINDS[kind].scenario
        self.game = Game(play=self.scenario.new_play())
        self.seq = 0
        self.finished_run = None  # the latest that reached its finish
        self.events, self.unread = [], deque()
        self._login = login
        self._owed_ms = 0
        self._parts = {}

    @property
    def due_at(self):
        return lifecycle.next_deadline(self.scenario, self.game)

    def advance(self, to_seq=None):
        while self.unread and self.seq != to_seq:
            entry = self.unread.popleft()
            require_equal(Promise.REPLAY, f"The next seq of {self.name}", entry.seq, self.seq + 1)
            event = EVENT_TYPES[entry.name, entry.version].model_validate_json(entry.data)
            if self._owed_ms and not (isinstance(event, TimeReturned) and event.lost_ms >= self._owed_ms):
                raise Broken(Promise.CLOCKS, f"{self.name} lost {self._owed_ms} ms, and went on with {event!r}")
            lifecycle.evolve(self.scenario, self.game, event)
            self.events.append(event)
            if self.game.status is Status.FINISHED:
                self.finished_run = self.game.run
            self.seq, self._owed_ms, self._parts = entry.seq, 0, {}

    def note_outage(self, lost_ms):
        if self.game.status is Status.ACTIVE and self.due_at is not None:
            self._owed_ms += lost_ms

    def part(self, part, actor, now):
        """One part of this person's view, as it comes off the wire."""
        if part == "public":
            audience = None
        elif part == "me":
            audience = actor and self.game.seating.seat_of.get(actor.account)
        elif part == "notices":
            audience = actor and actor.account
        else:
            audience = views.staff_role(self.game, actor)
        if (key := (part, audience, now)) not in self._parts:
            self._parts[key] = json.loads(json.dumps(self._build(part, audience, self._lens(now))))
        return self._parts[key]

    def whole_view(self, actor, now):
        return views.parts(self.scenario, self.game, actor, self._lens(now))

    def _build(self, part, audience, lens):
        if part == "public":
            return views.public_part(self.scenario, self.game, lens)
        if part == "notices":
            return views.notices_part(self.game, audience, lens)
        return (views.seat_part if part == "me" else views.staff_part)(self.scenario, self.game, audience, lens)

    def _lens(self, now):
        game_now = self.game.clock(now)
        return Lens(self.id, now=game_now, paused_ms=now - game_now, login=self._login)
