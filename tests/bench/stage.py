"""One run's surroundings: fresh servers in a scratch folder, and the figures that its measures give."""

import asyncio
import shutil
import signal
import sqlite3
import sys
import tempfile
import time
from argparse import Namespace
from contextlib import asynccontextmanager, closing, contextmanager
from pathlib import Path
from subprocess import PIPE

from runtime.settings import Settings
from tests.bench import other, seed, wire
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

    def count(self, table, where):
        """Rows on disk. It is plain SQL, because the models would not fit another Smena's tables."""
        with closing(sqlite3.connect(seed.database_in(self.settings.data))) as database:
            return database.execute(f"SELECT count(*) FROM {table} WHERE {where}").fetchone()[0]

    async def call(self, method, path, body=None):
        return await wire.call(self.port, self.server.organiser.token, method, path, body)

    async def set_status(self, game, status):
        await self.call("POST", f"games/{game}/commands", command(game, "set_status", status=status))

    async def announce(self, file):
        game = (await self.call("POST", "games", file))["game"]
        await self.set_status(game, "WAITING_ACTIVE")
        return game


class Stage:
    def __init__(self, options, scratch, program=None):
        """With a `program`, the servers are another installed Smena."""
        self.options, self._scratch, self._program = options, scratch, program
        self._prefix = "other_" if program else ""
        self.figures, self.failures = {}, []

    def of_other(self):
        """A stage for `--against`. It takes only the compared measures, and adds its figures to these."""
        options = vars(self.options) | {"only": self.options.only & other.MEASURES, "profile": None}
        stage = Stage(Namespace(**options), self._scratch, self.options.against)
        stage.figures, stage.failures = self.figures, self.failures
        return stage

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
            seed.unhurry_duels()
        if self._program:
            other.take_over(self._program, settings.data)
            options |= {"command": [self._program], **other.APART}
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
                self.keep(name, began, await measure(self, *arguments))

    def keep(self, name, began, figures):
        self.figures |= {self._prefix + key: value for key, value in figures.items()}
        shown = ", ".join(f"{key} {value:.4g}" for key, value in figures.items())
        print(f"  {self._prefix}{name} ({time.monotonic() - began:.0f} s): {shown}", file=sys.stderr)

    @asynccontextmanager
    async def attempting(self, name, longest_s):
        """A failure gives no figures and is reported; the other measures go on."""
        try:
            async with asyncio.timeout(longest_s):
                yield
        except (wire.Spoiled, OSError) as error:
            self.failures.append(f"{self._prefix}{name} failed: {error!r}")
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
