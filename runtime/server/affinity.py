"""A Socket.IO session that begins by polling lives in one worker, but its requests may reach any.

A session's id names its worker, and a request that came to another is passed on to it unchanged.
"""

import re
import socket
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

import eventlet
from engineio import Server
from eventlet import wsgi

from runtime.server.workers import Worker

_OWNER = re.compile(r"(?:^|&)sid=([0-9]{1,3})\.")
CHUNK_BYTES = 16 * 1024


class Affinity:
    def __init__(self, app: Callable[..., Any], engine_io: Server, worker: Worker) -> None:
        self._app = app
        self._worker = worker
        self._largest_body: int = engine_io.max_http_buffer_size
        random_id = engine_io.generate_id
        engine_io.generate_id = lambda: f"{worker.number}.{random_id()}"

    def __call__(self, environ: dict[str, Any], start_response: Callable[..., Any]) -> Iterable[bytes]:
        named = environ["PATH_INFO"].startswith("/socket.io") and _OWNER.search(environ.get("QUERY_STRING", ""))
        owner = int(named[1]) if named else self._worker.number
        if owner != self._worker.number:
            with socket.socket(socket.AF_UNIX) as upstream:
                # With its owner gone the session is unknown here too, and the client opens a new one.
                if not upstream.connect_ex(self._worker.address_of(owner)):
                    self._pass_on(environ, upstream)
                    return []
        response: Iterable[bytes] = self._app(environ, start_response)
        return response

    def _pass_on(self, environ: dict[str, Any], upstream: socket.socket) -> None:
        wsgi.WSGI_LOCAL.already_handled = True
        upgrading = "HTTP_UPGRADE" in environ
        headers = [(name, value) for name, value in environ["headers_raw"] if name.lower() != "connection"]
        lines = [
            f"{environ['REQUEST_METHOD']} /socket.io/?{environ['QUERY_STRING']} HTTP/1.1",
            *(f"{name}: {value}" for name, value in headers),
            f"Connection: {'Upgrade' if upgrading else 'close'}",
        ]
        body = environ["wsgi.input"].read(min(int(environ.get("CONTENT_LENGTH") or 0), self._largest_body))
        upstream.sendall("\r\n".join([*lines, "", ""]).encode("latin-1") + body)
        client = environ["eventlet.input"].get_socket()
        from_client = eventlet.spawn(_copy, client, upstream)
        _copy(upstream, client)
        from_client.kill()


def _copy(source: socket.socket, target: socket.socket) -> None:
    with suppress(OSError):
        while data := source.recv(CHUNK_BYTES):
            target.sendall(data)
    with suppress(OSError):
        target.shutdown(socket.SHUT_RDWR)
