"""`smena serve`: start the server and say how to reach it."""

import shlex
import sys
from argparse import Namespace
from typing import Any

import segno
from filelock import BaseFileLock, FileLock, Timeout

from console import demo
from console.cli.terminal import AppFactory, add_data_option, inside, words
from models import Account
from runtime import logs
from runtime.accounts import free_login, generate_password
from runtime.addresses import lan_hosts, phone_url
from runtime.services import services
from runtime.settings import Settings
from scenarios.refusals import Conflict, Invalid, Text
from scenarios.state import Role


def add_parser(subparsers: Any) -> None:
    parser = subparsers.add_parser("serve", help=words(Text("start the server")))
    parser.add_argument("--demo", action="store_true", help=words(Text("add demo games and players, once")))
    parser.add_argument("--host", default="0.0.0.0", help=words(Text("the address to listen on (default: all)")))
    parser.add_argument("--port", type=int, default=8000, help=words(Text("the port (default: 8000)")))
    parser.add_argument("--workers", type=int, default=1, metavar="N", help=words(Text("processes (only 1 for now)")))
    add_data_option(parser)
    parser.set_defaults(run=run)


def run(options: Namespace, create_app: AppFactory) -> int:
    from runtime import server  # other subcommands have no use for eventlet

    if options.workers != 1:
        raise Invalid("bad_setting", Text("This version runs as one process. Leave out --workers."))
    if not 0 <= options.port <= 65535:
        raise Invalid("bad_setting", Text("The port must be from 1 to 65535."))
    logs.configure()
    settings = Settings.from_environment(options.data, options.host)
    # The port comes first: a password that is shown once must not be made by a start that then fails.
    listener = server.listen(options.host, options.port)
    lock = _claim_data_folder(settings)
    app = create_app(settings, async_mode=server.ASYNC_MODE)
    with inside(app):
        smena = services()
        _print_addresses(settings, listener.getsockname()[1])
        _ensure_organiser(options.data)
        if options.demo:
            _print_demo(demo.add_once())
    _say(Text("Smena is running. Press Ctrl-C to stop it."))
    server.serve(listener, app, smena.scheduler.run_forever)
    lock.release()
    return 0


def _claim_data_folder(settings: Settings) -> BaseFileLock:
    """Two servers on one database would each send changes only to their own sockets."""
    settings.prepare_folder()
    lock = FileLock(settings.data / "server.lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        text = Text("Another Smena is already running on the data folder %(path)s. Stop it first.", path=settings.data)
        raise Conflict("already_running", text) from None
    return lock


def _say(*lines: Text | str) -> None:
    print("", *(words(line) if isinstance(line, Text) else line for line in lines), sep="\n")


def _print_addresses(settings: Settings, port: int) -> None:
    everywhere = settings.host in ("0.0.0.0", "::")
    own_host = "localhost" if everywhere else f"[{settings.host}]" if ":" in settings.host else settings.host
    local = f"http://{own_host}:{port}"
    if phones := phone_url(settings, local):
        print()
        segno.make(phones, micro=False).terminal(compact=True, border=2)
        others = [url for host in lan_hosts() if everywhere and (url := f"http://{host}:{port}") != phones]
        _say(Text("Phones:  %(url)s", url=phones), *(Text("     or  %(url)s", url=url) for url in others))
    else:
        _say(
            Text("Phones cannot reach this server. Connect the computer to the Wi-Fi, and start Smena without --host.")
        )
    print(words(Text("Console: %(url)s", url=local + "/admin/")))
    print(words(Text("Data:    %(path)s", path=settings.data)))


def _ensure_organiser(data: str | None) -> None:
    if organiser := Account.select().where(Account.role == Role.ORGANISER).order_by(Account.id).first():
        command = shlex.join([sys.argv[0], "user", "reset", organiser.login, *(["--data", data] if data else [])])
        _say(Text("Forgot the organiser’s password? Run: %(command)s", command=command))
        return
    login, password = free_login("admin"), generate_password()
    services().accounts.create(login, password, Role.ORGANISER)
    _say(
        Text("The organiser’s login and password. Write them down: they are shown only once."), f"  {login}  {password}"
    )


def _print_demo(passwords: dict[str, str]) -> None:
    if passwords:
        heading = Text(
            "Demo players. Sign in as them on a phone or in a private window, and press “Start” in the console."
        )
        _say(heading, *(f"  {login}  {password}" for login, password in passwords.items()))
    elif players := demo.players():
        logins = ", ".join(account.login for account in players)
        _say(Text("Demo players: %(logins)s. The console’s first page gives them new passwords.", logins=logins))
