"""Listening, and serving on green threads.

It imports nothing at the top that `patch` must come before.
"""

import ctypes
import errno
import gc
import os
import signal
import socket
import sys
import time
import warnings
from collections.abc import Callable, Sequence
from contextlib import suppress
from importlib import import_module
from threading import get_native_id
from typing import Any

from runtime import giving_way, offload
from runtime.server import garbage
from scenarios.refusals import Conflict, Text

# Its own resolver loads a DNS library that is slow to start, and the server looks no names up.
os.environ.setdefault("EVENTLET_NO_GREENDNS", "yes")
with warnings.catch_warnings():
    warnings.filterwarnings("ignore", message=r"\s*Eventlet is deprecated")
    import eventlet
    from eventlet import hubs

ASYNC_MODE = "eventlet"
MOST_CONNECTIONS = 20_000
SPARE_FILES = 1024
BACKLOG = 4096
IDLE_CONNECTION_S = 75
DATABASE_SILENCE_S = 5
THREAD_NICENESS = 10
LOOK_EVERY_S = 0.1
IDLE_IF_WITHIN_S = 0.002


def patch() -> None:
    """Must run before peewee is imported, or all green threads would share one connection."""
    gc.set_threshold(1_000_000)  # a start makes little garbage, and looking for it would take a fifth of its time
    if hubs.get_default_hub() is hubs.selects:
        hubs.use_hub("runtime.server.select_hub")
    eventlet.monkey_patch()
    _import_socketio_alone()


def _import_socketio_alone() -> None:
    """It loads the libraries of its client and of its message queues wherever it finds them, and we use neither."""
    unused = [name for name in ("requests", "websocket", "aiohttp", "redis") if name not in sys.modules]
    sys.modules.update(dict.fromkeys(unused))  # type: ignore[arg-type]
    try:
        import_module("socketio")
    finally:
        for name in unused:
            del sys.modules[name]


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = _listening((host, port), family)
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


def _listening(address: tuple[str, int], family: socket.AddressFamily) -> socket.socket:
    listener: socket.socket
    if sys.platform == "win32":
        # No option is set. There SO_REUSEADDR would let a second server take the port, and SO_EXCLUSIVEADDRUSE
        # would keep it from the next start for as long as a sleeping phone leaves its connection open.
        listener = socket.socket(family)
        listener.bind(address)
        # Windows refuses those beyond 200, unless the backlog is negative (SOMAXCONN_HINT), which Python cannot pass.
        if ctypes.windll.ws2_32.listen(ctypes.c_size_t(listener.fileno()), -BACKLOG):
            raise ctypes.WinError()
    else:
        listener = eventlet.listen(address, family, backlog=BACKLOG, reuse_port=False)
    if sys.platform == "linux":
        # A connection is handed over once its request has come, so a returning crowd needs no waiting threads.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_DEFER_ACCEPT, 1)
    return listener


def serve(
    listener: socket.socket,
    app: Callable[..., Any],
    background: Callable[[], None],
    *,
    also: Sequence[socket.socket] = (),
    go_on: Callable[[], bool] = lambda: True,
    count_websockets: Callable[[], int] = lambda: 0,
) -> None:
    """Returns on Ctrl-C or SIGTERM. It waits for no open socket: all that was acknowledged is on disk."""
    from eventlet import wsgi

    from models import db
    from runtime.server.accepting import PatientListener
    from runtime.server.connection_state import keep_in_context
    from runtime.server.stalls import StallLog

    def has_room() -> bool:
        return bool(pool.running() + count_websockets() < pool.size)

    def without_deflate(environ: dict[str, Any], start_response: Callable[..., Any]) -> Any:
        # Compression would cost each WebSocket about 100 KB of memory.
        environ.pop("HTTP_SEC_WEBSOCKET_EXTENSIONS", None)
        return app(environ, start_response)

    wsgi.BROKEN_SOCK.add(errno.ECONNABORTED)  # how Windows says that a phone has gone
    _raise_open_file_limit()
    keep_in_context(db.obj)
    _use_threads()
    _share_loop()
    _watch_database()
    garbage.begin()
    signals = catch_signals()
    StallLog().start()
    eventlet.spawn(background)
    timeouts = {"keepalive": IDLE_CONNECTION_S, "socket_timeout": IDLE_CONNECTION_S}
    pool = eventlet.GreenPool(_most_connections())
    options = {"custom_pool": pool, "log_output": False, "debug": False, **timeouts}
    listeners = [PatientListener(each, has_room) for each in (listener, *also)]
    serving = [eventlet.spawn(wsgi.server, each, without_deflate, **options) for each in listeners]
    while not signals and not any(thread.dead for thread in serving) and go_on():
        due_at = time.monotonic() + LOOK_EVERY_S
        eventlet.sleep(LOOK_EVERY_S)
        if time.monotonic() - due_at < IDLE_IF_WITHIN_S:
            garbage.collect_at_leisure()
    for thread in serving:
        if thread.dead:
            thread.wait()  # raises what ended it, so that the exit status is not 0


def catch_signals() -> list[int]:
    """The list stops being empty on Ctrl-C or SIGTERM."""
    signals: list[int] = []
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda received, _: signals.append(received))
    return signals


def _use_threads() -> None:
    from eventlet import tpool

    from models import db

    def in_thread(work: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
        db.step_aside()
        return tpool.execute(_behind_the_games, work, *args, **kwargs)

    tpool.QUIET = True
    # More threads than cores would only take the processor from the games.
    tpool.set_num_threads(max(2, os.cpu_count() or 2))
    offload.use_threads(in_thread)


def _behind_the_games(work: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
    """Only Linux gives each thread a priority of its own."""
    if sys.platform == "linux":
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, get_native_id(), THREAD_NICENESS)
    return work(*args, **kwargs)


def _share_loop() -> None:
    from runtime.server.sharing import LoopSharing

    sharing = LoopSharing()
    giving_way.use_loop(sharing.pause_if_due, sharing.end_slice)


def _watch_database() -> None:
    from models import db
    from runtime.database.postgres import Postgres

    if isinstance(db.obj, Postgres):
        from runtime.server.database_watch import DatabaseWatch

        DatabaseWatch(db.obj, DATABASE_SILENCE_S).install()


def _raise_open_file_limit() -> None:
    if sys.platform == "win32":
        return
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    # macOS refuses anything above 10,240, whatever its hard limit says.
    for wanted in (MOST_CONNECTIONS + SPARE_FILES, hard, 10_240):
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
            return


def _most_connections() -> int:
    """Any more wait to be accepted, so that a crowd leaves files for the database and the pages."""
    if sys.platform == "win32":
        return MOST_CONNECTIONS  # sockets are not counted as files
    import resource

    files, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    if files == resource.RLIM_INFINITY:
        return MOST_CONNECTIONS
    return min(MOST_CONNECTIONS, files - min(SPARE_FILES, files // 4))
