"""A thousand duels at once, from the queue to their ends."""

import asyncio
import signal
import time
from random import randint
from statistics import median

from scenarios.duel.rules import TURNS
from tests.bench import census, wire
from tests.bench.load import Delivery, Volley, command, connected, each
from tests.bench.wire import Spoiled

DUELS = 1000
SEARCHES_AT_ONCE = 32


async def run(stage, smena):
    async with connected(smena.port, smena.players[: 2 * stage.scaled(DUELS)]) as phones:
        games = {}
        await stage.take("matching", matching, smena, phones, games)
        if games:
            await stage.take("duels", duels, smena, games)


async def matching(stage, smena, phones, games):
    """Leaves each phone's duel in `games`."""
    await smena.probe.quiet()
    async with stage.profiled("matching", smena):
        began = time.time()
        games |= await find_opponents(smena, phones)
        return {"duels_matched_s": time.time() - began}


async def duels(stage, smena, games):
    await watch_own(games)
    while_playing = await _games_in_memory(smena)
    async with stage.profiled("duels", smena):
        turns = [(await _guesses(games, turn).accepted()).seconds for turn in range(1, TURNS + 1)]
    await smena.probe.quiet()
    afterwards = await _games_in_memory(smena)
    require_finished(smena, len(games) // 2)
    return {
        "duels_turn_ms": median(turns) * 1000,
        "duel_moves_per_s": TURNS * len(games) / sum(turns),
        "games_in_memory_playing": while_playing,
        "games_in_memory_finished": afterwards,
    }


async def watch_own(games):
    await Volley([(phone, {"game": game}) for phone, game in games.items()], "watch").accepted()


def require_finished(smena, number):
    if (finished := smena.count("game", "kind = 'duel' AND status = 'FINISHED'")) != number:
        raise Spoiled(f"{finished} of {number} duels finished")


async def find_opponents(smena, phones):
    """{phone: its duel}."""
    matched = Delivery(phones, b'"matched"')
    await each(lambda p: wire.call(smena.port, p.player.token, "POST", "duel-queue"), phones, SEARCHES_AT_ONCE)
    await matched.finished()
    return {phone: wire.last_argument(packet)["game"] for phone, packet in matched.packets.items()}


def _guesses(games, turn):
    return Volley([(phone, command(game, "guess", turn=turn, value=randint(1, 20))) for phone, game in games.items()])


async def _games_in_memory(smena):
    answer = smena.server.log.with_name(census.ANSWER)
    answer.write_text("")
    smena.server.process.send_signal(signal.SIGUSR1)
    while not (text := answer.read_text()):
        await asyncio.sleep(0.05)
    return int(text)
