"""One server through duels, a quest and a tournament, and then its console over all that they left."""

import sys
from statistics import median

from peewee import chunked

from models import AuditEntry, Game, RosterEntry, Shift
from runtime.database.transactions import transaction
from runtime.teams import create_team
from runtime.zones import system_clock
from tests.bench import census, dead_spots, dozor, duel, seed, tournament
from tests.bench.load import connected
from tests.bench.pages import Pages

MEASURES = ("matching", "duels", "codes", "delay", "busy", "waited", "bracket", "swiss", "chat", "console")
CONSOLE_NEEDS = ("codes", "duels", "bracket")
SHIFT_SIZE = 150
AUDIT_LINES = 20_000
DRAFTS = 300
LOADS_OF_A_PAGE = 3


async def run(stage):
    with stage.smena(2 * stage.scaled(duel.DUELS), command=census.COMMAND) as smena:
        if stage.wants("matching"):
            await duel.run(stage, smena)
        if stage.wants("codes", "delay", "busy"):
            async with connected(smena.port, smena.players[: stage.scaled(dozor.TEAMS) * dozor.TEAM_SIZE]) as phones:
                quest = await dozor.Quest.start(smena, phones)
                for measure in (dozor.codes, dozor.delay, dozor.busy):
                    await stage.take(measure.__name__, measure, quest)
            await smena.set_status(quest.game, "FINISHED")
        await stage.take("waited", dead_spots.waited, smena)
        await stage.take("bracket", tournament.bracket, smena)
        await stage.take("swiss", tournament.swiss, smena)
        await stage.take("chat", tournament.chat, smena)
        await stage.take("console", console, smena)


async def console(stage, smena):
    with seed.opened(smena.settings):
        quest, cup = (Game.get(Game.kind == kind).id for kind in ("dozor", "tournament"))
        _add_records(stage, [player.id for player in smena.players], quest)
    pages = Pages(smena.server)
    paths = [*pages.menu(), "/admin/people/?search=player1", f"/admin/dozor/log/?id={quest}"]
    paths += [f"/admin/games/{game}" for game in (quest, cup)]
    async with stage.profiled("console", smena):
        times = {path: median(pages.load_ms(path) for _ in range(LOADS_OF_A_PAGE)) for path in paths}
    slowest = sorted(times, key=times.get, reverse=True)[:3]
    print("  the slowest pages:", ", ".join(f"{path} {times[path]:.0f} ms" for path in slowest), file=sys.stderr)
    return {
        "console_pages": len(times),
        "console_median_ms": median(times.values()),
        "console_slowest_ms": max(times.values()),
    }


def _add_records(stage, accounts, quest):
    """What a camp gathers besides its games: shifts, teams, drafts and the audit log."""
    now = system_clock()
    with transaction():
        for number, roster in enumerate(chunked(accounts, SHIFT_SIZE), start=1):
            shift = Shift.create(name=f"Shift {number}", created_at=now)
            seed.insert(RosterEntry, ({"shift": shift, "account": account} for account in roster))
        for number, members in enumerate(chunked(accounts, dozor.TEAM_SIZE), start=1):
            create_team(f"Squad {number}", members)
        draft = {"timezone": "UTC", "created_at": now}
        kinds = ("dozor", "knockout", "tournament") * stage.scaled(DRAFTS // 3)
        seed.insert(Game, (draft | {"kind": kind, "title": f"Draft {n}"} for n, kind in enumerate(kinds)))
        line = {"actor": accounts[0], "game": quest, "game_title": "Benchmark", "template": "Paused the game"}
        seed.insert(AuditEntry, (line | {"at": now - n * 1000} for n in range(stage.scaled(AUDIT_LINES))))
