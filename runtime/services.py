"""The running server's parts, built once and reached by controllers through `services()`."""

from random import SystemRandom

from flask import current_app
from limits.storage import MemoryStorage
from limits.strategies import MovingWindowRateLimiter
from socketio import Server

from runtime.accounts import Accounts, Logins
from runtime.broadcast import COUNTERS_EVERY_MS, Broadcaster
from runtime.clients import Clients
from runtime.engine import Engine
from runtime.games import Games
from runtime.kinds import KINDS
from runtime.media import Media
from runtime.payouts import Payouts
from runtime.presence import WRITE_EVERY_MS, Presence
from runtime.scheduler import Scheduler
from runtime.settings import Settings
from runtime.teams import Teams
from runtime.zones import Clock, system_clock
from scenarios.contract import Rng

SIGN_OUT_CHECK_MS = 3_000


class Services:
    def __init__(self, settings: Settings, sockets: Server, clock: Clock | None = None, rng: Rng | None = None) -> None:
        self.settings = settings
        self.sockets = sockets
        self.clock = clock or system_clock
        self.limiter = MovingWindowRateLimiter(MemoryStorage())
        self.clients = Clients(sockets)
        self.presence = Presence(self.clients, self.clock)
        self.logins = Logins()
        self.accounts = Accounts(self.clock, settings.timezone, self.limiter, self.clients.drop_signed_out)
        self.payouts = Payouts(settings.key("payout"))
        self.teams = Teams()
        self.media = Media(settings.data / "media")
        self.engine = Engine(KINDS, self.clock, rng or SystemRandom(), self.logins, self.limiter)
        self.games = Games(self.engine, self.media, settings.timezone)
        self.broadcaster = Broadcaster(sockets, self.engine, self.clients)
        self.scheduler = Scheduler(self.engine)

        self.engine.listeners.append(self.broadcaster.send_change)
        for kind in KINDS.values():
            kind.attach(self)
        self.scheduler.every(COUNTERS_EVERY_MS, self.broadcaster.send_counters)
        self.scheduler.every(WRITE_EVERY_MS, self.presence.write)
        self.scheduler.every(SIGN_OUT_CHECK_MS, self.clients.drop_signed_out)

    def accounts_changed(self) -> None:
        """Call after a commit that changed logins or ended sign-ins."""
        self.logins.forget()
        self.clients.drop_signed_out()


def services() -> Services:
    found: Services = current_app.extensions["smena"]
    return found
