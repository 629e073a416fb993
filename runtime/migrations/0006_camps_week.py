"""What a camp's week stores: judged events, the shift's table and programme, and the hall quiz."""

from peewee import (
    AutoField,
    BigIntegerField,
    CharField,
    Database,
    DoubleField,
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
    _let_scores_have_decimals(db)
    _weigh_games_and_divide_teams(db)
    _tie_accounts_to_games(db)
    _keep_hall_quizzes(db)
    _share_the_question_bank(db)
    _keep_programmes_and_team_cards(db)


def _let_scores_have_decimals(db: Database) -> None:
    # SQLite keeps a fraction in a column of integers as it is.
    if not isinstance(db, SqliteDatabase):
        for table in ("side", "result"):
            db.execute_sql(f"ALTER TABLE {table} ALTER COLUMN score TYPE DOUBLE PRECISION")


def _tie_accounts_to_games(db: Database) -> None:
    class Table(Model):
        id = AutoIncrementField() if isinstance(db, SqliteDatabase) else AutoField()

        class Meta:
            database = db
            legacy_table_names = False

    # Only as the targets of keys.
    class Account(Table): ...

    class Game(Table): ...

    class GamePass(Table):
        game = ForeignKeyField(Game, on_delete="CASCADE")
        account = ForeignKeyField(Account, on_delete="CASCADE", unique=True)
        card_digest = CharField(null=True, unique=True)
        card_sealed = TextField(null=True)

    db.create_tables([GamePass])


def _keep_hall_quizzes(db: Database) -> None:
    class Table(Model):
        id = AutoIncrementField() if isinstance(db, SqliteDatabase) else AutoField()

        class Meta:
            database = db
            legacy_table_names = False

    class Game(Table): ...  # only as the target of a key

    class QuizRound(Table):
        game = ForeignKeyField(Game, on_delete="CASCADE")
        position = IntegerField()
        title = CharField(max_length=120)

    class QuizQuestion(Table):
        round = ForeignKeyField(QuizRound, on_delete="CASCADE")
        position = IntegerField()
        type = CharField()
        text = TextField()
        time_s = IntegerField(null=True)
        points = IntegerField(null=True)
        answers = JSONField()
        accept = JSONField()
        reject = JSONField()
        value = DoubleField(null=True)
        comment = TextField()
        image = CharField(null=True)
        sound = CharField(null=True)
        video = CharField(null=True)
        comment_image = CharField(null=True)

    db.create_tables([QuizRound, QuizQuestion])


def _weigh_games_and_divide_teams(db: Database) -> None:
    on_sqlite = isinstance(db, SqliteDatabase)

    class Table(Model):
        id = AutoIncrementField() if on_sqlite else AutoField()

        class Meta:
            database = db
            legacy_table_names = False

    # Only as the targets of keys.
    class Account(Table): ...

    class Shift(Table): ...

    class TeamDivision(Table):
        shift = ForeignKeyField(Shift, on_delete="CASCADE", index=False)
        team_id = IntegerField()
        name = CharField()

        class Meta:
            indexes = ((("shift", "team_id"), True),)

    class ShiftAward(Table):
        shift = ForeignKeyField(Shift, on_delete="CASCADE")
        team_id = IntegerField(null=True)
        team_name = CharField(null=True)
        account = ForeignKeyField(Account, null=True, on_delete="CASCADE")
        hundredths = IntegerField()
        reason = TextField()
        at = BigIntegerField()

    db.create_tables([TeamDivision, ShiftAward])
    boolean = "INTEGER" if on_sqlite else "BOOLEAN"
    db.execute_sql(f"ALTER TABLE shift ADD COLUMN standings_shown {boolean} NOT NULL DEFAULT FALSE")
    db.execute_sql(f"ALTER TABLE game ADD COLUMN counting {'TEXT' if on_sqlite else 'JSONB'}")
    db.execute_sql("ALTER TABLE game ADD COLUMN resettled INTEGER NOT NULL DEFAULT 0")
    db.execute_sql(f"ALTER TABLE side ADD COLUMN earns {boolean} NOT NULL DEFAULT TRUE")


def _keep_programmes_and_team_cards(db: Database) -> None:
    class Table(Model):
        id = AutoIncrementField() if isinstance(db, SqliteDatabase) else AutoField()

        class Meta:
            database = db
            legacy_table_names = False

    # Only as the targets of keys.
    class Account(Table): ...

    class Game(Table): ...

    class Shift(Table): ...

    class Team(Table): ...

    class TeamCard(Table):
        shift = ForeignKeyField(Shift, on_delete="CASCADE")
        team = ForeignKeyField(Team, null=True, on_delete="SET NULL", unique=True)
        account = ForeignKeyField(Account, on_delete="CASCADE", unique=True)
        card_digest = CharField(null=True, unique=True)
        card_sealed = TextField(null=True)

    class ProgrammeLine(Table):
        shift = ForeignKeyField(Shift, on_delete="CASCADE")
        day = CharField(null=True)
        starts = CharField(null=True)
        ends = CharField(null=True)
        title = CharField(max_length=120)
        game = ForeignKeyField(Game, null=True, on_delete="CASCADE")

    db.create_tables([TeamCard, ProgrammeLine])
    switch = "INTEGER NOT NULL DEFAULT 0" if isinstance(db, SqliteDatabase) else "BOOLEAN NOT NULL DEFAULT FALSE"
    db.execute_sql(f"ALTER TABLE shift ADD COLUMN programme_shows_drafts {switch}")
    db.execute_sql("ALTER TABLE shift ADD COLUMN nominations TEXT NOT NULL DEFAULT ''")


def _share_the_question_bank(db: Database) -> None:
    mapping = "TEXT" if isinstance(db, SqliteDatabase) else "JSONB"
    db.execute_sql("ALTER TABLE question ADD COLUMN type VARCHAR(255) NOT NULL DEFAULT 'choice'")
    db.execute_sql(f"ALTER TABLE question ADD COLUMN details {mapping} NOT NULL DEFAULT '{{}}'")
    db.execute_sql("""UPDATE "option" SET "key" = 'question_sets_added' WHERE "key" = 'boom_sets_added'""")
