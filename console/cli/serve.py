"""`smena serve`: one process, or a supervisor and its workers."""

import logging
import sys
import threading
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from socket import socket
from typing import TYPE_CHECKING, Any

from filelock import FileLock, Timeout
from flask import Flask

from console import demo
from console.cli import greeting
from console.cli.terminal import AppFactory, add_data_option, inside, words
from runtime import logs, staying_awake
from runtime.database.opening import settle_database
from runtime.services import Services
from runtime.settings import Settings
from scenarios.refusals import Conflict, Invalid, Text

if TYPE_CHECKING:
    from runtime.server.workers import Worker

log = logging.getLogger(__name__)

MOST_WORKERS = 64


def add_parser(subparsers: Any) -> None:
    parser = subparsers.add_parser("serve", help=words(Text("start the server")))
    parser.add_argument("--demo", action="store_true", help=words(Text("add demo games and players, once")))
    parser.add_argument("--host", default="0.0.0.0", help=words(Text("the address to listen on (default: all)")))
    parser.add_argument("--port", type=int, default=8000, help=words(Text("the port (default: 8000)")))
    parser.add_argument(
        "--workers",
        type=int,
        default=1,
        metavar="N",
        help=words(Text("processes; more than one need PostgreSQL and Redis")),
    )
    add_data_option(parser)
    parser.set_defaults(run=run)


def run(options: Namespace, create_app: AppFactory) -> int:
    # Other subcommands have no use for eventlet.
    from runtime import server
    from runtime.server import workers
    from runtime.server.output import detach_output

    detach_output()
    logs.configure()
    settings = Settings.from_environment(options.data, options.host)
    if worker := workers.Worker.this_process():
        serve_app(create_app(settings, async_mode=server.ASYNC_MODE), worker.shared_listener(), worker)
        return 0
    _check(options, settings)
    # The port comes first: a password that is shown once must not be made by a start that then fails.
    listener = server.listen(options.host, options.port)
    with claim_data_folder(settings):
        # Two servers may be starting on one folder.
        with FileLock(settings.data / "setup.lock"), inside(app := create_app(settings, async_mode=server.ASYNC_MODE)):
            greeting.print_addresses(settings, listener.getsockname()[1])
            greeting.ensure_organiser(options.data)
            if options.demo:
                greeting.print_demo(demo.add_once())
        greeting.say(Text("Smena is running. Press Ctrl-C to stop it."))
        log.info("Serving on port %s with %s worker(s)", listener.getsockname()[1], options.workers)
        if options.workers > 1:
            workers.supervise(listener, options.workers)
        else:
            serve_app(app, listener)
    log.info("Stopped")
    return 0


def _check(options: Namespace, settings: Settings) -> None:
    if not 0 <= options.port <= 65535:
        raise Invalid("bad_setting", Text("The port must be from 1 to 65535."))
    if not 1 <= options.workers <= MOST_WORKERS:
        raise Invalid("bad_setting", Text("--workers must be from 1 to %(most)s.", most=MOST_WORKERS))
    if options.workers > 1 and not settings.clustered:
        text = Text(
            "Several workers need PostgreSQL to share the games, and Redis to tell each other of changes. "
            "Set SMENA_DATABASE_URL and SMENA_REDIS_URL, or leave out --workers."
        )
        raise Invalid("bad_setting", text)
    if options.workers > 1 and sys.platform == "win32":
        raise Invalid("bad_setting", Text("On Windows Smena runs as one process. Leave out --workers."))


def serve_app(
    app: Flask, listener: socket, worker: "Worker | None" = None, *, go_on: Callable[[], bool] = lambda: True
) -> None:
    from runtime import server
    from runtime.server.affinity import Affinity
    from runtime.server.websockets import Transport

    smena: Services = app.extensions["smena"]
    (transport := Transport(smena.sockets.eio)).install()
    smena.sockets.manager.write_at_once = transport.write_at_once
    serve = partial(server.serve, listener, background=smena.run_forever, count_websockets=transport.count_open)
    threading.Thread(target=staying_awake.run_forever, args=[smena.clock], daemon=True).start()
    if worker is None:
        serve(app, go_on=go_on)
        settle_database()
    else:
        routed = Affinity(app, smena.sockets.eio, worker)
        serve(routed, also=[worker.own_listener()], go_on=worker.is_supervised)


@contextmanager
def claim_data_folder(settings: Settings) -> Iterator[None]:
    """A second start by mistake is refused. Servers on PostgreSQL and Redis share one folder on purpose."""
    settings.prepare_folder()
    lock = FileLock(settings.data / "server.lock")
    with suppress(Timeout):
        lock.acquire(blocking=False)
    if not (lock.is_locked or settings.clustered):
        text = Text("Another Smena is already running on the data folder %(path)s. Stop it first.", path=settings.data)
        raise Conflict("already_running", text)
    try:
        yield
    finally:
        lock.release()
