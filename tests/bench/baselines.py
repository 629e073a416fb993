"""The two bare relays, under the load that the knockout got."""

import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from tests.bench.load import Delivery, Volley, command, connected
from tests.bench.probes import Probe
from tests.bench.seed import Player
from tests.bench.wire import Spoiled

HERE = Path(__file__).parent
RELAYS = {"relay": (sys.executable, HERE / "relay.py"), "node": ("node", HERE / "relay.js")}
MEASURES = tuple(RELAYS)
WARM_UPS = {"relay": 1, "node": 5}  # Node compiles its hot code meanwhile
SAMPLES = 3
USUAL_RESULT_BYTES = 450  # when the fan-out of Smena itself was not measured
ENVELOPE = b'42["view",{"to":1000,"text":""}]'


async def run(stage):
    for name in RELAYS:
        await stage.take(name, measure, name)


async def measure(stage, name):
    players = [Player(n, f"player{n}", "") for n in range(stage.options.players)]
    text = "x" * (round(stage.figures.get("fanout_bytes", USUAL_RESULT_BYTES)) - len(ENVELOPE))
    with started(name, RELAYS[name]) as (port, probe):
        idle_kb = probe.memory_kb
        async with connected(port, players) as phones:
            await probe.quiet()
            figures = {"kb_per_client": (probe.memory_kb - idle_kb) / len(phones)}
            samples = [await _sample(phones, probe, text) for _ in range(WARM_UPS[name] + SAMPLES)][-SAMPLES:]
    figures |= {key: median(sample[key] for sample in samples) for key in samples[0]}
    return {f"{name}_{key}": value for key, value in figures.items()}


async def _sample(phones, probe, text):
    echoes = Volley([(phone, command(1, "choose", round=1, value=1)) for phone in phones[::2]])
    before = probe.cpu_s
    await echoes.accepted()
    echoes_cpu_s = probe.cpu_s - before
    await probe.quiet()

    trigger, delivery = Volley([(phones[0], text)], "send_each"), Delivery(phones, b'"text"')
    before = probe.cpu_s
    trigger.fire()
    await delivery.finished()
    fanout_cpu_s = probe.cpu_s - before
    await probe.quiet()
    return {
        "echoes_per_s": len(echoes.requests) / echoes.seconds,
        "echoes_server_load": echoes_cpu_s / echoes.seconds,
        "echoes_client_load": echoes.own_load,
        "fanout_ms": delivery.seconds * 1000,
        "fanout_server_load": fanout_cpu_s / delivery.seconds,
        "fanout_client_load": delivery.own_load,
    }


@contextmanager
def started(name, command, **environment):
    """Yields the port that the program prints, and its probe."""
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=os.environ | environment) as process:
        try:
            if not (port := process.stdout.readline()):
                raise Spoiled(f"the baseline “{name}” did not start")
            yield int(port), Probe(process.pid)
        finally:
            process.kill()
