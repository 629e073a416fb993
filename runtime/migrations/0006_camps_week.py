"""What a camp's week stores: judged events, the shift's table and programme, and the hall quiz."""

from peewee import Database, SqliteDatabase
from playhouse.migrate import SchemaMigrator


def up(migrator: SchemaMigrator, db: Database) -> None:
    _let_scores_have_decimals(db)


def _let_scores_have_decimals(db: Database) -> None:
    # SQLite keeps a fraction in a column of integers as it is.
    if not isinstance(db, SqliteDatabase):
        for table in ("side", "result"):
            db.execute_sql(f"ALTER TABLE {table} ALTER COLUMN score TYPE DOUBLE PRECISION")
