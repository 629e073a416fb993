"""The open sockets, who is behind each, and when each account was last heard from."""

from dataclasses import dataclass, field

from socketio import Server

from models import Token
from scenarios.state import Actor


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
        self._by_sid: dict[str, Client] = {}
        self._last_request: dict[int, int] = {}

    def __getitem__(self, sid: str) -> Client:
        return self._by_sid[sid]

    def add(self, sid: str, client: Client) -> None:
        self._by_sid[sid] = client
        if client.actor:
            self._server.enter_room(sid, account_room(client.actor.account), client.namespace)

    def remove(self, sid: str) -> None:
        self._by_sid.pop(sid, None)

    def language_of(self, sid: str) -> str:
        return client.language if (client := self._by_sid.get(sid)) else "en"

    def note_request(self, account: int, now: int) -> None:
        self._last_request[account] = now

    def last_contact(self, account: int, now: int) -> int:
        """`now` while a socket is open; 0 if this process has never heard from the account."""
        return now if self.anyone_in(account_room(account)) else self._last_request.get(account, 0)

    def anyone_in(self, room: str) -> bool:
        return room in self._server.manager.rooms.get("/", ())

    def drop_signed_out(self) -> None:
        """A socket is authenticated once, so it must be cut when its sign-in ends, even by another process."""
        held = {client.token for client in self._by_sid.values() if client.token is not None}
        if not held:
            return
        ended = held - {token.id for token in Token.select(Token.id).namedtuples()}
        for sid, client in list(self._by_sid.items()):
            if client.token in ended:
                self._server.disconnect(sid, client.namespace)
