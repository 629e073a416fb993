"""300 duels played as fast as the server lets them: on Smena, on boardgame.io, and on Smena with a slow disk."""

import asyncio
import time
from contextlib import AsyncExitStack
from functools import partial
from random import randint
from statistics import median

from scenarios.duel.commands import HIGHEST, LOWEST
from scenarios.duel.rules import TURNS
from tests.bench import boardgame, duel, wire
from tests.bench.load import Tally, command, connected
from tests.bench.slow_disk import SlowDisk
from tests.bench.wire import Spoiled

MEASURES = ("race", "boardgame", "slow_disk")
DUELS = 300
WARM_UPS, SAMPLES = 3, 3  # Node has compiled its hot code by the third
DELAY_MS = 5
LONGEST_RACE_S = 60
RESULT = b'"theirs"'  # both servers' views have it once for each judged turn


class Ours:
    """Smena's side of a race. `boardgame.Peer` is the other."""

    def __init__(self, smena, phones):
        self.smena, self.probe, self.phones = smena, smena.probe, phones
        self._games, self._replies, self._begun = {}, [], 0

    async def new_duels(self):
        self._games, pairs = await duel.find_opponents(self.smena, self.phones), {}
        await duel.watch_own(self._games)
        for phone, game in self._games.items():
            pairs.setdefault(game, []).append(phone)
        self._begun += len(pairs)
        return list(pairs.values())

    def guess(self, phone, turn, value):
        return phone.prepare("command", command(self._games[phone], "guess", turn=turn, value=value), self._heard)

    def _heard(self, reply):
        self._replies.append(reply)

    @staticmethod
    def history(packet):
        return wire.last_argument(packet)["me"]["history"]

    async def require_finished(self):
        while len(self._replies) < TURNS * len(self.phones):
            await asyncio.sleep(0.01)
        if refused := [reply for reply in self._replies if not (reply and wire.last_argument(reply)["ok"])]:
            raise Spoiled(f"{len(refused)} guesses were not accepted, such as {refused[0]}")
        self._replies.clear()
        duel.require_finished(self.smena, self._begun)


class _Duel:
    """Both players guess together, and again as soon as both have the turn's result."""

    def __init__(self, side, pair, tally):
        self._side, self._pair, self._tally = side, pair, tally
        self._values = {phone: [randint(LOWEST, HIGHEST) for _ in range(TURNS)] for phone in pair}
        self._turns = [
            [(phone, side.guess(phone, turn, self._values[phone][turn - 1])) for phone in pair]
            for turn in range(1, TURNS + 1)
        ]
        self._turn, self._results = 0, {}

    def next_turn(self):
        self._turn += 1
        for phone, guess in self._turns[self._turn - 1]:
            phone.listener = self._heard
            phone.send(guess)

    def _heard(self, phone, packet):
        if packet is None or packet.count(RESULT) < self._turn:
            return
        phone.listener, self._results[phone] = None, packet
        if any(each.listener for each in self._pair):
            return
        if self._turn < TURNS:
            self.next_turn()
        else:
            self._tally.arrived()

    def require_true_results(self):
        for phone, opponent in (self._pair, self._pair[::-1]):
            shown = [(turn["mine"], turn["theirs"]) for turn in self._side.history(self._results[phone])]
            if shown != list(zip(self._values[phone], self._values[opponent], strict=True)):
                raise Spoiled(f"{phone.player.login} was shown other guesses than were made")


class Race:
    """Fresh duels on one server. Only `play` is timed."""

    def __init__(self, side, pairs):
        self._side, self._tally = side, Tally(len(pairs))
        self._duels = [_Duel(side, pair, self._tally) for pair in pairs]

    @classmethod
    async def lined_up(cls, side):
        race = cls(side, await side.new_duels())
        await side.probe.quiet()
        return race

    async def play(self):
        tally, probe, moves = self._tally, self._side.probe, TURNS * len(self._side.phones)
        before = probe.cpu_s
        tally.start()
        for each in self._duels:
            each.next_turn()
        try:
            await asyncio.wait_for(tally.finished(), LONGEST_RACE_S)
        except TimeoutError:
            raise Spoiled(f"some duels were still without a result after {LONGEST_RACE_S} s") from None
        spent_s = probe.cpu_s - before
        return {
            "moves_per_s": moves / tally.seconds,
            "move_cpu_us": spent_s / moves * 1e6,
            "server_load": spent_s / tally.seconds,
            "client_load": tally.own_load,
        }

    async def verify(self):
        await self._side.require_finished()
        for each in self._duels:
            each.require_true_results()


async def run(stage):
    """The servers take turns, sample by sample, so that a change in the machine's mood meets them all."""
    players, began, samplers = 2 * stage.scaled(DUELS), time.monotonic(), {}
    async with AsyncExitStack() as stack:
        if stage.wants("race", "slow_disk"):
            disk = SlowDisk(stage.folder())
            smena = stack.enter_context(stage.smena(players, **disk.environment))
            ours = Ours(smena, await stack.enter_async_context(connected(smena.port, smena.players)))
            samplers["race"] = partial(_on_smena, stage, "race", ours, disk, 0)
        if stage.wants("boardgame"):
            samplers["boardgame"] = partial(_on_peer, await stack.enter_async_context(boardgame.serving(players)))
        await _take_turns(samplers, WARM_UPS)
        if stage.wants("slow_disk"):
            samplers["slow_disk"] = partial(_on_smena, stage, "slow_disk", ours, disk, DELAY_MS)
        rounds = await _take_turns(samplers, SAMPLES)
    for name in samplers:
        samples = [each[name] for each in rounds]
        stage.keep(name, began, {f"{name}_{key}": median(each[key] for each in samples) for key in samples[0]})


async def _take_turns(samplers, times):
    return [{name: await sample() for name, sample in samplers.items()} for _ in range(times)]


async def _on_peer(peer):
    race = await Race.lined_up(peer)
    figures = await race.play()
    await race.verify()
    return figures


async def _on_smena(stage, name, ours, disk, delay_ms):
    race = await Race.lined_up(ours)
    async with stage.profiled(name, ours.smena):
        with disk.slowed(delay_ms) as counts:
            figures = await race.play()
            fsyncs, waited_ms = counts.calls, counts.waited_ns / 1e6
    await race.verify()
    if not fsyncs or waited_ms < (fsyncs - 1) * delay_ms:  # one may have been under way at the start
        raise Spoiled(f"the disk saw {fsyncs} fsyncs, and delayed them by {waited_ms:.0f} ms in all")
    return figures | {"fsyncs": fsyncs} | ({"delay_ms": waited_ms / fsyncs} if delay_ms else {})
