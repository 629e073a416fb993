"""What the shared habits store, such as the forms that were sent."""

import json

from peewee import AutoField, BigIntegerField, CharField, Database, ForeignKeyField, Model, SqliteDatabase, TextField
from playhouse.migrate import SchemaMigrator
from playhouse.sqlite_ext import AutoIncrementField


def up(migrator: SchemaMigrator, db: Database) -> None:
    _remember_forms(db)
    _hold_what_imports_say(db)
    _sign_messages(db)
    _count_winners_moves(db)
    db.execute_sql("ALTER TABLE duel_ticket ADD COLUMN held_until BIGINT")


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


def _sign_messages(db: Database) -> None:
    """The journal knows each sender. Only a game's host and organisers could write."""
    sent = db.execute_sql(
        "SELECT entry.id, entry.data, sender.id, sender.id = game.host_id AND sender.role != 'organiser'"
        " FROM journal_entry entry JOIN game ON game.id = entry.game_id JOIN account sender ON sender.id = entry.actor"
        " WHERE entry.name = 'message_sent'"
    )
    for entry, data, sender, hosts in sent.fetchall():
        signed = json.loads(data) | {"by": {"account": sender, "role": "host" if hosts else "organiser"}}
        update = f"UPDATE journal_entry SET data = {db.param} WHERE id = {db.param}"
        db.execute_sql(update, (json.dumps(signed, ensure_ascii=False), entry))


def _count_winners_moves(db: Database) -> None:
    db.execute_sql("ALTER TABLE winner ADD COLUMN moves_made INTEGER")
    db.execute_sql(
        "UPDATE winner SET moves_made = (SELECT COUNT(*) FROM journal_entry"
        " WHERE game_id = winner.game_id AND name = 'knockout.chose' AND actor = winner.account_id AND seq >"
        " (SELECT COALESCE(MAX(seq), 0) FROM journal_entry WHERE game_id = winner.game_id AND name = 'reset'))"
        " WHERE account_id IS NOT NULL"
    )
