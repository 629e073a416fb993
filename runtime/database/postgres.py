"""The database that several workers share."""

from typing import Any
from urllib.parse import urlsplit

from peewee import OperationalError
from playhouse.pool import PooledPostgresqlDatabase

from runtime.database.rows import FetchedRows, is_patient_read
from runtime.settings import require_cluster_package
from scenarios.refusals import Invalid, Text

CONNECTIONS = 10
WAIT_S = 10
WRITERS_LOCK = 0x536D656E61  # any number that no other program uses on this database
# A worker that hangs in a transaction must not keep its game from the others.
TIMEOUTS = f"-c lock_timeout={WAIT_S}s -c idle_in_transaction_session_timeout={6 * WAIT_S}s"
NO_ANSWER = "the database does not answer"


class Postgres(PooledPostgresqlDatabase):
    lock_row = " FOR NO KEY UPDATE"
    lock_free_rows = f"{lock_row} SKIP LOCKED"
    ran_out_of_room = False
    hangs = False  # kept by the server's DatabaseWatch

    def __init__(self, url: str) -> None:
        require_cluster_package("psycopg2")
        super().__init__(
            "postgresql://" + url.partition("://")[2],
            max_connections=CONNECTIONS,
            timeout=WAIT_S,
            connect_timeout=WAIT_S,
            client_encoding="UTF8",
            options=TIMEOUTS,
        )
        parts = urlsplit(url)
        self.place = parts.netloc.rpartition("@")[2] + parts.path  # without the password

    def connect(self, reuse_if_open: bool = False) -> Any:
        if self.hangs:
            raise OperationalError(NO_ANSWER)
        return super().connect(reuse_if_open)

    def wait_for_other_writers(self) -> None:
        """Makes "check, then write" as safe as it is on SQLite. Commands skip this: each has its game's row."""
        self.execute_sql("SELECT pg_advisory_xact_lock(%s)", (WRITERS_LOCK,))

    def size_bytes(self) -> int:
        return int(self.execute_sql("SELECT pg_database_size(current_database())").fetchone()[0])

    def rewrite(self) -> bool:
        """A plain vacuum only frees the old rows' room, and leaves their bytes in it."""
        for table in self.get_tables():
            self.execute_sql(f'VACUUM (FULL, ANALYZE) "{table}"')
        return True

    def step_aside(self) -> None:
        """Connections are few, so whoever is about to wait gives theirs back. The next query takes another."""
        if not self.in_transaction():
            self.close()

    def execute_sql(self, sql: str, params: Any = None) -> Any:
        try:
            cursor = super().execute_sql(sql, params)
        except ValueError as error:
            if "NUL" not in str(error):
                raise
            raise Invalid("invalid", Text("It has a character that is not allowed.")) from None
        return FetchedRows(cursor) if is_patient_read(sql) else cursor
