"""Carries Engine.IO's packets with few system calls, no thread for a silent socket, and a bound for a slow reader.

The handshake and all but plain frames stay eventlet's work, and the sessions Engine.IO's.
"""

import socket
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from io import BytesIO
from struct import pack
from typing import Any

import eventlet
from engineio import Server
from engineio.async_drivers.eventlet import WebSocketWSGI
from engineio.exceptions import SocketIsClosedError, UnknownPacketError
from engineio.packet import MESSAGE, NOOP, PING, PONG, UPGRADE, Packet
from eventlet.hubs import get_hub, trampoline
from eventlet.websocket import RFC6455WebSocket

from runtime.server.readers import Readers

HANDSHAKE_S = 40
READ_BYTES = 4096
MOST_UNSENT_BYTES = 1024 * 1024
MOST_UNPOLLED_PACKETS = 200
WIRES_PER_FLUSH = 1024

# A frame's first two bytes, from RFC 6455.
TEXT_FRAME, MASKED, TWO_BYTE_SIZE, EIGHT_BYTE_SIZE = 0x81, 0x80, 126, 127


class Wire:
    """One WebSocket's connection, taken over from the web server and buffered both ways. Writing to it never waits."""

    def __init__(self, green: Any, session: Any, on_write: Callable[["Wire"], None]) -> None:
        theirs = green.fd
        self.socket: socket.socket = type(theirs)(fileno=theirs.detach())
        self.socket.setblocking(False)
        self._session = session
        self._on_write = on_write
        self._unread = b""
        self._unsent = b""

    @property
    def has_unread(self) -> bool:
        return bool(self._unread)

    def fill(self) -> bool:
        """Takes what has come. False at the connection's end."""
        try:
            self._unread = self.socket.recv(READ_BYTES)
        except BlockingIOError:
            return True
        return bool(self._unread)

    def take_text(self) -> str | None:
        """The usual message, at a tenth of eventlet's cost: one masked frame of text, which has come whole."""
        data = self._unread
        if len(data) < 8 or data[0] != TEXT_FRAME or not MASKED <= data[1] <= MASKED + TWO_BYTE_SIZE:
            return None
        start, size = (6, data[1] - MASKED) if data[1] < MASKED + TWO_BYTE_SIZE else (8, int.from_bytes(data[2:4]))
        if len(data) < start + size:
            return None
        self._unread = data[start + size :]
        return _unmask(data[start : start + size], data[start - 4 : start], size, 0).decode()

    def recv(self, most: int) -> bytes:
        while not self._unread:
            # Once the session is up, its pings notice silence.
            timeout_s = None if self._session.upgraded else HANDSHAKE_S
            # Always through the hub, so that a client which never stops sending cannot keep the others out.
            trampoline(self.socket, read=True, timeout=timeout_s, timeout_exc=TimeoutError)
            if not self.fill():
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
            self._unsent = self._unsent[self.socket.send(self._unsent) :]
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
        """Wakes the reader, which closes the socket."""
        self.flush()
        self._unsent = b""
        with suppress(OSError):
            self.socket.shutdown(socket.SHUT_RDWR)


def _unmask(data: bytes, mask: Sequence[int], length: int, offset: int) -> bytes:
    """As one large number; eventlet goes byte by byte."""
    key = (bytes(mask) * (length // 4 + 2))[offset % 4 :][:length]
    return (int.from_bytes(data) ^ int.from_bytes(key)).to_bytes(length)


def _text_frame(data: bytes) -> bytes:
    """eventlet's `send` would take a tenth of a crowd's fan-out. Socket.IO is set to send nothing binary."""
    size = len(data)
    if size < TWO_BYTE_SIZE:
        return pack("!BB", TEXT_FRAME, size) + data
    if size <= 0xFFFF:
        return pack("!BBH", TEXT_FRAME, TWO_BYTE_SIZE, size) + data
    return pack("!BBQ", TEXT_FRAME, EIGHT_BYTE_SIZE, size) + data


class _Link:
    """A session's WebSocket."""

    def __init__(self, session: Any, wire: Wire) -> None:
        self.session, self.wire = session, wire
        self._websocket = RFC6455WebSocket(wire, {}, max_frame_length=session.server.max_http_buffer_size)
        # eventlet has no hook for unmasking, and its own is slow.
        self._websocket._apply_mask = _unmask

    def send(self, packet: Packet | None) -> None:
        """Engine.IO ends a session's packets with None."""
        if packet is None:
            self._websocket.close()
        else:
            self.wire.sendall(_text_frame(packet.encode().encode()))

    def take_over(self) -> bool:
        """From now on the session's packets come here, and not into its queue. False if the client backs out."""
        session, queue = self.session, self.session.queue
        if (session.connected and not self._agree_to_leave_polling()) or session.upgraded or session.closed:
            return False
        session.connected = session.upgraded = True
        queue.put = self.send
        while queue.qsize():
            self.send(queue.get())
            queue.task_done()
        return True

    def read(self) -> bool:
        """Handles all that has come. False once the connection is over."""
        try:
            if not (self.wire.has_unread or self.wire.fill()):
                return False
            while self.wire.has_unread:
                if (packet := self._next_packet()) is None:
                    return False
                with suppress(UnknownPacketError):
                    self.session.receive(packet)
        except (OSError, ValueError, SocketIsClosedError):
            return False
        return True

    def close(self) -> None:
        self._websocket.close()
        self.wire.socket.close()

    def _next_packet(self) -> Packet | None:
        if (message := self.wire.take_text()) is None and (message := self._websocket.wait()) is None:
            return None
        return Packet(encoded_packet=message)

    def _agree_to_leave_polling(self) -> bool:
        self.session.upgrading = True  # which holds its packets back meanwhile
        try:
            if (probe := self._next_packet()) is None or (probe.packet_type, probe.data) != (PING, "probe"):
                return False
            self.send(Packet(PONG, "probe"))
            self.session.queue.put(Packet(NOOP))  # ends the poll that is waiting
            return (answer := self._next_packet()) is not None and answer.packet_type == UPGRADE
        except (OSError, ValueError):
            return False
        finally:
            self.session.upgrading = False


def _ping_later(session: Any) -> None:
    """Engine.IO's own keeps a thread asleep for each session."""

    def ping() -> None:
        if not (session.closing or session.closed):
            session.last_ping = time.time()
            session.send(Packet(PING))

    if session.last_ping:
        session.last_ping = None
        get_hub().schedule_call_global(session.server.ping_interval, ping)


class Transport:
    def __init__(self, engine_io: Server) -> None:
        self._engine_io = engine_io
        self._links: dict[str, _Link] = {}
        self._readers = Readers()
        self._written: list[Wire] = []

    def install(self) -> None:
        engine_io, connect = self._engine_io, self._engine_io.handlers.get("connect", lambda *_: None)

        def begin(session_id: str, environ: dict[str, Any]) -> Any:
            session = engine_io.sockets[session_id]
            session.schedule_ping = partial(_ping_later, session)
            return connect(session_id, environ)

        engine_io.on("connect", begin)
        # Engine.IO has no setting for its WebSocket class, only this table of what its async mode provides.
        engine_io._async = engine_io._async | {"websocket": self._accept}
        engine_io.send_packet = self._send_packet

    def write_at_once(self, session_id: str, message: bytes) -> bool:
        """False if the session has no WebSocket."""
        if link := self._links.get(session_id):
            link.wire.sendall(_text_frame(b"%d%b" % (MESSAGE, message)))
        return link is not None

    def count_open(self) -> int:
        """The web server no longer counts these among its connections."""
        return len(self._links)

    def _accept(self, handler: Any, engine_io: Server) -> WebSocketWSGI:
        application = WebSocketWSGI(partial(self._open, handler.__self__), engine_io)
        application.support_legacy_versions = False
        return application

    def _open(self, session: Any, handshake: RFC6455WebSocket) -> None:
        link = _Link(session, Wire(handshake.socket, session, self._note_write))
        handshake.websocket_closed = True  # or eventlet would say goodbye when this returns
        # Socket.IO keeps the request for the session's life, and these would keep the web server's buffers with it.
        handshake.environ.update({"wsgi.input": BytesIO(), "eventlet.input": None, "eventlet.set_idle": None})
        if not link.take_over():
            link.close()
            return
        self._links[session.sid] = link
        if link.wire.has_unread:  # it came right behind the agreement
            self._read(link)
        else:
            self._listen(link)

    def _listen(self, link: _Link) -> None:
        self._readers.when_readable(link.wire.socket, partial(self._read, link))

    def _read(self, link: _Link) -> None:
        is_open = False
        try:
            is_open = link.read()
        finally:
            if is_open:
                self._listen(link)
            else:
                self._end(link)

    def _end(self, link: _Link) -> None:
        session = link.session
        del self._links[session.sid]
        link.close()
        session.close(wait=False, abort=True, reason=self._engine_io.reason.TRANSPORT_CLOSE)
        self._engine_io.sockets.pop(session.sid, None)

    def _send_packet(self, session_id: str, packet: Packet) -> None:
        if link := self._links.get(session_id):
            link.send(packet)
        elif (session := self._engine_io.sockets.get(session_id)) is None or session.closed:
            return
        elif session.queue.qsize() < MOST_UNPOLLED_PACKETS:
            session.send(packet)
        else:
            session.close(wait=False, abort=True)

    def _note_write(self, wire: Wire) -> None:
        """Writes wait for the end of this turn of the hub, so that a view and the reply behind it leave together."""
        if not self._written:
            get_hub().schedule_call_global(0, self._flush)
        elif len(self._written) >= WIRES_PER_FLUSH:
            self._flush()
        self._written.append(wire)

    def _flush(self) -> None:
        written, self._written = self._written, []
        for wire in written:
            if not wire.flush():
                eventlet.spawn_n(wire.drain)
