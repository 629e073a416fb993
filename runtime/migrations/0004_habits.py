"""What the shared habits store, such as the forms that were sent."""

from peewee import AutoField, BigIntegerField, CharField, Database, ForeignKeyField, Model, SqliteDatabase, TextField
from playhouse.migrate import SchemaMigrator
from playhouse.sqlite_ext import AutoIncrementField


def up(migrator: SchemaMigrator, db: Database) -> None:
    _remember_forms(db)
    _hold_what_imports_say(db)


def _remember_forms(db: Database) -> None:
    class Table(Model):
        id = AutoIncrementField() if isinstance(db, SqliteDatabase) else AutoField()

        class Meta:
            database = db
            legacy_table_names = False

    class Account(Table): ...  # only as the target of a key

    class SentForm(Table):
        digest = CharField(unique=True)
        at = BigIntegerField(index=True)
        sealed_reply = TextField(null=True)

    class LastSave(Table):
        subject = CharField(unique=True)
        account = ForeignKeyField(Account, on_delete="CASCADE")
        at = BigIntegerField()

    db.create_tables([SentForm, LastSave])


def _hold_what_imports_say(db: Database) -> None:
    flag, listing = ("INTEGER", "TEXT") if isinstance(db, SqliteDatabase) else ("BOOLEAN", "JSONB")
    db.execute_sql(f"ALTER TABLE question ADD COLUMN keep_order {flag} NOT NULL DEFAULT FALSE")
    db.execute_sql(f"ALTER TABLE dozor_point ADD COLUMN planned_codes {listing} NOT NULL DEFAULT '[]'")
