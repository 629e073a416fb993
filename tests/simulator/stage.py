"""The real server in this process, on a fake clock. Faults enter at its two edges: the commit and the wire."""

import json
import logging
import traceback
from collections import Counter, deque
from contextlib import ExitStack, contextmanager
from enum import StrEnum
from itertools import count
from queue import Queue
from types import SimpleNamespace
from unittest.mock import patch

from engineio.socket import Socket
from peewee import OperationalError
from werkzeug.test import create_environ

from models import db
from player.dozor.camp_sockets import NAMESPACE as CAMP
from player.dozor.camp_sockets import CampSockets
from player.sockets import init_sockets
from runtime.database.transactions import connection
from runtime.site import build_site
from tests.support.table import T0


class Fault(StrEnum):
    COMMIT_FAILS = "commit fails"
    COMMIT_LIES = "commit succeeds but reports failure"
    KILLED_BEFORE_COMMIT = "killed before a commit"
    KILLED_AFTER_COMMIT = "killed after a commit"
    KILLED_WHILE_SENDING = "killed while sending"
    DATABASE_AWAY = "database away"


class Injected(OperationalError):
    pass


def _is_injected(error):
    return error is not None and (isinstance(error, Injected) or _is_injected(error.__cause__ or error.__context__))


def _last_entry():
    with connection():
        return db.execute_sql("SELECT COALESCE(MAX(id), 0) FROM journal_entry").fetchone()[0]


class _Wire(Queue):
    """Stands in for the queue between an Engine.IO socket and the network."""

    def __init__(self, carry):
        super().__init__()
        self._carry = carry

    def put(self, packet, *_):
        if packet is not None and packet.data:
            self._carry(packet.data)


class Stage(logging.Handler):
    """A killed server runs on to the end of its call, but nothing more that it commits or sends gets out.

    Several workers share the database and nothing else, as they do while Redis is away.
    """

    def __init__(self, settings, rng, workers=1):
        super().__init__(logging.ERROR)
        self.settings, self.now = settings, T0
        self.sent = []  # (phone, text, the journal's last id if the packet has no seq), oldest first
        self.errors = []  # what the server logged, but for injected faults
        self.struck = None  # the fault that struck in the latest `suffering`
        self.killed = False
        self.shared_commits = Counter()  # those that held events of several games, by whether a fault struck them
        self._stored_before_rush = None  # the journal's last id
        self._rng, self._fault, self._spared = rng, None, 0
        self._line_numbers, self._arriving = count(), deque()
        self.apps = [None] * workers

    def __enter__(self):
        with ExitStack() as stack:
            stack.enter_context(patch.object(logging.root, "handlers", [self]))
            stack.enter_context(patch("limits.storage.memory.time", SimpleNamespace(time=lambda: self.now / 1000)))
            # Where a real server's command lets others in, so that they share its commit.
            stack.enter_context(
                patch("runtime.engine.engine.time", SimpleNamespace(sleep=lambda _: self._take_arrivals()))
            )
            passes = SimpleNamespace(token_hex=lambda size: self._rng.randbytes(size).hex())
            stack.enter_context(patch("runtime.accounts.passes.secrets", passes))  # their logins are in packets
            self._boot()
            self._patches = stack.pop_all()
        return self

    def __exit__(self, *_):
        db.close_all()
        self._patches.close()

    def emit(self, record):
        error = record.exc_info[1] if record.exc_info else None
        if not _is_injected(error):
            self.errors.append("".join([f"{record.getMessage()}\n", *traceback.format_exception(error)]))

    def restart(self):
        db.close_all()
        self._boot()

    def _boot(self):
        """Without the pages and the console, which take most of a start's time."""
        for worker in range(len(self.apps)):
            if worker:
                db.close_all()
            app = self.apps[worker] = build_site(self.settings, "threading", lambda: self.now, self._rng)
            init_sockets(app)
            CampSockets(app)
        self.workers, self.killed = [app.extensions["smena"] for app in self.apps], False
        commit = db.obj.commit
        db.obj.commit = lambda: self._count_and_commit(commit)

    @contextmanager
    def suffering(self, fault, spared=0):
        """`fault` strikes after `spared` commits or packets have gone through, if there are that many."""
        self._fault, self._spared, self.struck = fault, spared, None
        try:
            yield
        finally:
            self._fault = None

    def _strikes(self, *faults):
        if self._fault not in faults:
            return False
        self._spared -= 1
        if self._spared != -1:
            return False
        self.struck = self._fault
        self.killed = self._fault.name.startswith("KILLED")
        return True

    def _count_and_commit(self, commit):
        if self._stored_before_rush is None or self.killed:
            return self._commit(commit)
        query = f"SELECT COUNT(DISTINCT game_id), MAX(id) FROM journal_entry WHERE id > {self._stored_before_rush}"
        (games, last), struck_before = db.execute_sql(query).fetchone(), self.struck
        try:
            return self._commit(commit)
        finally:
            self.shared_commits[self.struck is not struck_before] += games > 1
            self._stored_before_rush = last or self._stored_before_rush

    def _commit(self, commit):
        if self._fault is Fault.DATABASE_AWAY:
            self.struck = self._fault
            raise Injected(self._fault)
        if self.killed or self._strikes(Fault.COMMIT_FAILS, Fault.KILLED_BEFORE_COMMIT):
            raise Injected(self._fault)
        commit()
        if self._strikes(Fault.COMMIT_LIES, Fault.KILLED_AFTER_COMMIT):
            raise Injected(self._fault)

    def tick(self):
        for worker in self.workers:
            try:
                with connection():
                    worker.scheduler.tick()
            except Exception as error:
                if not _is_injected(error):
                    raise

    @contextmanager
    def in_a_request(self):
        """Gives some worker's services, as a page's view has them."""
        app = self._rng.choice(self.apps)
        with app.app_context(), connection():
            yield app.extensions["smena"]

    def open_line(self, phone):
        def carry(text):
            if not self.killed and not self._strikes(Fault.KILLED_WHILE_SENDING):
                self.sent.append((phone, text, _last_entry() if text[1:].startswith(CAMP) else None))

        app = self._rng.choice(self.apps)
        eio, sid = app.extensions["smena"].sockets.eio, f"line{next(self._line_numbers)}"
        socket = eio.sockets[sid] = Socket(eio, sid)
        socket.queue, socket.connected = _Wire(carry), True
        socket.last_ping = None  # or a seed that takes 20 s on the real clock would lose its sockets
        eio.handlers["connect"](sid, create_environ("/socket.io/") | {"flask.app": app})
        return socket

    def receive(self, *packets):
        """Hands the server Socket.IO packets that arrive at the same moment, each (line, prefix, data)."""
        self._arriving.extend(packets)
        self._stored_before_rush = _last_entry() if len(packets) > 1 else None
        self._take_arrivals()
        self._stored_before_rush = None

    def _take_arrivals(self):
        while self._arriving:
            line, prefix, data = self._arriving.popleft()
            line.server.handlers["message"](line.sid, prefix + json.dumps(data))

    def close_line(self, line):
        line.server.handlers["disconnect"](line.sid, line.server.reason.TRANSPORT_CLOSE)
        del line.server.sockets[line.sid]
