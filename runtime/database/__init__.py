"""SQLite and PostgreSQL: opening, migrating and writing."""

from runtime.database.opening import MIGRATIONS, Database, database_of, migrate, open_database
from runtime.database.options import get_option, set_option
from runtime.database.transactions import DATABASE_ERRORS, LARGEST_ID, Turn, connection, release_connection, transaction

__all__ = [
    "DATABASE_ERRORS",
    "LARGEST_ID",
    "MIGRATIONS",
    "Database",
    "Turn",
    "connection",
    "database_of",
    "get_option",
    "migrate",
    "open_database",
    "release_connection",
    "set_option",
    "transaction",
]
