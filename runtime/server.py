"""The only module that knows eventlet, so that another server can take its place.

It imports nothing at the top that `patch` must come before.
"""

import errno
import os
import signal
import socket
import sys
import warnings
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from runtime import offload
from scenarios.refusals import Conflict, Text

# Its own resolver loads a DNS library that is slow to start, and the server looks no names up.
os.environ.setdefault("EVENTLET_NO_GREENDNS", "yes")
with warnings.catch_warnings():
    warnings.filterwarnings("ignore", message=r"\s*Eventlet is deprecated")
    import eventlet

ASYNC_MODE = "eventlet"
MOST_CONNECTIONS = 20_000
BACKLOG = 4096
IDLE_CONNECTION_S = 75


def patch() -> None:
    """Must run before peewee is imported, or all green threads would share one connection."""
    eventlet.monkey_patch()


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener: socket.socket = eventlet.listen((host, port), family, backlog=BACKLOG, reuse_port=False)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            text = Text(
                "Port %(port)s is busy. Is Smena already running? Stop it, or choose another port with --port.",
                port=port,
            )
        else:
            text = Text("Cannot listen on %(host)s:%(port)s: %(cause)s", host=host, port=port, cause=error.strerror)
        raise Conflict("cannot_listen", text) from error
    # Without it a view and the acknowledgement behind it wait 40 ms for each other.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def serve(listener: socket.socket, app: Callable[..., Any], background: Callable[[], None]) -> None:
    """Returns on Ctrl-C or SIGTERM. It waits for no open socket: all that was acknowledged is on disk."""
    from eventlet import tpool, wsgi

    def without_deflate(environ: dict[str, Any], start_response: Callable[..., Any]) -> Any:
        # Compression would cost each WebSocket about 100 KB of memory.
        environ.pop("HTTP_SEC_WEBSOCKET_EXTENSIONS", None)
        return app(environ, start_response)

    _raise_open_file_limit()
    tpool.QUIET = True
    offload.use_threads(tpool.execute)
    signals: list[int] = []
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda received, _: signals.append(received))
    eventlet.spawn(background)
    serving = eventlet.spawn(
        wsgi.server,
        listener,
        without_deflate,
        max_size=MOST_CONNECTIONS,
        keepalive=IDLE_CONNECTION_S,
        log_output=False,
        debug=False,
    )
    while not signals and not serving.dead:
        eventlet.sleep(0.1)


def _raise_open_file_limit() -> None:
    if sys.platform == "win32":
        return
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    # macOS refuses anything above 10,240, whatever its hard limit says.
    for wanted in (MOST_CONNECTIONS + 1024, hard, 10_240):
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
            return
