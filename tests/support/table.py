"""Plays a scenario with no database: a fake clock, a seeded generator, and the events that came of it."""

import copy
from random import Random

import pytest

from scenarios import lifecycle, views
from scenarios.commands import ReturnTime, SetStatus
from scenarios.contract import Command, Draft, Lens
from scenarios.driver import MemoryDriver
from scenarios.events import EVENT_TYPES, Announced
from scenarios.refusals import Refusal
from scenarios.state import Actor, Game, Role, Status

T0 = 1_814_464_800_000
ORGANISER = Actor(9001, Role.ORGANISER)
MODERATOR = Actor(9002, Role.MODERATOR)


def login(account):
    return f"p{account}" if account > 0 else f"Bot {-account}"


def as_actor(who):
    return Actor(who, Role.PLAYER) if isinstance(who, int) else who


class Table(MemoryDriver):
    def __init__(self, scenario, content, *, seed=0, announce=True, **heading):
        super().__init__(scenario, Random(seed))
        usual = {"title": "Game", "timezone": "UTC", "host": None, "practice": False, "starts_at": None}
        self.draft = Draft(Announced(**usual | {"auto_start": True} | heading), content)
        self.now, self.events = T0, []
        if announce:
            self.set_status(Status.WAITING_ACTIVE)

    def send(self, who, body):
        """`who` is an Actor, or a player's account id. Returns the outcome."""
        if isinstance(body, ReturnTime):
            self.return_time(body.since, self.now)
            return self.wait(0)
        return self.carry_out(as_actor(who), body, self.now)

    def refused(self, who, body):
        """The refusal, which must have changed nothing."""
        before = copy.deepcopy(self.game)
        with pytest.raises(Refusal) as caught:
            self.send(who, body)
        assert self.game == before
        return caught.value

    def set_status(self, status, **fields):
        self.send(ORGANISER, SetStatus(status=status, **fields))
        return self

    def start(self):
        return self.set_status(Status.ACTIVE)

    def wait(self, seconds):
        self.now += round(seconds * 1000)
        self.fire_deadlines(self.now)

    def view(self, who=None):
        clock = self.game.clock(self.now)
        lens = Lens(game_id=1, now=clock, paused_ms=self.now - clock, login=login)
        return views.heading(self.game, self.now) | views.parts(self.scenario, self.game, as_actor(who), lens)

    def me(self, who):
        return self.view(who)["me"]

    @property
    def public(self):
        return self.view()["public"]

    def replayed(self):
        """The state that the journal gives, after a round trip through JSON."""
        game = Game(play=self.scenario.new_play())
        for event in self.events:
            stored = EVENT_TYPES[event.event_name, event.event_version].model_validate_json(event.model_dump_json())
            lifecycle.evolve(self.scenario, game, stored)
        return game

    def admit(self, actor, body):
        return Command(body, actor, login, self.draft)

    def apply(self, events, at):
        super().apply(events, at)
        self.events += events
