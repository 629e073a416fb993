"""What the shared habits store, such as the forms that were sent."""

import json

from peewee import AutoField, BigIntegerField, CharField, Database, ForeignKeyField, Model, SqliteDatabase, TextField
from playhouse.migrate import SchemaMigrator
from playhouse.sqlite_ext import AutoIncrementField

from runtime.sides import note_first_teams

_SHIFT_AT = "(SELECT MAX(id) FROM shift WHERE shift.created_at <= {})"
_GAMES_OF_ACCOUNT = """
    (SELECT game_id, account_id FROM entrant UNION SELECT id, host_id FROM game) AS own
    JOIN game ON game.id = own.game_id AND game.shift_id IS NOT NULL
"""
# The first release kept no record of who was taken off a roster. Each of these gives a shift and an account.
_SIGNS_OF_A_ROSTER = (
    # Only a roster makes an account with no password.
    f"""SELECT game.shift_id AS shift_id, account.id AS account_id FROM {_GAMES_OF_ACCOUNT}
        JOIN account ON account.id = own.account_id WHERE password_hash = ''""",
    f"SELECT {_SHIFT_AT.format('account.created_at')}, id FROM account WHERE password_hash = ''",
    f"""SELECT {_SHIFT_AT.format("audit_entry.at")}, person_id FROM audit_entry
        WHERE key IN ('roster.enrolled_one', 'roster.moved', 'roster.card_replaced')""",
    # It came into being with an import, and was given a password later.
    f"""SELECT {_SHIFT_AT.format("account.created_at")}, account.id FROM account JOIN audit_entry
        ON key = 'roster.enrolled' AND audit_entry.at BETWEEN account.created_at AND account.created_at + 10000
        WHERE account.id IN (SELECT person_id FROM audit_entry WHERE key = 'account.password_set')""",
    "SELECT shift_id, actor FROM game JOIN journal_entry ON journal_entry.game_id = game.id WHERE roster_only",
)


def up(migrator: SchemaMigrator, db: Database) -> None:
    _remember_forms(db)
    _hold_what_imports_say(db)
    _sign_messages(db)
    _count_winners_moves(db)
    db.execute_sql("ALTER TABLE duel_ticket ADD COLUMN held_until BIGINT")
    _remember_departures(db)
    _remember_first_teams(db)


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


def _remember_departures(db: Database) -> None:
    class Table(Model):
        id = AutoIncrementField() if isinstance(db, SqliteDatabase) else AutoField()

        class Meta:
            database = db
            legacy_table_names = False

    # Only as the targets of keys.
    class Account(Table): ...

    class Shift(Table): ...

    class Departure(Table):
        shift = ForeignKeyField(Shift, on_delete="CASCADE", index=False)
        account = ForeignKeyField(Account, on_delete="CASCADE")

        class Meta:
            indexes = ((("shift", "account"), True),)

    db.create_tables([Departure])
    db.execute_sql(
        f"""INSERT INTO departure (shift_id, account_id)
        SELECT shift_id, account_id FROM ({" UNION ".join(_SIGNS_OF_A_ROSTER)}) AS signs
        JOIN account ON account.id = signs.account_id AND role = 'player' AND SUBSTR(login, 1, 1) <> '#'
        WHERE shift_id IS NOT NULL AND account_id NOT IN (SELECT account_id FROM roster_entry)"""
    )


def _remember_first_teams(db: Database) -> None:
    db.execute_sql("ALTER TABLE entrant ADD COLUMN first_team_id INTEGER")
    db.execute_sql("ALTER TABLE entrant ADD COLUMN first_team_name VARCHAR(255)")
    for (game,) in db.execute_sql("SELECT id FROM game WHERE status = 'ACTIVE'").fetchall():
        note_first_teams(game, lambda sql, *values: db.execute_sql(sql.replace("?", db.param), values))
