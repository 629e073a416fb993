"""A live quest in a long shift: a code's delay in quiet, and during each piece of staff work."""

import asyncio
import multiprocessing
import shutil
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from functools import partial
from itertools import count

from runtime.settings import Settings
from tests.bench import dozor, long_shift, staff_work, wire
from tests.bench.load import command, connected, percentile
from tests.bench.pages import Pages
from tests.bench.stage import Smena
from tests.support.api import PASSWORD
from tests.support.server import SMENA, Server

PLAYERS, GAMES = 1500, 500
QUIET_S, LEAST_WORK_S = 10, 8
# In the order that they run: the table is cold only once, and the last three change the data.
PIECES = ("standings_cold", "standings", "projector", "export", "printing", "console", "sign_ins")
PIECES += ("backup", "import", "erasure")
MEASURES = tuple(f"staff_{piece}" for piece in PIECES)
DONE_ONCE = ("standings_cold", "erasure")


async def run(stage):
    folder, players = stage.folder(), stage.scaled(PLAYERS, least=2 * long_shift.TEAM_SIZE)
    shift = await asyncio.to_thread(long_shift.copy_into, folder, players, stage.scaled(GAMES))
    # The browser has a process of its own, or reading its pages would delay the phones.
    browser = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))
    with closing(Server(folder, command=SMENA)) as server, browser:
        smena = Smena(server, Settings(server.data), shift.players)
        async with connected(smena.port, smena.players[: stage.scaled(dozor.TEAMS) * dozor.TEAM_SIZE]) as phones:
            quest = await dozor.Quest.start(smena, phones)
            await dozor.all_watch(quest)
            await _measure_all(stage, quest, _Staff(stage, quest, shift, browser))
    for line in server.output.splitlines():
        if " WARNING " in line or " ERROR " in line:
            print(f"  The server logged: {line}", file=sys.stderr)
    shutil.rmtree(folder)


async def _measure_all(stage, quest, staff):
    await staff.in_browser(staff_work.sign_of_life)
    quiet = percentile(await dozor.code_delays(quest, asyncio.sleep(stage.scaled(QUIET_S))), 0.99)
    stage.figures["staff_quiet_p99_ms"] = quiet
    for piece, name in zip(PIECES, MEASURES, strict=True):
        await stage.take(name, _during, quest, piece, staff, quiet)
    if ratios := [stage.figures[key] for name in MEASURES if (key := f"{name}_vs_quiet") in stage.figures]:
        stage.figures["staff_worst_vs_quiet"] = max(ratios)


async def _during(stage, quest, piece, staff, quiet_ms):
    name, work, times = f"staff_{piece}", await staff.prepare(piece), []

    async def repeat():
        while not times or (piece not in DONE_ONCE and sum(times) < stage.scaled(LEAST_WORK_S)):
            began = time.monotonic()
            await work()
            times.append(time.monotonic() - began)

    await quest.smena.probe.quiet()
    async with stage.profiled(name, quest.smena):
        delays = await dozor.code_delays(quest, repeat())
    return {
        f"{name}_vs_quiet": percentile(delays, 0.99) / quiet_ms,
        f"{name}_p99_ms": percentile(delays, 0.99),
        f"{name}_longest_ms": max(delays),
        f"{name}_work_s": percentile(times, 0.5),
    }


class _Staff:
    def __init__(self, stage, quest, shift, browser):
        self._smena, self._browser = quest.smena, browser
        self._scene = staff_work.Scene(shift.id, shift.ended, shift.daily, quest.game, len(shift.players))
        self._pages = Pages(quest.smena.server)
        self._newcomers = shift.players[-stage.scaled(dozor.SIGN_INS) :]
        self._marks = count()

    async def in_browser(self, work, *arguments):
        return await asyncio.wrap_future(self._browser.submit(work, self._pages, self._scene, *arguments))

    async def prepare(self, piece):
        """Returns what does the piece once."""
        if piece not in ("standings_cold", "sign_ins", "backup", "import", "erasure"):
            key = await self.in_browser(staff_work.projector_key)  # which also works the table out
        if piece == "projector":
            return partial(self._project, key)
        if piece == "sign_ins":
            return self._sign_in
        named = {"standings_cold": "standings", "import": "importing"}.get(piece, piece)
        return partial(self.in_browser, getattr(staff_work, named))

    async def _project(self, key):
        """A judge's mark changes the table, the projector hears of it and asks for its scene."""
        async with connected(self._smena.port, self._newcomers[:1]) as (hall,):
            await hall.ask("project", {"key": key})
            for _ in range(10):
                daily, value = self._scene.daily, next(self._marks) % 100
                mark = command(daily, "mark", station=1, team="Team 0", value=value, reason="Benchmark")
                await self._smena.call("POST", f"games/{daily}/commands", mark)
                await self.in_browser(staff_work.projector, key)
                await asyncio.sleep(1 / dozor.VOLLEYS_PER_S)

    async def _sign_in(self):
        bodies = ({"login": player.login, "password": PASSWORD} for player in self._newcomers)
        await asyncio.gather(*(wire.call(self._smena.port, None, "POST", "tokens", body) for body in bodies))
