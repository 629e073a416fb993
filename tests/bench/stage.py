"""One run's surroundings: fresh servers in a scratch folder, and the figures that its measures give."""

import asyncio
import shutil
import signal
import sys
import tempfile
import time
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path
from subprocess import PIPE

from runtime.settings import Settings
from tests.bench import seed, wire
from tests.bench.load import command
from tests.bench.probes import Probe
from tests.support.server import Server

LONGEST_MEASURE_S = 400
PY_SPY = Path(sys.executable).with_name("py-spy")


class Smena:
    """`smena serve` with its players, and its organiser's hands."""

    def __init__(self, server, settings, players):
        self.server, self.settings, self.players, self.port = server, settings, players, server.port

    @property
    def probe(self):
        return Probe(self.server.process.pid, with_workers=self.settings.on_postgres)

    async def call(self, method, path, body=None):
        return await wire.call(self.port, self.server.organiser.token, method, path, body)

    async def set_status(self, game, status):
        await self.call("POST", f"games/{game}/commands", command(game, "set_status", status=status))

    async def announce(self, file):
        game = (await self.call("POST", "games", file))["game"]
        await self.set_status(game, "WAITING_ACTIVE")
        return game


class Stage:
    def __init__(self, options, scratch):
        self.options, self._scratch = options, scratch
        self.figures, self.failures = {}, []

    def wants(self, *measures):
        return any(measure in self.options.only for measure in measures)

    def scaled(self, full_size, least=1):
        """Every measure shrinks with `--players`."""
        return max(least, full_size * self.options.players // 4096)

    def folder(self):
        return Path(tempfile.mkdtemp(dir=self._scratch))

    @contextmanager
    def smena(self, players, *flags, **options):
        folder = self.folder()
        settings = Settings(folder / "data", database_url=options.get("SMENA_DATABASE_URL"))
        with seed.opened(settings):
            seeded = seed.add_players(players)
        server = Server(folder, *flags, **options)
        try:
            yield Smena(server, settings, seeded)
        finally:
            server.close()
            if (fault := server.output.find("Traceback")) >= 0:
                print(f"The server logged a fault:\n{server.output[fault : fault + 3000]}", file=sys.stderr)
            shutil.rmtree(folder)

    async def take(self, name, measure, *arguments):
        """Runs a measure if it was asked for, and keeps its figures."""
        if self.wants(name):
            began = time.monotonic()
            async with self.attempting(name, LONGEST_MEASURE_S):
                figures = await measure(self, *arguments)
                self.figures |= figures
                shown = ", ".join(f"{key} {value:.4g}" for key, value in figures.items())
                print(f"  {name} ({time.monotonic() - began:.0f} s): {shown}", file=sys.stderr)

    @asynccontextmanager
    async def attempting(self, name, longest_s):
        """A failure gives no figures and is reported; the other measures go on."""
        try:
            async with asyncio.timeout(longest_s):
                yield
        except (wire.Spoiled, OSError) as error:
            self.failures.append(f"{name} failed: {error!r}")
            print(f"  {self.failures[-1]}", file=sys.stderr)

    @asynccontextmanager
    async def profiled(self, name, smena):
        """Surrounds the timed part of a measure. With `--profile`, py-spy records the server meanwhile."""
        if not self.options.profile:
            yield
            return
        self.options.profile.mkdir(parents=True, exist_ok=True)
        name = f"cluster-{name}" if smena.settings.on_postgres else name
        suffix = {"flamegraph": "svg", "speedscope": "json", "raw": "txt"}[self.options.profile_format]
        arguments = ["--pid", smena.probe.pid, "--output", self.options.profile / f"{name}.{suffix}", "--rate", 250]
        arguments += ["--format", self.options.profile_format, "--nonblocking", "--subprocesses"]
        spy = await asyncio.create_subprocess_exec(PY_SPY, "record", *map(str, arguments), stdout=PIPE)
        if not await spy.stdout.readline():
            raise wire.Spoiled("py-spy could not attach to the server")
        try:
            yield
        finally:
            if spy.returncode is None:
                spy.send_signal(signal.SIGINT)
            await spy.communicate()
