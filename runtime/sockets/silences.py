"""Each sign-in's silences, for the games that believe a phone about what it did while it had no signal.

Contacts are noted in memory and written in batches, and only for the players of such games.
"""

import time
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Protocol

from peewee import chunked
from socketio import Server

from models import Token, db
from runtime.database.statements import ROWS_PER_STATEMENT
from runtime.database.transactions import transaction
from runtime.sockets.contacts import Contacts, HandIn, Span
from runtime.sockets.lines import LATEST_PONG_MS, Line
from runtime.zones import Clock

SHARE_EVERY_MS = 1_000  # less than the shortest silence, so that no worker takes another's contacts for one
ANSWER_WAIT_MS = 1_000
ANSWER_CHECK_MS = 50
HANDING_IN_MS = 5_000


class Workers(Protocol):
    connected: bool

    def on(self, topic: str, handler: Callable[..., None]) -> None: ...

    def tell_others(self, topic: str, *arguments: object) -> None: ...


class Silences:
    def __init__(self, server: Server, workers: Workers, clock: Clock) -> None:
        self.followed: list[Callable[[], Iterable[int]]] = []  # each gives sign-ins whose contacts must be kept
        self._server = server
        self._workers = workers
        self._clock = clock
        self._unwritten: dict[int, Contacts] = {}
        self._lines: dict[int, dict[str, Line]] = {}  # by sign-in, and by Engine.IO's id
        workers.on("ask_phone", self._ask_for_another_worker)
        workers.on("phone_answered", lambda token, span: self._add_span(token, Span(*span)))

    def note(self, token: int, *, on_socket: bool = False) -> None:
        now = self._clock()
        self._add_span(token, Span(now, now, on_socket))

    def listen(self, token: int, sid: str, namespace: str) -> None:
        """Follows a socket that has just connected."""
        self.note(token, on_socket=True)
        session_id = self._server.manager.eio_sid_from_sid(sid, namespace)
        if (session := self._server.eio.sockets.get(session_id)) and session_id not in self._lines.get(token, ()):
            self._lines.setdefault(token, {})[session_id] = Line(session, self._clock, partial(self._heard, token))

    def was_silent(self, token: int, sid: str | None, at: int) -> bool:
        """Whether `at` lies in a silence that has just ended. `sid` is the socket that asks, if one does.

        If the sign-in seems to have another socket, this waits a moment for that one to answer.
        """
        now = self._clock()
        own = self._lines.get(token, {}).get(self._server.manager.eio_sid_from_sid(sid, "/")) if sid else None
        vouched = Contacts((own.since_answer(),) if own else ())
        if at > now or any(span.began_at < at for span in vouched.spans):
            return False
        known = self._read(Token.id == token).get(token, Contacts()) | vouched

        def silence() -> int | None:
            return (known | self._unwritten.get(token, Contacts())).silence_around(at, self._clock())

        if (began_at := silence()) is None:
            return False
        asked = self._ask_lines(token, at, but=own)
        if self._workers.connected and known.hand_in.silent_from != began_at:
            self._workers.tell_others("ask_phone", token, at)
            asked = True
        for _ in range(ANSWER_WAIT_MS // ANSWER_CHECK_MS if asked else 0):
            db.step_aside()
            time.sleep(ANSWER_CHECK_MS / 1000)
            if silence() is None:
                return False
        self._add(token, Contacts(hand_in=HandIn(self._clock(), began_at)))
        return True

    def away(self, ends: Mapping[int, int], began_at: int) -> set[int]:
        """Who has a phone that has been in touch since `began_at`, and may still hold something.

        `ends` says when each account's play ended. Open sockets are pinged, and their answers count at the next call.
        """
        now, away = self._clock(), set()
        for batch in chunked(ends, ROWS_PER_STATEMENT):
            tokens = Token.select(Token.id, Token.account).where(Token.account.in_(batch))
            owners = {row.id: row.account_id for row in tokens}
            for token, contacts in self._read(Token.account.in_(batch)).items():
                if token in owners and _may_hold_something(contacts, began_at, ends[owners[token]], now):
                    away.add(owners[token])
                    self._ask_lines(token, now - ANSWER_WAIT_MS)
        return away

    def write(self) -> None:
        self._forget_closed_lines()
        if not (noted := dict(self._unwritten)):
            return
        if kept := [token for tokens in self.followed for token in tokens() if token in noted]:
            with transaction():
                for batch in chunked(kept, ROWS_PER_STATEMENT):
                    for token, contacts in self._read(Token.id.in_(batch)).items():
                        Token.update(contacts=contacts.to_json()).where(Token.id == token).execute()
        # What was noted meanwhile waits for the next turn.
        self._unwritten = {token: new for token, new in self._unwritten.items() if new is not noted.get(token)}

    def _read(self, which: object) -> dict[int, Contacts]:
        """With what this worker has not written yet. A sign-in was not silent before it existed."""
        unwritten, found = self._unwritten, {}
        for row in Token.select(Token.id, Token.created_at, Token.contacts).where(which).namedtuples():
            created_at = min(row.created_at, now := self._clock())
            stored = (
                Contacts.from_json(row.contacts, now) if row.contacts else Contacts((Span(created_at, created_at),))
            )
            found[row.id] = stored | unwritten.get(row.id, Contacts())
        return found

    def _add(self, token: int, contacts: Contacts) -> None:
        self._unwritten[token] = earlier | contacts if (earlier := self._unwritten.get(token)) else contacts

    def _add_span(self, token: int, span: Span) -> None:
        earlier = self._unwritten.get(token)
        self._unwritten[token] = earlier.extended(span) if earlier else Contacts((span,))

    def _heard(self, token: int, line: Line, span: Span) -> None:
        self._add_span(token, span)
        if line.is_asked:
            self._workers.tell_others("phone_answered", token, span)

    def _ask_for_another_worker(self, token: int, quiet_since: int) -> None:
        self._ask_lines(token, quiet_since)

    def _ask_lines(self, token: int, quiet_since: int, but: Line | None = None) -> bool:
        """Whether an answer may be on its way."""
        lines = [line for line in self._lines.get(token, {}).values() if line is not but]
        return bool([line for line in lines if line.answered_at < quiet_since and line.ask()])

    def _forget_closed_lines(self) -> None:
        for token, lines in list(self._lines.items()):
            for session_id in [session_id for session_id, line in lines.items() if not line.is_open]:
                del lines[session_id]
            if not lines:
                del self._lines[token]


def _may_hold_something(contacts: Contacts, began_at: int, ended_at: int, now: int) -> bool:
    if not contacts.spans or contacts.spans[0].began_at > ended_at:
        return False
    if (last := contacts.spans[-1]).ended_at < ended_at:
        # An open socket gets the start without saying a word.
        return last.ended_at >= began_at - (LATEST_PONG_MS if last.on_socket else 0)
    return contacts.silence_around(ended_at, now, HANDING_IN_MS) is not None
