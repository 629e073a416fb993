"""boardgame.io's side of a race: its lobby, and the packets that its own client sends."""

from contextlib import asynccontextmanager

from tests.bench import wire
from tests.bench.baselines import HERE, started
from tests.bench.load import Delivery, connected, each
from tests.bench.seed import Player
from tests.bench.wire import Spoiled

SEATS = ("0", "1")
NAMESPACE = b"/duel,"


class _Phone(wire.Phone):
    def greeting(self):
        return b"40" + NAMESPACE


def _event(*arguments):
    return wire.frame(b"42" + NAMESPACE + wire.encode(arguments))


class Peer:
    def __init__(self, port, probe, phones):
        self.port, self.probe, self.phones = port, probe, phones
        self._seats = {}  # phone: (match, seat, credentials)

    async def new_duels(self):
        pairs = list(zip(self.phones[::2], self.phones[1::2], strict=True))
        synced = Delivery(self.phones, b'["sync"')
        await each(self._seat, pairs)
        await synced.finished()
        return pairs

    async def _seat(self, pair):
        match = (await self._lobby("POST", "create", {"numPlayers": len(SEATS)}))["matchID"]
        for phone, seat in zip(pair, SEATS, strict=True):
            joined = await self._lobby("POST", f"{match}/join", {"playerID": seat, "playerName": phone.player.login})
            self._seats[phone] = (match, seat, joined["playerCredentials"])
            phone.send(_event("sync", *self._seats[phone], len(SEATS)))

    def guess(self, phone, turn, value):
        """The state's id counts the moves so far. No move is acknowledged: the new state is the only reply."""
        match, seat, credentials = self._seats[phone]
        payload = {"type": "guess", "args": [turn, value], "playerID": seat, "credentials": credentials}
        return _event("update", {"type": "MAKE_MOVE", "payload": payload}, len(SEATS) * (turn - 1), match, seat)

    @staticmethod
    def history(packet):
        return wire.arguments(packet)[2]["G"]["history"]

    async def require_finished(self):
        if running := (await wire.request(self.port, "GET", "/games/duel?isGameover=false"))["matches"]:
            raise Spoiled(f"{len(running)} of boardgame.io's duels did not finish")

    async def _lobby(self, method, path, body):
        return await wire.request(self.port, method, f"/games/duel/{path}", body)


@asynccontextmanager
async def serving(players):
    """Outside production it would check after each move that the state is JSON."""
    with started("boardgame", ("node", HERE / "boardgame.js"), NODE_ENV="production") as (port, probe):
        async with connected(port, [Player(n, f"player{n}", "") for n in range(players)], _Phone) as phones:
            yield Peer(port, probe, phones)
