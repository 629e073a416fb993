"""The running server's parts, built once and reached by controllers through `services()`."""

from random import SystemRandom

from flask import current_app
from socketio import Server

from runtime.accounts.logins import Logins
from runtime.accounts.payouts import Payouts
from runtime.accounts.sign_ins import Accounts
from runtime.cluster.health import REPORT_EVERY_MS, Health
from runtime.cluster.limiter import Limiter
from runtime.cluster.notices import Cluster
from runtime.engine.engine import Engine
from runtime.engine.journal import Change
from runtime.engine.scheduler import Scheduler
from runtime.games import Games
from runtime.kinds.registry import KINDS
from runtime.kinds.server_parts import ServerParts
from runtime.media import Media
from runtime.settings import Settings
from runtime.sockets.broadcast import COUNTERS_EVERY_MS, Broadcaster
from runtime.sockets.clients import Clients
from runtime.sockets.presence import ALONE_EVERY_MS, WRITE_EVERY_MS, Presence
from runtime.sockets.silences import SHARE_EVERY_MS, Silences
from runtime.teams import Teams
from runtime.zones import Clock, system_clock
from scenarios.contract import Rng

CATCH_UP_EVERY_MS = 1_000
SIGN_OUT_CHECK_MS = 3_000
TIDY_EVERY_MS = 10_000


class Services:
    def __init__(self, settings: Settings, sockets: Server, clock: Clock | None = None, rng: Rng | None = None) -> None:
        self.settings = settings
        self.sockets = sockets
        self.clock = clock or system_clock
        self.cluster = Cluster(settings)
        self.limiter = Limiter(self.cluster)
        self.clients = Clients(sockets)
        self.presence = Presence(self.clients, self.clock)
        self.silences = Silences(sockets, self.cluster, self.clock)
        self.logins = Logins()
        self.accounts = Accounts(self.clock, settings.timezone, self.limiter, self._signed_out)
        self.payouts = Payouts(settings.key("payout"))
        self.teams = Teams()
        self.media = Media(settings.data / "media")
        self.engine = Engine(KINDS, self.clock, rng or SystemRandom(), self.logins)
        self.games = Games(self.engine, self.media, settings.timezone)
        self.broadcaster = Broadcaster(sockets.manager, self.engine, self.clients)
        self.scheduler = Scheduler(self.engine)
        self.health = Health(self.clients, self.scheduler, self.cluster, self.clock)

        self.engine.followers.append(self.broadcaster.send_change)
        self._join_cluster()
        parts: ServerParts = self
        for kind in KINDS.values():
            kind.attach(parts)
        self.scheduler.every(COUNTERS_EVERY_MS, self.broadcaster.send_counters)
        self.scheduler.every(CATCH_UP_EVERY_MS, self.broadcaster.catch_up_all)
        self.scheduler.every(TIDY_EVERY_MS, self.engine.tidy)
        self.scheduler.every(WRITE_EVERY_MS if settings.clustered else ALONE_EVERY_MS, self.presence.note_connected)
        self.scheduler.every(WRITE_EVERY_MS, self.presence.write)
        self.scheduler.every(SHARE_EVERY_MS if settings.clustered else WRITE_EVERY_MS, self.silences.write)
        self.scheduler.every(SIGN_OUT_CHECK_MS, self.clients.drop_signed_out)

    def run_forever(self) -> None:
        """The work of a process that serves."""
        self.cluster.start()
        self.scheduler.run_forever()

    def emit(self, event: str, data: object, rooms: str | list[str]) -> None:
        """Reaches every worker's sockets, but only this one's while Redis is away."""
        self.cluster.tell_all("emit", event, data, rooms)

    def accounts_changed(self, *, journals: bool = True) -> None:
        """Call after a commit that changed logins or ended sign-ins. With `journals`, every game is read again."""
        self.cluster.tell_all("accounts_changed" if journals else "logins_changed")

    def journal_changed(self, game: int) -> None:
        """Call after a commit that changed a game's past events."""
        self.cluster.tell_all("journal_changed", game)

    def _signed_out(self) -> None:
        self.cluster.tell_all("signed_out")

    def _join_cluster(self) -> None:
        def forget_logins() -> None:
            self.logins.forget()
            self.clients.drop_signed_out()

        def forget_people() -> None:
            self.engine.forget()
            forget_logins()

        def pass_on(change: Change) -> None:
            self.cluster.tell_others("game", change.replica.id, change.replica.seq)

        self.cluster.on("game", self.broadcaster.catch_up)
        self.cluster.on("emit", lambda event, data, rooms: self.sockets.emit(event, data, to=rooms))
        self.cluster.on("signed_out", self.clients.drop_signed_out)
        self.cluster.on("logins_changed", forget_logins)
        self.cluster.on("journal_changed", self.engine.forget)
        self.cluster.on("accounts_changed", forget_people)
        self.cluster.on_reconnect.append(forget_people)
        self.engine.listeners.append(pass_on)
        if self.settings.clustered:
            self.scheduler.every(REPORT_EVERY_MS, self.health.write)


def services() -> Services:
    found: Services = current_app.extensions["smena"]
    return found
