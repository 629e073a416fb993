"""The first tables. A migration keeps its own copy of them, so that it means the same in every release."""

from peewee import (
    AutoField,
    BigIntegerField,
    BooleanField,
    CharField,
    Database,
    ForeignKeyField,
    IntegerField,
    JSONField,
    Model,
    SqliteDatabase,
    TextField,
)
from playhouse.migrate import SchemaMigrator
from playhouse.sqlite_ext import AutoIncrementField


def up(migrator: SchemaMigrator, db: Database) -> None:
    class Table(Model):
        # The journal names accounts, teams and points by id, and SQLite would otherwise reuse the last one deleted.
        id = AutoIncrementField() if isinstance(db, SqliteDatabase) else AutoField()

        class Meta:
            database = db
            legacy_table_names = False

    class Option(Table):
        key = CharField(unique=True)
        value = JSONField()

    class Account(Table):
        login = CharField(max_length=40)
        login_key = CharField(unique=True)
        password_hash = CharField()
        role = CharField(default="player", index=True)
        name = CharField(max_length=120, default="")
        phone = CharField(null=True, unique=True)
        blocked = BooleanField(default=False)
        is_demo = BooleanField(default=False)
        created_at = BigIntegerField()
        seen_at = BigIntegerField(null=True)

    class Shift(Table):
        name = CharField(max_length=120)
        ends_at = BigIntegerField(null=True)
        place_points = JSONField(default=list)
        duels_counted = BooleanField(default=False)
        projector_key = CharField(null=True, unique=True)
        erased_at = BigIntegerField(null=True)
        created_at = BigIntegerField()

    class RosterEntry(Table):
        shift = ForeignKeyField(Shift, on_delete="CASCADE", index=False)
        account = ForeignKeyField(Account, on_delete="CASCADE")
        card_digest = CharField(null=True, unique=True)
        card_sealed = TextField(null=True)

        class Meta:
            indexes = ((("shift", "account"), True),)

    class Token(Table):
        account = ForeignKeyField(Account, on_delete="CASCADE")
        digest = CharField(unique=True)
        card = ForeignKeyField(RosterEntry, null=True, on_delete="CASCADE")
        created_at = BigIntegerField()

    class Game(Table):
        kind = CharField()
        title = CharField(max_length=120)
        starts_at = BigIntegerField(null=True)
        timezone = CharField()
        auto_start = BooleanField(default=True)
        settings = JSONField(default=dict)
        host = ForeignKeyField(Account, null=True, on_delete="SET NULL")
        shift = ForeignKeyField(Shift, null=True, on_delete="SET NULL")
        roster_only = BooleanField(default=False)
        counted = BooleanField(default=False)
        projector_key = CharField(null=True, unique=True)
        listed = BooleanField(default=True)
        practice = BooleanField(default=False)
        is_demo = BooleanField(default=False)
        created_at = BigIntegerField()
        status = CharField(default="DEVELOP", index=True)
        paused = BooleanField(default=False)
        seq = IntegerField(default=0)
        due_at = BigIntegerField(null=True, index=True)
        finished_at = BigIntegerField(null=True)
        suspended_at = BigIntegerField(null=True)
        fault = TextField(null=True)

    class JournalEntry(Table):
        game = ForeignKeyField(Game, on_delete="CASCADE", index=False)
        seq = IntegerField()
        at = BigIntegerField()
        name = CharField()
        version = IntegerField()
        data = TextField()
        actor = IntegerField(null=True)
        command_id = CharField(max_length=64, null=True)
        outcome = CharField(null=True)

        class Meta:
            indexes = ((("game", "seq"), True),)

    class RefusedCommand(Table):
        game = ForeignKeyField(Game, on_delete="CASCADE")
        account = ForeignKeyField(Account, on_delete="CASCADE")
        at = BigIntegerField()
        reason = CharField()
        body = JSONField()

    class AuditEntry(Table):
        at = BigIntegerField()
        actor = ForeignKeyField(Account, null=True, on_delete="SET NULL", backref="+")
        person = ForeignKeyField(Account, null=True, on_delete="SET NULL", backref="+")
        game = ForeignKeyField(Game, null=True, on_delete="SET NULL")
        game_title = CharField(default="")
        template = TextField()
        details = JSONField(default=dict)

    class Entrant(Table):
        game = ForeignKeyField(Game, on_delete="CASCADE", index=False)
        account = ForeignKeyField(Account, on_delete="CASCADE")

        class Meta:
            indexes = ((("game", "account"), True),)

    class Result(Table):
        game = ForeignKeyField(Game, on_delete="CASCADE")
        account = ForeignKeyField(Account, null=True, on_delete="SET NULL")
        team = CharField(null=True)
        place = IntegerField()
        score = BigIntegerField(null=True)

    class Team(Table):
        name = CharField(max_length=120)
        invitation = CharField(unique=True)
        shift = ForeignKeyField(Shift, null=True, on_delete="SET NULL")
        only_for = ForeignKeyField(Game, null=True, on_delete="CASCADE")
        is_demo = BooleanField(default=False)

    class Member(Table):
        team = ForeignKeyField(Team, on_delete="CASCADE", index=False)
        account = ForeignKeyField(Account, on_delete="CASCADE")

        class Meta:
            indexes = ((("team", "account"), True),)

    class DozorTeam(Table):
        game = ForeignKeyField(Game, on_delete="CASCADE", index=False)
        team = ForeignKeyField(Team, on_delete="CASCADE")
        route = JSONField(default=list)

        class Meta:
            indexes = ((("game", "team"), True),)

    class DozorPoint(Table):
        game = ForeignKeyField(Game, on_delete="CASCADE")
        position = IntegerField()
        title = CharField(max_length=120)
        transit_hint = TextField(default="")
        transit_image = CharField(null=True)
        transit_sound = CharField(null=True)
        point_hint = TextField(default="")
        point_image = CharField(null=True)
        point_sound = CharField(null=True)
        transit_s = IntegerField()
        round_s = IntegerField()
        wrong_penalty = IntegerField(default=0)
        needed = IntegerField(null=True)

    class DozorCode(Table):
        point = ForeignKeyField(DozorPoint, on_delete="CASCADE")
        value = CharField(max_length=100)
        points = IntegerField()
        bonus = BooleanField(default=False)
        exact = BooleanField(default=False)
        spellings = JSONField(default=list)

    class DozorHint(Table):
        point = ForeignKeyField(DozorPoint, on_delete="CASCADE")
        after_s = IntegerField()
        text = TextField(default="")
        image = CharField(null=True)
        sound = CharField(null=True)

    class Winner(Table):
        game = ForeignKeyField(Game, on_delete="CASCADE", unique=True)
        account = ForeignKeyField(Account, null=True, on_delete="SET NULL")
        prize = CharField(default="")
        won_at = BigIntegerField()
        handed_over_at = BigIntegerField(null=True)

    class Payout(Table):
        account = ForeignKeyField(Account, on_delete="CASCADE", unique=True)
        sealed = TextField()

    class PayoutReveal(Table):
        at = BigIntegerField()
        organiser = ForeignKeyField(Account, null=True, on_delete="SET NULL", backref="+")
        owner = ForeignKeyField(Account, null=True, on_delete="SET NULL", backref="+")
        game_title = CharField()

    class DuelTicket(Table):
        account = ForeignKeyField(Account, on_delete="CASCADE", unique=True)
        created_at = BigIntegerField()

    class QuestionSet(Table):
        title = CharField(max_length=120)
        language = CharField(null=True)
        built_in = CharField(null=True, unique=True)
        open_to_players = BooleanField(default=False)
        only_for = ForeignKeyField(Game, null=True, on_delete="CASCADE")
        created_at = BigIntegerField()

    class Question(Table):
        question_set = ForeignKeyField(QuestionSet, on_delete="CASCADE")
        position = IntegerField()
        text = TextField()
        answers = JSONField(default=list)

    class TournamentListing(Table):
        game = ForeignKeyField(Game, on_delete="CASCADE", unique=True)
        format = CharField()
        entrants = IntegerField(default=0)
        capacity = IntegerField()
        reported = IntegerField(default=0)
        disputed = IntegerField(default=0)

    db.create_tables(Table.__subclasses__())
