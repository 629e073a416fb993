"""The server, the phones and the judge put together: each thing that can happen, with its checks."""

from collections import Counter
from contextlib import suppress

from runtime.database.transactions import connection
from scenarios.lifecycle import OUTAGE_MS
from scenarios.refusals import Refusal
from scenarios.state import Status
from tests.simulator.judge import Judge
from tests.simulator.leaks import Secrets, check_swaps
from tests.simulator.network import Network
from tests.simulator.people import People
from tests.simulator.scripts import SCRIPTS
from tests.simulator.stage import Fault

LONGEST_TICK_MS = OUTAGE_MS - 1_000
PUT_OFF = ("try_again", "paused", "too_many_guesses")


class Venue:
    def __init__(self, rng, stage, database):
        self.tally = Counter()
        self._rng, self._stage, secrets = rng, stage, Secrets()
        with connection():
            self.people = People(stage.workers[0])
            self.scripts = [script(rng, self.people, secrets, stage.workers[0]) for script in SCRIPTS]
        self._judge = Judge(database, [script.replay for script in self.scripts])
        self.network = Network(stage, self._judge, secrets, rng, self.tally)
        self.on_their_way = []  # (phone, script, command): late ones, copies and retries
        self.fault_rate, self.faults = 0, []
        self._ticked_at, self._screens_may_lag = 0, False
        camp_game = next(script.replay.id for script in self.scripts if script.on_camp_protocol)
        self._camp_game = camp_game if rng.random() < 0.3 else None

    def send(self, *sendings, may_repeat=True):
        if not (sendings := [sending for sending in sendings if sending[0] in self.people.signed_in]):
            return
        ledger, scripts = self._judge.ledger, list(dict.fromkeys(script for _, script, _ in sendings))
        for phone, script, command in sendings:
            self.tally["faults", "duplicate command"] += ledger.find(phone.actor.account, command) is not None
            if script.replay.id not in phone.screens and self._rng.random() < 0.7:
                self.watch(phone, script)
        replies = self._ask("command", [(phone, command) for phone, _, command in sendings])
        if len(sendings) > 1:
            self.tally["faults", "rush across games" if len(scripts) > 1 else "rush in one game"] += 1
        for sending, reply in zip(sendings, replies, strict=True):
            phone, script, command = sending
            # A command may be refused, and its copy accepted a moment later.
            if reply and (reply["ok"] or sendings.count(sending) == 1):
                ledger.check(phone.actor.account, command, reply)
                self.tally["commands", script.kind, command["type"], reply["ok"]] += 1
            unsure = not reply or self.network.loses() or reply.get("error", {}).get("code") in PUT_OFF
            if may_repeat and (unsure or self._rng.random() < 0.08):
                self.on_their_way.append(sending)
        for script in scripts:
            self.look_at_screens(script)

    def run_errand(self, script):
        self.network.note("an errand in", script.replay.name)
        with self._stage.in_a_request() as smena, suppress(Refusal):
            script.errand(script.replay.game, smena)
        self.network.deliver()
        self._screens_may_lag |= len(self._stage.workers) > 1
        self.look_at_screens(script)

    def watch(self, phone, script):
        [reply] = self._ask("watch", [(phone, {"game": script.replay.id})])
        if reply and "public" in reply:
            self._judge.check_screen(phone, script.replay)

    def _ask(self, event, questions):
        for phone, _ in questions:
            if phone.line is None:
                self.network.connect(phone, self._camp_game)
        with self._stage.suffering(*self._next_fault(len(questions))):
            replies = self.network.ask(event, questions)
        self._screens_may_lag |= len(self._stage.workers) > 1
        self._recover()
        return replies

    def _next_fault(self, requests=1):
        """A fault strikes the first commit or a later one, so that a rush may be cut anywhere."""
        if self._rng.random() >= self.fault_rate * min(requests, 3):
            return None, 0
        fault = self._rng.choice(self.faults)
        if fault is Fault.KILLED_WHILE_SENDING:
            return fault, self._rng.randrange(4 * requests + 2)
        return fault, self._rng.choice((0, 0, 0, self._rng.randint(1, requests)))

    def _recover(self):
        if fault := self._stage.struck:
            self.tally["faults", fault.value] += 1
            self.network.note(fault.value)
        if self._stage.killed:
            self._stay_away(self._rng.choice((0, 500, 3_000, 20_000)))
            self._restart()
        elif fault is Fault.COMMIT_LIES:
            self._screens_may_lag = True  # the server did not know that it had something to tell

    def tick(self, fault=None):
        self.network.note("tick")
        with self._stage.suffering(*((fault, 0) if fault else self._next_fault())):
            self._stage.tick()
        self.network.deliver()
        new_second, self._ticked_at = self._stage.now // 1000 > self._ticked_at // 1000, self._stage.now
        self._screens_may_lag |= len(self._stage.workers) > 1
        if not self._stage.struck and not fault:
            self._judge.check_nothing_overdue(self._stage.now)
            self._screens_may_lag &= not new_second
        self._recover()

    def look_at_screens(self, script):
        """What a worker did not commit itself, it must pass on within a second."""
        for phone in () if self._screens_may_lag else self.people.everyone:
            self._judge.check_screen(phone, script.replay)

    def inspect(self, script):
        worker = self._rng.choice(self._stage.workers)
        with connection(), worker.engine.reading(script.replay.id) as live:
            self.network.deliver()
            self._judge.check_state(script.replay, live)
            self._judge.check_tables(script)
        self._screens_may_lag |= len(self._stage.workers) > 1
        check_swaps(script, self.people.everyone, self._stage.now)

    def drop_a_phone(self, _):
        if (phone := self._rng.choice(self.people.everyone)).line:
            self._stage.close_line(phone.line)
            phone.lose_signal()

    def outage(self, _):
        rng = self._rng
        outage = rng.choice(("restart", "closed lid", "long loss of the database"))
        self.tally["faults", outage] += 1
        self.network.note(outage)
        if outage == "restart":
            self._stay_away(rng.choice((0, 2_000, OUTAGE_MS + 1, 3_600_000)))
            self._restart()
        elif outage == "closed lid":
            self._stay_away(rng.choice((OUTAGE_MS + 1, 60_000)))
        else:
            for _ in range(ticks := rng.randint(2, 5)):
                self._stage.now += LONGEST_TICK_MS
                self.tick(Fault.DATABASE_AWAY)
            self._owe(ticks * LONGEST_TICK_MS)

    def _stay_away(self, away_ms):
        self._stage.now += away_ms
        self._owe(away_ms)

    def _owe(self, lost_ms):
        if lost_ms > OUTAGE_MS:
            for script in self.scripts:
                script.replay.note_outage(lost_ms)

    def _restart(self):
        self._stage.restart()
        for phone in self.people.everyone:
            phone.lose_signal()

    def close(self):
        for script in self.scripts:
            self.inspect(script)
            for phone in self.people.everyone:
                if script.replay.id in phone.missed and phone.line:
                    self.watch(phone, script)
            self._count(script)
        self._restart()
        for script in self.scripts:
            self.inspect(script)
        self._judge.check_journal_unchanged()
        self.tally["faults", "commit shared by games"] += self._stage.shared_commits.total()
        self.tally["faults", "fault in a shared commit"] += self._stage.shared_commits[True]
        self.tally["events"] += len(self._judge.journal)

    def _count(self, script):
        """A mode counts only in a game that reached its finish. The others get a zero, so that a gap shows."""
        game = script.replay.game
        self.tally["games", script.kind, game.status.value] += 1
        for mode, is_on in script.modes(game).items():
            self.tally["modes", script.kind, mode] += bool(is_on) and game.status is Status.FINISHED
