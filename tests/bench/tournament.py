"""A bracket of 1,024, played to its champion while every entrant watches."""

import time

from tests.bench.load import Delivery, Volley, command, connected, watch
from tests.bench.wire import Spoiled

ENTRANTS = 1024


async def bracket(stage, smena):
    game = await smena.announce({"kind": "tournament", "title": "Benchmark", "settings": {"auto_confirm": True}})
    async with connected(smena.port, smena.players[: stage.scaled(ENTRANTS)]) as phones:
        await Volley([(phone, command(game, "join")) for phone in phones]).accepted()
        await watch(phones, game)
        await smena.probe.quiet()
        async with stage.profiled("bracket", smena):
            drawn = Delivery(phones, b'"match":{')
            await smena.set_status(game, "ACTIVE")
            await drawn.finished()
            await smena.probe.quiet()
            began = time.time()
            await _ready_matches(smena, game)
            fetch_s = time.time() - began
            rounds = await _play(smena, game, {phone.player.login: phone for phone in phones})
    if (view := await smena.call("GET", f"games/{game}"))["status"] != "FINISHED" or not view["public"]["champion"]:
        raise Spoiled("the tournament has no champion")
    return {
        "bracket_draw_ms": drawn.seconds * 1000,
        "bracket_fetch_ms": fetch_s * 1000,
        "bracket_reports_per_s": sum(len(each.requests) for each in rounds) / sum(each.seconds for each in rounds),
    }


async def _play(smena, game, phones):
    """Both sides of every match of a round report together, and agree."""
    rounds = []
    while matches := await _ready_matches(smena, game):
        reports = [
            (phones[side], command(game, "report", match=match["id"], winner=match["sides"][0]))
            for match in matches
            for side in match["sides"]
        ]
        rounds.append(await Volley(reports).accepted())
    return rounds


async def _ready_matches(smena, game):
    matches = (await smena.call("GET", f"games/{game}/matches"))["matches"]
    return [match for match in matches if match["state"] == "ready"]
