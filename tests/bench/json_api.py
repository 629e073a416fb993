"""A quest's codes over HTTP, as a phone with no socket or an outside program sends them."""

import asyncio
from statistics import median

from models import JournalEntry
from tests.bench import wire
from tests.bench.dozor import TEAM_SIZE, TEAMS, Quest
from tests.bench.load import Tally, connected
from tests.bench.wire import Spoiled

MEASURES = ("http",)
WARM_UPS, SAMPLES = 1, 3


async def run(stage):
    await stage.take("http", measure)


async def measure(stage):
    with stage.smena(stage.scaled(TEAMS) * TEAM_SIZE) as smena:
        async with connected(smena.port, smena.players) as phones:
            quest = await Quest.start(smena, phones)
            for _ in range(WARM_UPS):
                await _sample(quest)
            async with stage.profiled("http", smena):
                samples = [await _sample(quest) for _ in range(SAMPLES)]
        sent = (WARM_UPS + SAMPLES) * len(phones)
        if (stored := smena.count(JournalEntry._meta.table_name, "name = 'dozor.code_judged'")) != sent:
            raise Spoiled(f"the journal holds {stored} of {sent} codes")
    return {key: median(sample[key] for sample in samples) for key in samples[0]}


async def _sample(quest):
    """All teams at once. In each, the members send a code each, one after another."""
    smena, probe = quest.smena, quest.smena.probe
    tally, codes = Tally(len(quest.teams)), len(quest.teams) * TEAM_SIZE

    async def send(number, team):
        for phone in team:
            path, attempt = f"games/{quest.game}/commands", quest.attempt(number)
            if not (reply := await wire.call(smena.port, phone.player.token, "POST", path, attempt))["ok"]:
                raise Spoiled(f"a code was refused: {reply}")
        tally.arrived()

    await probe.quiet()
    before = probe.cpu_s
    tally.start()
    await asyncio.gather(*(send(number, team) for number, team in enumerate(quest.teams)))
    return {
        "http_codes_per_s": codes / tally.seconds,
        "http_code_cpu_us": (probe.cpu_s - before) / codes * 1e6,
        "http_client_load": tally.own_load,
    }
