"""When each account was last heard from. It is kept in the database, for other workers and for after a restart."""

from collections import defaultdict
from collections.abc import Collection

from peewee import chunked

from models import Account
from runtime.database.statements import ROWS_PER_STATEMENT, marks, run_sql
from runtime.database.transactions import transaction
from runtime.sockets.clients import Clients
from runtime.zones import Clock

WRITE_EVERY_MS = 5_000
ALONE_EVERY_MS = 60_000  # a lone process knows its own sockets, and stores them only for after a crash
IDS_PER_STATEMENT = 500


class Presence:
    def __init__(self, clients: Clients, clock: Clock) -> None:
        self._clients = clients
        self._clock = clock
        self._heard: dict[int, int] = {}  # not yet written
        clients.on_contact = self.note

    def note(self, account: int) -> None:
        self._heard[account] = self._clock()

    def last_contacts(self, accounts: Collection[int]) -> dict[int, int | None]:
        """Right to within WRITE_EVERY_MS. None for an account that has never connected."""
        now, connected = self._clock(), self._clients.is_connected
        seen = Account.select(Account.id, Account.seen_at).namedtuples()
        rows = (row for batch in chunked(accounts, ROWS_PER_STATEMENT) for row in seen.where(Account.id.in_(batch)))
        return {row.id: now if connected(row.id) else self._heard.get(row.id, row.seen_at) for row in rows}

    def note_connected(self) -> None:
        self._heard |= dict.fromkeys(self._clients.accounts(), self._clock())

    def write(self) -> None:
        heard, self._heard = self._heard, {}
        by_second, now = defaultdict(list), self._clock()
        for account, at in heard.items():
            at = min(at, now)  # the clock may have been set back
            by_second[at - at % 1000].append(account)
        if by_second:
            with transaction():
                for at, accounts in by_second.items():
                    for batch in chunked(accounts, IDS_PER_STATEMENT):
                        run_sql(f"UPDATE account SET seen_at = ? WHERE id IN ({marks(batch)})", at, *batch)
