"""Carries Engine.IO's packets with fewer system calls and thread switches, and bounds what waits for a slow reader.

The framing stays eventlet's and the protocol Engine.IO's: only the socket under them is ours.
"""

import socket
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import eventlet
from engineio import Server
from engineio.async_drivers.eventlet import WebSocketWSGI
from engineio.packet import Packet
from eventlet.hubs import trampoline

HANDSHAKE_S = 40
READ_BYTES = 4096
MOST_UNSENT_BYTES = 1024 * 1024
MOST_UNPOLLED_PACKETS = 200
WIRES_PER_FLUSH = 1024


class Wire:
    """One WebSocket's connection, buffered both ways. Writing to it never waits."""

    def __init__(self, green: Any, session: Any, on_write: Callable[["Wire"], None]) -> None:
        self._socket: socket.socket = green.fd
        self._session = session
        self._on_write = on_write
        self._unread = b""
        self._unsent = b""

    def recv(self, most: int) -> bytes:
        while not self._unread:
            # Once the session is up, its pings notice silence, and a timer for each message is saved.
            timeout_s = None if self._session.upgraded else HANDSHAKE_S
            # Always through the hub, so that a client which never stops sending cannot keep the others out.
            trampoline(self._socket, read=True, timeout=timeout_s, timeout_exc=TimeoutError)
            with suppress(BlockingIOError):
                self._unread = self._socket.recv(READ_BYTES)
                break
        data, self._unread = self._unread[:most], self._unread[most:]
        return data

    def sendall(self, frame: bytes) -> None:
        if len(self._unsent) > MOST_UNSENT_BYTES:
            self.close()
        first = not self._unsent
        self._unsent += frame
        if first:
            self._on_write(self)

    def flush(self) -> bool:
        """Sends what the system takes now. True if nothing is left."""
        try:
            self._unsent = self._unsent[self._socket.send(self._unsent) :]
        except BlockingIOError:
            pass
        except OSError:
            self._unsent = b""
        return not self._unsent

    def drain(self) -> None:
        # Polling, since eventlet would go on waiting for a socket that has been closed meanwhile.
        while not self.flush():
            eventlet.sleep(0.02)

    def shutdown(self, _how: int) -> None:
        """`close` follows at once."""

    def close(self) -> None:
        """Wakes the reader. The web server closes the socket when that has returned."""
        self.flush()
        self._unsent = b""
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)


def _unmask(data: bytes, mask: tuple[int, ...], length: int, offset: int) -> bytes:
    """As one large number; eventlet goes byte by byte."""
    key = (bytes(mask) * (length // 4 + 2))[offset % 4 :][:length]
    return (int.from_bytes(data) ^ int.from_bytes(key)).to_bytes(length)


class Transport:
    def __init__(self, engine_io: Server) -> None:
        self._engine_io = engine_io
        self._websockets: dict[str, Any] = {}
        self._written: list[Wire] = []

    def install(self) -> None:
        # Engine.IO has no setting for its WebSocket class, only this table of what its async mode provides.
        self._engine_io._async = self._engine_io._async | {"websocket": self._accept}
        self._engine_io.send_packet = self._send_packet

    def _accept(self, handler: Any, engine_io: Server) -> WebSocketWSGI:
        session = handler.__self__

        def handle(websocket: Any) -> Any:
            websocket.socket = Wire(websocket.socket, session, self._note_write)
            # eventlet has no hook for unmasking, and its own is slow.
            websocket._apply_mask = _unmask
            self._websockets[session.sid] = websocket
            try:
                return handler(websocket)
            finally:
                self._websockets.pop(session.sid, None)

        return WebSocketWSGI(handle, engine_io)

    def _send_packet(self, session_id: str, packet: Packet) -> None:
        if (session := self._engine_io.sockets.get(session_id)) is None or session.closed:
            return
        waiting = session.queue.qsize()
        if session.upgraded and not waiting and (websocket := self._websockets.get(session_id)):
            # The public `send` adds a lock, which a socket that never waits does not need.
            websocket.socket.sendall(websocket._pack_message(packet.encode()))
        elif waiting < MOST_UNPOLLED_PACKETS:
            session.send(packet)
        else:
            session.close(wait=False, abort=True)

    def _note_write(self, wire: Wire) -> None:
        """Writes wait for the end of this turn of the hub, so that a view and the reply behind it leave together."""
        if not self._written:
            eventlet.spawn_n(self._flush)
        elif len(self._written) >= WIRES_PER_FLUSH:
            self._flush()
        self._written.append(wire)

    def _flush(self) -> None:
        written, self._written = self._written, []
        for wire in written:
            if not wire.flush():
                eventlet.spawn_n(wire.drain)
