"""This process's open sockets, and who is behind each."""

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

    def __len__(self) -> int:
        return len(self._by_sid)

    def accounts(self) -> set[int]:
        return {client.actor.account for client in self._by_sid.values() if client.actor}

    def is_connected(self, account: int) -> bool:
        return self.anyone_in(account_room(account))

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
