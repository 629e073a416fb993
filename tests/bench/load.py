"""The shapes of load that Smena and both relays get alike."""

import asyncio
import time
from collections import Counter
from contextlib import asynccontextmanager
from functools import partial
from itertools import count

from tests.bench import wire
from tests.bench.wire import Spoiled

AT_ONCE = 256
_command_ids = count()


async def each(work, items, at_once=AT_ONCE):
    places = asyncio.Semaphore(at_once)

    async def in_turn(item):
        async with places:
            return await work(item)

    return await asyncio.gather(*map(in_turn, items))


@asynccontextmanager
async def connected(port, players, model=wire.Phone):
    """Yields a list of phones. Whatever is in it at the end is closed."""
    phones = await each(partial(wire.connect, port, model=model), players)
    try:
        yield phones
    finally:
        for phone in phones:
            phone.close()


def command(game, kind, **fields):
    return {"game": game, "id": f"bench-{next(_command_ids)}", "type": kind} | fields


def percentile(values, share):
    return sorted(values)[min(len(values) - 1, int(len(values) * share))]


class Tally:
    """Counts down to the last of many arrivals, and notes how hard this process worked meanwhile."""

    def __init__(self, expected):
        self._left = expected
        self._done = asyncio.Event()

    def start(self, at=None):
        self.began, self._cpu_at_start = at or time.time(), time.process_time()

    def arrived(self):
        self._left -= 1
        if not self._left:
            self.seconds = time.time() - self.began
            self.own_load = (time.process_time() - self._cpu_at_start) / self.seconds
            self._done.set()

    async def finished(self):
        await self._done.wait()
        return self


class Volley(Tally):
    """Requests that are sent together. `requests` is a list of (phone, data)."""

    def __init__(self, requests, event="command"):
        super().__init__(len(requests))
        self.requests = requests
        self._packets = [None] * len(requests)
        self._prepared = [
            (phone, phone.prepare(event, data, partial(self._acknowledged, index)))
            for index, (phone, data) in enumerate(requests)
        ]

    def _acknowledged(self, index, packet):
        self._packets[index] = packet
        self.arrived()

    def fire(self):
        self.start()
        for phone, prepared in self._prepared:
            phone.send(prepared)
        return self

    @property
    def replies(self):
        lost = {"ok": False, "error": {"code": "connection_lost"}}
        return [wire.last_argument(packet) if packet else lost for packet in self._packets]

    async def accepted(self):
        """Sends, waits for every reply, and requires that none is a refusal."""
        await self.fire().finished()
        if refusals := Counter(reply["error"]["code"] for reply in self.replies if reply.get("ok") is False):
            raise Spoiled(f"of {len(self.requests)} requests, the server refused {dict(refusals)}")
        return self


class Delivery(Tally):
    """Waits until each phone has had an event that holds `mark`."""

    def __init__(self, phones, mark):
        super().__init__(len(phones))
        self._mark = mark
        self.packets = {}
        for phone in phones:
            phone.require_open()
            phone.listener = self._heard
        self.start()

    def _heard(self, phone, packet):
        if packet is None or self._mark in packet:
            phone.listener = None
            self.packets[phone] = packet
            self.arrived()

    async def finished(self):
        await super().finished()
        for phone in self.packets:
            phone.require_open()
        return self


async def watch(phones, game):
    """Returns each phone's view."""
    views = []
    for at in range(0, len(phones), AT_ONCE):
        volley = Volley([(phone, {"game": game}) for phone in phones[at : at + AT_ONCE]], "watch")
        views += (await volley.accepted()).replies
    return views


async def sleep_until(at):
    await asyncio.sleep(max(0, at - time.time()))
