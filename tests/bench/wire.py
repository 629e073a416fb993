"""A Socket.IO client that costs less than the servers it loads: it cuts frames, and leaves JSON for later."""

import asyncio
import json
import os
import struct
from functools import lru_cache
from itertools import count

HOST = "127.0.0.1"
TEXT_FRAME, CLOSE_FRAME = 0x81, 0x88
UPGRADE = (
    "GET /socket.io/?EIO=4&transport=websocket HTTP/1.1\r\nHost: {host}:{port}\r\nAccept-Language: en\r\n"
    "Connection: Upgrade\r\nUpgrade: websocket\r\n"
    "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
)

_read_buffer = memoryview(bytearray(256 * 1024))  # one for all: each read is copied out at once
_ack_ids = count()


class Spoiled(Exception):
    """The server did not do the work, so there is nothing honest to time."""


def encode(value):
    return json.dumps(value, separators=(",", ":")).encode()


def frame(payload):
    size, mask = len(payload), os.urandom(4)
    head = bytes([TEXT_FRAME, 0x80 | size]) if size < 126 else struct.pack("!BBH", TEXT_FRAME, 0x80 | 126, size)
    masked = int.from_bytes(payload) ^ int.from_bytes((mask * (size // 4 + 1))[:size])
    return head + mask + masked.to_bytes(size)


def arguments(packet):
    """What an event or an acknowledgement carries."""
    return json.loads(packet[packet.index(b"[") :])


def last_argument(packet):
    return arguments(packet)[-1]


@lru_cache(maxsize=16_384)
def _view(packet):
    return last_argument(packet)


class Phone(asyncio.BufferedProtocol):
    """One player's connection. `listener(phone, packet)` hears every event as bytes, and None at the end."""

    def __init__(self, port, player):
        self.port, self.player = port, player
        self.listener = None
        self.latest_me = self.latest_public = None
        self.admitted = asyncio.get_running_loop().create_future()
        self._upgraded = False
        self._unread = b""
        self._awaited = {}

    @property
    def me(self):
        self.require_open()
        return self.latest_me and _view(self.latest_me)["me"]

    @property
    def public(self):
        self.require_open()
        return self.latest_public and _view(self.latest_public)["public"]

    def prepare(self, event, data, on_ack):
        """The bytes to `send`, encoded before any clock starts. `on_ack` gets None if the connection is lost."""
        ack_id = b"%d" % next(_ack_ids)
        self._awaited[ack_id] = on_ack
        return frame(b"42" + ack_id + encode([event, data]))

    def greeting(self):
        return b"40" + encode({"token": self.player.token})

    def require_open(self):
        if self.transport.is_closing():
            raise Spoiled(f"the server dropped the connection of {self.player.login}")

    def send(self, prepared):
        self.require_open()
        self.transport.write(prepared)

    async def ask(self, event, data):
        reply = asyncio.get_running_loop().create_future()
        self.send(self.prepare(event, data, lambda packet: reply.done() or reply.set_result(packet)))
        packet = await reply
        self.require_open()
        return last_argument(packet)

    def close(self):
        self.transport.abort()

    def connection_made(self, transport):
        self.transport = transport
        transport.write(UPGRADE.format(host=HOST, port=self.port).encode())

    def connection_lost(self, _error):
        self._refuse("the connection was closed")
        if self.listener:
            self.listener(self, None)
        while self._awaited:
            self._awaited.popitem()[1](None)

    def get_buffer(self, _hint):
        return _read_buffer

    def buffer_updated(self, size):
        data, at = self._unread + _read_buffer[:size], 0
        if not self._upgraded and (at := self._end_of_handshake(data)) is None:
            self._unread = data
            return
        while len(data) - at >= 2:
            start, length = at + 2, data[at + 1]
            if length >= 126:
                start += 2 if length == 126 else 8
                length = int.from_bytes(data[at + 2 : start])
            if start + length > len(data):
                break
            if data[at] == TEXT_FRAME:
                self._receive(data[start : start + length])
            elif data[at] == CLOSE_FRAME:
                self.close()
            at = start + length
        self._unread = data[at:]

    def _end_of_handshake(self, data):
        head, found, _ = data.partition(b"\r\n\r\n")
        if found and not head.startswith(b"HTTP/1.1 101"):
            self._refuse(head.splitlines()[0].decode())
        elif found:
            self._upgraded = True
            return len(head) + len(found)
        return None

    def _receive(self, packet):
        kind = packet[:2]
        if kind == b"43":
            self._awaited.pop(packet[2 : packet.index(b"[")])(packet)
        elif kind == b"42":
            if b'"me":' in packet:
                self.latest_me = packet
            if b'"public":' in packet:
                self.latest_public = packet
            if self.listener:
                self.listener(self, packet)
        elif kind == b"2":
            self.transport.write(frame(b"3"))
        elif kind == b"0{":
            self.transport.write(frame(self.greeting()))
        elif kind == b"40":
            self.admitted.set_result(None)
        elif kind == b"44":
            self._refuse(packet[2:].decode())

    def _refuse(self, cause):
        if not self.admitted.done():
            self.admitted.set_exception(Spoiled(f"{self.player.login} could not connect: {cause}"))


async def connect(port, player, model=Phone):
    _, phone = await asyncio.get_running_loop().create_connection(lambda: model(port, player), HOST, port)
    await phone.admitted
    return phone


async def call(port, token, method, path, body=None):
    """One request to the JSON API, which must succeed."""
    return await request(port, method, f"/api/v1/{path}", body, token)


async def request(port, method, path, body=None, token=None):
    content = b"" if body is None else encode(body)
    headers = {"Host": f"{HOST}:{port}", "Content-Type": "application/json", "Content-Length": len(content)}
    if token:
        headers["Authorization"] = f"Bearer {token}"
    lines = [f"{method} {path} HTTP/1.0", *(f"{name}: {value}" for name, value in headers.items())]
    reader, writer = await asyncio.open_connection(HOST, port)
    writer.write("\r\n".join([*lines, "", ""]).encode() + content)
    head, _, reply = (await reader.read()).partition(b"\r\n\r\n")
    writer.close()
    if head[9:10] != b"2":
        raise Spoiled(f"{method} {path}: {head[9:12].decode()} {reply[:300].decode(errors='replace')}")
    return json.loads(reply)
