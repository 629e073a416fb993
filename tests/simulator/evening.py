"""One seed's run: a game of each kind at once. First a storm of faults, then a calm in which all must end."""

from collections import defaultdict
from itertools import count
from random import Random

from scenarios.state import OVER
from tests.simulator.promises import Broken, Promise
from tests.simulator.stage import Fault
from tests.simulator.venue import LONGEST_TICK_MS, Venue

STORM_STEPS = (100, 300, 500)
LONGEST_CALM_MS = 45 * 60_000


class Evening:
    def __init__(self, seed, stage, database):
        self._rng, self._stage = (rng := Random(seed)), stage
        self.venue = venue = Venue(rng, stage, database)
        self._command_ids = defaultdict(count)  # by phone, so that ids clash between people
        # Each evening has its own weather: a steady mix of all faults would hide what needs a long quiet stretch.
        venue.fault_rate, self._delay_rate, venue.network.loss = (rng.choice((0, 0.03, 0.15)) for _ in range(3))
        venue.faults = rng.sample(list(Fault), rng.randint(1, len(Fault)))
        self._outage_weight = rng.choice((0, 0.3, 1))

    def play(self):
        self.venue.network.deliver()
        self._storm()
        self._calm()
        self.venue.close()

    def _storm(self):
        rng = self._rng
        steps = {
            self._move: 45,
            self._rush: 5,
            self._rush_across_games: 4,
            self.venue.run_errand: 8,
            self._send_late: 10,
            self._pass_time: 16,
            self._watch_again: 8,
            self.venue.inspect: 6,
            self.venue.drop_a_phone: 0.5,
            self.venue.outage: self._outage_weight,
        }
        for step in rng.choices(list(steps), list(steps.values()), k=rng.choice(STORM_STEPS)):
            # Games that are over still get some moves: late ones, corrections and resets.
            first, second = rng.choices(self.venue.scripts, [each.attention for each in self.venue.scripts], k=2)
            step(second if first.replay.game.status in OVER else first)

    def _calm(self):
        """The players go home. The organiser does only what no clock will do, and never ends a running game."""
        self.venue.fault_rate = self._delay_rate = self.venue.network.loss = 0
        for late in self.venue.on_their_way:
            self.venue.send(late, may_repeat=False)
        give_up_at = self._stage.now + LONGEST_CALM_MS
        while unfinished := [script for script in self.venue.scripts if script.replay.game.status not in OVER]:
            if self._stage.now > give_up_at:
                raise Broken(Promise.ENDINGS, f"{unfinished[0].replay.name} goes on")
            for script in unfinished:
                for phone, fields in script.chores(script.replay.game):
                    self.venue.send(self._sending(script, phone, fields), may_repeat=False)
            self._stage.now += LONGEST_TICK_MS
            self.venue.tick()

    def _move(self, script):
        if move := script.next_move(script.replay.game):
            if self._rng.random() < self._delay_rate * 2:
                self.venue.tally["faults", "late command"] += 1
                self.venue.on_their_way.append(self._sending(script, *move))
            else:
                self.venue.send(self._sending(script, *move))

    def _rush(self, script):
        """Several commands at the same moment, which may race each other, or their own copies."""
        self._send_together([script] * self._rng.randint(2, 5))

    def _rush_across_games(self, script):
        self._send_together([script, *self._rng.choices(self.venue.scripts, k=self._rng.randint(2, 7))])

    def _send_together(self, scripts):
        moves = [(script, script.next_move(script.replay.game)) for script in scripts]
        if sendings := [self._sending(script, *move) for script, move in moves if move]:
            self.venue.send(*sendings, *self._rng.sample(sendings, self._rng.randint(0, 1)))

    def _sending(self, script, phone, fields):
        return phone, script, {"game": script.replay.id, "id": f"c{next(self._command_ids[phone])}"} | fields

    def _send_late(self, _):
        if self.venue.on_their_way:
            self.venue.send(self.venue.on_their_way.pop(self._rng.randrange(len(self.venue.on_their_way))))

    def _watch_again(self, script):
        self.venue.watch(self._rng.choice(self.venue.people.everyone), script)

    def _pass_time(self, script):
        """Often to the very millisecond of a deadline, and sometimes a command gets there before the scheduler."""
        rng, stage = self._rng, self._stage
        wait_ms = rng.randint(1, 2_000)
        if (due_at := script.replay.due_at) is not None and rng.random() < 0.4:
            wait_ms = due_at - stage.now + rng.choice((-1, 0, 0, 1))
        stage.now += min(max(wait_ms, 1), LONGEST_TICK_MS)
        if rng.random() < 0.25:
            self._move(script)
        self.venue.tick()
        self.venue.look_at_screens(script)
