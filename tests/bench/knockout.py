"""A knockout's crowd: its memory, its moves, a round's results, a restart, and a whole game."""

import asyncio
import json
import time
from functools import partial
from random import randrange
from statistics import mean

from models import JournalEntry, Winner
from tests.bench import seed, wire
from tests.bench.load import Delivery, Volley, command, connected, sleep_until, watch
from tests.bench.wire import Spoiled

MEASURES = ("memory", "moves", "restart", "growth", "fanout", "lost")
SMALL_FIELD = 256
SMALL_GAMES = 8
UNHURRIED_TURN_S = 3600
POLL_S = 0.005
TURNS_LEFT = {"hiding": 1, "guessing": 0}


class Show:
    """A knockout that these phones have joined."""

    def __init__(self, smena, phones, game):
        self.smena, self.phones, self.game = smena, phones, game

    @classmethod
    async def gather(cls, smena, phones, turn_s):
        settings = {"turn_s": turn_s, "break_s": 1, "auto_start": False}
        game = await smena.announce({"kind": "knockout", "title": "Benchmark", "settings": settings})
        await Volley([(phone, command(game, "join")) for phone in phones]).accepted()
        await watch(phones, game)
        await smena.probe.quiet()
        return cls(smena, phones, game)

    async def start(self):
        await asyncio.gather(Delivery(self.phones, b'"role":"').finished(), self.smena.set_status(self.game, "ACTIVE"))
        await self.until(lambda public: public and public["phase"] in TURNS_LEFT)
        return self

    async def cancel(self):
        await self.smena.set_status(self.game, "CANCELLED")
        await self.smena.probe.quiet()

    def choices(self, role, phones=None):
        views = [(phone, phone.me) for phone in (self.phones if phones is None else phones)]
        choose = partial(command, self.game, "choose")
        return [(phone, choose(round=me["round"], value=randrange(2))) for phone, me in views if me["role"] == role]

    async def until(self, check):
        """Waits for the public view to pass a check, as one of the phones hears of it."""
        while not check(public := self.phones[0].public):
            await asyncio.sleep(POLL_S)
        return public


async def run(stage):
    with stage.smena(stage.options.players) as smena:
        await smena.probe.quiet()
        idle_kb = smena.probe.memory_kb
        async with connected(smena.port, smena.players) as phones:
            if stage.wants("memory", "moves", "restart"):
                show = await (await Show.gather(smena, phones, UNHURRIED_TURN_S)).start()
                await stage.take("moves", moves, show)
                await stage.take("memory", memory, smena, idle_kb)
                await stage.take("restart", restart, show)
                await show.cancel()
            await stage.take("growth", growth, smena, phones)
            await stage.take("fanout", fanout, smena, phones)
            await stage.take("lost", lost, smena, phones)


async def memory(_stage, smena, idle_kb):
    await smena.probe.quiet()
    busy_kb = smena.probe.memory_kb
    per_player = (busy_kb - idle_kb) / len(smena.players)
    return {"kb_per_player": per_player, "idle_mb": idle_kb / 1024, "crowd_mb": busy_kb / 1024}


async def moves(stage, show):
    volley = Volley(show.choices("hider"))
    await show.smena.probe.quiet()
    async with stage.profiled("moves", show.smena):
        await volley.accepted()
    return {"moves_per_s": len(volley.requests) / volley.seconds, "moves_client_load": volley.own_load}


async def restart(stage, show):
    smena, phones = show.smena, show.phones
    before = (await watch(phones[:1], show.game))[0]["seq"]

    async def come_back(player):
        phone = await wire.connect(smena.port, player)
        view = await phone.ask("watch", {"game": show.game})
        if view.get("seq", 0) < before or view["me"]["standing"] != "playing":
            raise Spoiled(f"after the restart {player.login} was shown {view}")
        return phone

    began = time.time()
    smena.server.kill()
    smena.server.start()
    started_s = time.time() - began
    async with stage.profiled("restart", smena):
        phones[:] = await asyncio.gather(*map(come_back, smena.players))
    return {"restart_s": time.time() - began, "restart_startup_s": started_s}


async def growth(stage, smena, phones):
    """Both fields move in volleys of one size, or the larger would gain from larger grouped commits."""
    small_field = min(SMALL_FIELD, len(phones))

    async def cpu_per_move(smena, phones):
        show = await (await Show.gather(smena, phones, UNHURRIED_TURN_S)).start()
        choices, step, probe = show.choices("hider"), small_field // 2, smena.probe
        volleys = [Volley(choices[at : at + step]) for at in range(0, len(choices), step)]
        await probe.quiet()
        async with stage.profiled(f"growth-{len(phones)}", smena):
            before = probe.cpu_s
            for volley in volleys:
                await volley.accepted()
            spent = probe.cpu_s - before
        await show.cancel()
        return spent / len(choices) * 1e6

    large = await cpu_per_move(smena, phones)
    with stage.smena(small_field) as other:
        async with connected(other.port, other.players) as few:
            _warm_up, *small = [await cpu_per_move(other, few) for _ in range(1 + stage.scaled(SMALL_GAMES, 2))]
    return {"move_cost_growth": large / mean(small), "move_cpu_us": large, "move_cpu_us_small": mean(small)}


async def fanout(stage, smena, phones):
    show = await (await Show.gather(smena, phones, 2 * stage.options.turn_s)).start()
    hiders, guessers = Volley(show.choices("hider")), Volley(show.choices("guesser"))
    deadline = _end_of_round(phones[0].public)
    results = Delivery(phones, b'"result":"')
    await hiders.fire().finished()
    await show.until(lambda public: public["phase"] != "hiding")
    await guessers.fire().finished()
    await sleep_until(deadline - 0.5)  # time for py-spy to attach
    async with stage.profiled("fanout", smena):
        if time.time() > deadline:
            await show.cancel()
            raise Spoiled("the moves outlasted the round, so its results cannot be timed: raise --turn-s")
        await sleep_until(deadline - POLL_S)
        results.start(at=deadline)
        before = smena.probe.cpu_s
        await results.finished()
        spent_s = smena.probe.cpu_s - before
    await show.cancel()
    for phone, packet in results.packets.items():
        if wire.last_argument(packet)["me"]["name"].removesuffix("_Bot") != phone.player.login:
            raise Spoiled(f"{phone.player.login} was sent another player's result")
    size = mean(map(len, results.packets.values()))
    return {
        "fanout_ms": results.seconds * 1000,
        "fanout_cpu_ms": spent_s * 1000,
        "fanout_bytes": size,
        "fanout_client_load": results.own_load,
    }


async def lost(stage, smena, phones):
    """In every round the hiders move as soon as all know their roles, and the guessers a second before the end."""
    show = await (await Show.gather(smena, phones, stage.options.turn_s)).start()
    playing, volleys, played = phones, [], 0

    def has_moved_on(public):
        return public["phase"] == "over" or (public["round"] > played and public["phase"] in TURNS_LEFT)

    async with stage.profiled("lost", smena):
        while (public := await show.until(has_moved_on))["phase"] != "over":
            played = public["round"]
            playing = await _still_playing(playing, played)
            hiders, guessers = (Volley(show.choices(role, playing)) for role in ("hider", "guesser"))
            hiders.fire()
            await sleep_until(_end_of_round(public) - 1)
            volleys += [hiders, guessers.fire()]
        for volley in volleys:
            await volley.finished()
    finalists = zip(playing, await watch(playing, show.game), strict=True)
    champions = [phone.player.id for phone, view in finalists if view["me"]["standing"] == "champion"]
    recorded = _recorded_choices(smena, show.game, champions)
    sent = [move for volley in volleys for move in zip(volley.requests, volley.replies, strict=True)]
    kept = sum(reply["ok"] and recorded.get((p.player.id, c["id"])) == c["value"] for (p, c), reply in sent)
    expected = 2 * (len(phones) - 1)
    return {
        "lost_moves": expected - kept,
        "knockout_moves": expected,
        "burst_acknowledged_ms": volleys[1].seconds * 1000,
    }


def _end_of_round(public):
    return public["deadline"] / 1000 + TURNS_LEFT[public["phase"]] * public["turn_s"]


async def _still_playing(phones, round_number):
    """Waits until each has been told either of their loss or of this round."""
    untold = phones
    while untold := [p for p in untold if (me := p.me)["standing"] == "playing" and me["round"] < round_number]:
        await asyncio.sleep(POLL_S)
    return [phone for phone in phones if phone.me["standing"] != "lost"]


def _recorded_choices(smena, game, champions):
    """{(account, command id): digit}, from the journal on disk."""
    with seed.opened(smena.settings):
        winners = [row.account_id for row in Winner.select().where(Winner.game == game)]
        if len(winners) != 1 or winners != champions:
            raise Spoiled(f"the table of winners holds {winners}, and the phones show {champions}")
        chosen = JournalEntry.select().where(JournalEntry.game == game, JournalEntry.name == "knockout.chose")
        return {(row.actor, row.command_id): json.loads(row.data)["value"] for row in chosen}
