"""A hall quiz's crowd: every phone answers in a question's last two seconds, and then the host reveals."""

import asyncio
import json
from random import randrange
from statistics import mean

from models import JournalEntry
from tests.bench import seed, wire
from tests.bench.load import Delivery, Volley, command, connected, sleep_until, watch
from tests.bench.wire import Spoiled

MEASURES = ("quiz",)
TIME_S = 5
LAST_S = 2
COUNTERS_S = 1.1  # a crowd's count of answers is sent once a second
ANSWERS = [{"text": text, "correct": text == "Бобр"} for text in ("Бобр", "Выдра", "Ондатра", "Нутрия")]
QUESTION = {"text": "Кто строит плотины?", "time_s": TIME_S, "answers": ANSWERS, "comment": "И хатки тоже."}


async def run(stage):
    with stage.smena(stage.options.players) as smena:
        async with connected(smena.port, [smena.server.organiser, *smena.players]) as (host, *phones):
            await stage.take("quiz", quiz, smena, host, phones)


async def quiz(stage, smena, host, phones):
    """In `speed`, where nearly every side has a score of its own to rank."""
    rounds = [{"questions": [QUESTION] * 2}]
    game = await smena.announce(
        {"kind": "quiz", "title": "Benchmark", "settings": {"scoring": "speed"}, "rounds": rounds}
    )
    await Volley([(phone, command(game, "join")) for phone in phones]).accepted()
    await smena.set_status(game, "ACTIVE")
    await watch([host, *phones], game)
    return await _answers(stage, smena, host, phones, game) | await _reveal(stage, smena, host, phones, game)


async def _lead(smena, host, phones, game, kind, mark):
    """From the host's tap until the last phone has the view."""
    await asyncio.sleep(COUNTERS_S)
    await smena.probe.quiet()
    delivery, before = Delivery(phones, mark), smena.probe.cpu_s
    await Volley([(host, command(game, kind, question=1))]).accepted()
    await delivery.finished()
    return delivery, smena.probe.cpu_s - before


async def _answers(stage, smena, host, phones, game):
    volley = Volley([(phone, command(game, "answer", question=1, answer=randrange(4))) for phone in phones])
    await _lead(smena, host, phones, game, "ask", b'"phase":"open"')
    deadline = phones[0].public["deadline"] / 1000
    async with stage.profiled("quiz-answers", smena):
        await sleep_until(deadline - LAST_S)
        before = smena.probe.cpu_s
        await volley.fire().finished()
        spent_s = smena.probe.cpu_s - before
    with seed.opened(smena.settings):
        rows = JournalEntry.select().where(JournalEntry.game == game, JournalEntry.name == "quiz.answered")
        recorded = {row.actor: json.loads(row.data)["choices"] for row in rows}
    sent = zip(volley.requests, volley.replies, strict=True)
    kept = sum(reply["ok"] and recorded.get(phone.player.id) == [data["answer"]] for (phone, data), reply in sent)
    return {
        "lost_answers": len(phones) - kept,
        "answers_acknowledged_ms": volley.seconds * 1000,
        "answer_cpu_us": spent_s / len(phones) * 1e6,
    }


async def _reveal(stage, smena, host, phones, game):
    async with stage.profiled("quiz-reveal", smena):
        delivery, spent_s = await _lead(smena, host, phones, game, "show_answer", b'"verdict":{')
    for phone, packet in delivery.packets.items():
        me = wire.last_argument(packet)["me"]
        if me["team"] != phone.player.login or bool(me["score"]) != (bool(me["given"]) and me["given"]["answer"] == 0):
            raise Spoiled(f"{phone.player.login} was sent {me}")
    return {
        "reveal_ms": delivery.seconds * 1000,
        "reveal_cpu_ms": spent_s * 1000,
        "reveal_bytes": mean(map(len, delivery.packets.values())),
        "reveal_client_load": delivery.own_load,
    }
