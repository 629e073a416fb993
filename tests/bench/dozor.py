"""A quest of 100 teams of 10: what a code costs as attempts pile up, and how soon a team sees one."""

import asyncio
import time
from itertools import count
from random import Random

from tests.bench import wire
from tests.bench.load import Volley, command, connected, percentile, sleep_until, watch
from tests.bench.pages import Pages
from tests.bench.wire import Spoiled
from tests.support.api import PASSWORD

TEAMS, TEAM_SIZE = 100, 10
EARLY_ATTEMPTS, LATE_ATTEMPTS = 50, 500  # for each team
RIGHT_CODES, RIGHT_EVERY = 200, 5
VOLLEYS_PER_S = 15  # under the limit of commands for one account
TRAFFIC_S = 5
SIGN_INS = 150
IMPORTED_ROWS = 19_000


class Quest:
    def __init__(self, smena, game, teams, point):
        self.smena, self.game, self.teams, self._point = smena, game, teams, point
        self.attempts_per_team = 0
        self._numbers = count()
        self._unfound = [iter(range(RIGHT_CODES)) for _ in teams]

    @classmethod
    async def start(cls, smena, phones, silent=()):
        """Each of `silent` joins a team, and then the quest credits codes typed with no signal."""
        teams = [phones[at : at + TEAM_SIZE] for at in range(0, len(phones), TEAM_SIZE)]
        codes = [{"value": f"RIGHT{n:03}", "points": 10} for n in range(RIGHT_CODES)]
        file = {
            "kind": "dozor",
            "title": "Benchmark",
            "settings": {"advance": "on_clock", "wrong_per_minute": 10_000},
            "teams": [{"name": f"Team {n}", "players": [p.player.login for p in team]} for n, team in enumerate(teams)],
            "points": [{"title": "Oak", "point_hint": "Look up", "round_s": 3600, "wrong_penalty": 1, "codes": codes}],
        }
        if silent:  # an older Smena would refuse the setting
            file["settings"]["credit_offline"] = True
        for team, player in zip(file["teams"], silent, strict=False):
            team["players"].append(player.login)
        game = await smena.announce(file)
        await smena.set_status(game, "ACTIVE")
        view = await wire.call(smena.port, phones[0].player.token, "GET", f"games/{game}")
        return cls(smena, game, teams, view["me"]["point"])

    def attempt(self, team=None):
        """A wrong code that nobody has tried. Given a team, every fifth is a right one that it has not found."""
        number = next(self._numbers)
        right = next(self._unfound[team], None) if team is not None and number % RIGHT_EVERY == 0 else None
        code = f"WRONG{number}" if right is None else f"RIGHT{right:03}"
        return command(self.game, "enter_code", point=self._point, code=code)

    async def fill(self, attempts_per_team):
        while self.attempts_per_team < attempts_per_team:
            next_at = time.time() + 1 / VOLLEYS_PER_S
            await Volley([(phone, self.attempt()) for team in self.teams for phone in team]).accepted()
            self.attempts_per_team += TEAM_SIZE
            await sleep_until(next_at)


async def codes(stage, quest):
    early, late = [await _cpu_per_code(stage, quest, attempts) for attempts in (EARLY_ATTEMPTS, LATE_ATTEMPTS)]
    return {"code_cost_growth": late / early, "code_cpu_us_early": early, "code_cpu_us_late": late}


async def _cpu_per_code(stage, quest, attempts_per_team):
    """Each team has a watcher meanwhile, so that building its view is part of the cost."""
    smena, probe = quest.smena, quest.smena.probe
    await quest.fill(attempts_per_team)
    async with connected(smena.port, [team[0].player for team in quest.teams]) as watchers:
        await watch(watchers, quest.game)
        volleys = [Volley([(team[n], quest.attempt()) for team in quest.teams]) for n in range(TEAM_SIZE)]
        await probe.quiet()
        async with stage.profiled(f"codes-{attempts_per_team * len(quest.teams)}", smena):
            before = probe.cpu_s
            for volley in volleys:
                await volley.accepted()
            spent = probe.cpu_s - before
    quest.attempts_per_team += TEAM_SIZE
    return spent / (TEAM_SIZE * len(quest.teams)) * 1e6


async def delay(stage, quest):
    await all_watch(quest)
    async with stage.profiled("delay", quest.smena):
        return await _delays("code_delay", quest, asyncio.sleep(TRAFFIC_S))


async def busy(stage, quest):
    smena, figures = quest.smena, {}
    pages = await asyncio.to_thread(Pages, smena.server)
    rows = [f"Question {n}: how much is {n} and one?,{n},{n + 1},{n + 2},2" for n in range(stage.scaled(IMPORTED_ROWS))]
    table = "\n".join(["Question,Answer 1,Answer 2,Answer 3,Right answer", *rows]).encode()

    def sign_in(player):
        return wire.call(smena.port, None, "POST", "tokens", {"login": player.login, "password": PASSWORD})

    async def timed(key, *work):
        began = time.time()
        await asyncio.gather(*work)
        figures[key] = time.time() - began

    async def disturb():
        sign_ins = map(sign_in, smena.players[-stage.scaled(SIGN_INS) :])
        importing = asyncio.to_thread(pages.import_questions, table, len(rows))
        await asyncio.gather(timed("busy_sign_ins_s", *sign_ins), timed("busy_import_s", importing))

    await all_watch(quest)
    async with stage.profiled("busy", smena):
        return await _delays("busy_code_delay", quest, disturb()) | figures


async def all_watch(quest):
    await quest.fill(EARLY_ATTEMPTS)  # a team's view has its full size from then on
    await watch([phone for team in quest.teams for phone in team], quest.game)
    await quest.smena.probe.quiet()


async def _delays(name, quest, meanwhile):
    delays = await code_delays(quest, meanwhile)
    return {f"{name}_p50_ms": percentile(delays, 0.5), f"{name}_p99_ms": percentile(delays, 0.99)}


async def code_delays(quest, meanwhile):
    """In milliseconds. Each team sends a code a second, at random moments, answered or not."""
    meanwhile, rng, sendings = asyncio.ensure_future(meanwhile), Random(0), []
    ears = [_TeamEars(team) for team in quest.teams]
    next_at = time.time()
    while not (meanwhile.done() and sendings):
        await sleep_until(next_at := next_at + rng.expovariate(len(ears)))
        team = rng.randrange(len(ears))
        sendings.append(asyncio.create_task(ears[team].time(rng.choice(quest.teams[team]), quest.attempt(team))))
    await meanwhile
    return [seconds * 1000 for seconds in await asyncio.gather(*sendings)]


class _TeamEars:
    def __init__(self, team):
        self._team = team
        self._awaited = {}  # the code as a view holds it: (who has not seen it, when the last did)
        for phone in team:
            phone.listener = self._heard

    async def time(self, sender, attempt):
        seen = asyncio.get_running_loop().create_future()
        self._awaited[wire.encode(attempt["code"])] = (set(self._team), seen)
        sent_at = time.time()
        if not (reply := await sender.ask("command", attempt))["ok"]:
            raise Spoiled(f"a code was refused: {reply}")
        seen_at = await seen
        for phone in self._team:
            phone.require_open()
        return seen_at - sent_at

    def _heard(self, phone, packet):
        for code in [code for code in self._awaited if packet is None or code in packet]:
            waiting, seen = self._awaited[code]
            waiting.discard(phone)
            if not waiting:
                seen.set_result(time.time())
                del self._awaited[code]
