"""This process's open sockets, and who is behind each."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from peewee import chunked
from socketio import Server

from runtime.database.statements import marks, run_sql
from scenarios.refusals import Text, TooMany
from scenarios.state import Actor

MOST_FOR_ONE_ACCOUNT = 50
TOKENS_PER_QUERY = 500


@dataclass(frozen=True, slots=True)
class Client:
    actor: Actor | None
    token: int | None
    language: str
    namespace: str
    watching: set[int] = field(default_factory=set)


def account_room(account: int) -> str:
    return f"account:{account}"


class Clients:
    def __init__(self, server: Server) -> None:
        self._server = server
        self._open: Counter[int] = Counter()  # by account
        self.on_contact: Callable[[int], None] = lambda _account: None  # a socket opened or closed
        self._by_sid: dict[str, Client] = {}

    def __getitem__(self, sid: str) -> Client:
        return self._by_sid[sid]

    def __contains__(self, sid: str) -> bool:
        return sid in self._by_sid

    def add(self, sid: str, client: Client) -> None:
        if actor := client.actor:
            if self._open[actor.account] >= MOST_FOR_ONE_ACCOUNT:
                raise TooMany("too_many_connections", Text("This account has too many pages open. Close some."))
            self._server.enter_room(sid, account_room(actor.account), client.namespace)
            self._open[actor.account] += 1
            self.on_contact(actor.account)
        self._by_sid[sid] = client

    def remove(self, sid: str) -> None:
        if (client := self._by_sid.pop(sid, None)) and client.actor:
            self.on_contact(client.actor.account)
            self._open[client.actor.account] -= 1
            if not self._open[client.actor.account]:
                del self._open[client.actor.account]

    def language_of(self, sid: str) -> str:
        return client.language if (client := self._by_sid.get(sid)) else "en"

    def __len__(self) -> int:
        return len(self._by_sid)

    def accounts(self) -> set[int]:
        return set(self._open)

    def is_connected(self, account: int) -> bool:
        return account in self._open

    def drop_signed_out(self) -> None:
        """A socket is authenticated once, so it must be cut when its sign-in ends, even by another process."""
        held = {client.token for client in self._by_sid.values() if client.token is not None}
        ended: set[int] = set()
        for batch in chunked(held, TOKENS_PER_QUERY):
            # Only a count comes back, until a sign-in has ended.
            among = f"FROM token WHERE id IN ({marks(batch)})"
            if run_sql(f"SELECT COUNT(*) {among}", *batch).fetchone()[0] < len(batch):
                ended |= set(batch) - {token for (token,) in run_sql(f"SELECT id {among}", *batch).fetchall()}
        for sid, client in list(self._by_sid.items()) if ended else ():
            if client.token in ended:
                self._server.disconnect(sid, client.namespace)
