"""Socket.IO's rooms and packets, made cheap enough for a crowd."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection
from typing import Any

import engineio.packet
import socketio.packet
from pydantic_core import from_json, to_json
from socketio import Manager

_EVENT_WITH_ID = re.compile(r"2([0-9]{1,9})(?=\[)")


def encode(value: object) -> str:
    return to_json(value).decode()


class _Json:
    """Several times faster than the standard module, and it refuses deep nesting and broken Unicode."""

    loads = staticmethod(from_json)

    @staticmethod
    def dumps(value: object, **_: object) -> str:
        return encode(value)


class Packet(socketio.packet.Packet):
    json = _Json
    uses_binary_events = allow_binary_packets = False

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not kwargs.get("encoded_packet", True):  # the library would skip an empty one
            self.decode("")

    def decode(self, encoded_packet: str) -> int:
        """What cannot be read becomes an empty `watch`, which is refused. With no reply a page would retry for ever."""
        try:
            if event := _EVENT_WITH_ID.match(encoded_packet):  # nearly all are, and the library is slow
                self.packet_type, self.id = socketio.packet.EVENT, int(event[1])
                self.data = from_json(encoded_packet[event.end() :])
            else:
                super().decode(encoded_packet)
            readable = self._is_for_a_client_to_send()
        except (TypeError, ValueError):
            readable = False
        if not readable:
            self.packet_type, self.data = socketio.packet.EVENT, ["watch"]
        return 0

    def _is_for_a_client_to_send(self) -> bool:
        match self.packet_type, self.data:
            case socketio.packet.EVENT, [str(event), *_]:
                # The library would run these handlers too, and a socket that had "left" would outlive its sign-in.
                return event not in ("connect", "disconnect")
        return self.packet_type in (socketio.packet.CONNECT, socketio.packet.DISCONNECT)


class Rooms(Manager):
    def __init__(self) -> None:
        super().__init__()
        self._rooms_of: dict[str, set[str | None]] = defaultdict(set)
        self._sessions: dict[str, str] = {}  # Engine.IO's id for each of ours
        # A server's shorter way to a session, which says whether it took the message.
        self.write_at_once: Callable[[str, bytes], bool] = lambda _session, _message: False

    def members(self, room: str) -> Collection[str]:
        """The session ids in a room of the default namespace. Copy it before anything can leave."""
        found: Collection[str] = self.rooms.get("/", {}).get(room, ())
        return found

    def send(self, sids: Collection[str], event: str, payload: str) -> None:
        """Like `emit`, for a payload that is already JSON."""
        self.send_encoded(sids, event.encode(), payload.encode())

    def send_encoded(self, sids: Collection[str], event: bytes, payload: bytes) -> None:
        message = b'%d["%b",%b]' % (socketio.packet.EVENT, event, payload)
        for sid in sids:
            if (eio_sid := self._sessions.get(sid)) and not self.write_at_once(eio_sid, message):
                # As the library's own `emit` does. Flask-SocketIO's test client hears only what passes here.
                self.server._send_eio_packet(eio_sid, engineio.packet.Packet(engineio.packet.MESSAGE, message.decode()))

    def basic_enter_room(self, sid: str, namespace: str, room: str | None, eio_sid: str | None = None) -> None:
        super().basic_enter_room(sid, namespace, room, eio_sid)
        self._rooms_of[sid].add(room)
        if eio_sid:
            self._sessions[sid] = eio_sid

    def basic_disconnect(self, sid: str, namespace: str, **_: Any) -> None:
        """The library's own looks through every room, which stalls the games when a whole crowd leaves."""
        for room in self._rooms_of.pop(sid, ()):
            self.basic_leave_room(sid, namespace, room)
        self._sessions.pop(sid, None)
        self.callbacks.pop(sid, None)
        for pending in (self.pending_connect, self.pending_disconnect):
            if sid in pending.get(namespace, ()):
                pending[namespace].remove(sid)
