import sqlite3
from contextlib import closing

import pytest
from playhouse.schema_diff import diff_models

import models
from runtime.database import opening
from scenarios.refusals import Refusal
from tests.dozor.quests import quest_file


def test_the_migrations_build_exactly_the_tables_of_the_models(site):
    assert not diff_models(models.db.obj, [t for t in models.Table.__subclasses__() if t.__module__ == "models"])


@pytest.mark.sqlite_only
def test_writes_are_durable(site):
    assert (models.db.pragma("journal_mode"), models.db.pragma("synchronous")) == ("wal", 2)


def test_a_deleted_id_is_never_used_again(site):
    first = site.organiser.create(quest_file(teams=[]))
    site.smena.games.delete(first)
    assert site.organiser.create(quest_file(teams=[])) == first + 1


@pytest.mark.sqlite_only
def test_the_file_is_copied_before_a_migration(site, tmp_path, monkeypatch):
    for path in opening.MIGRATIONS.glob("0*.py"):
        (tmp_path / path.name).write_bytes(path.read_bytes())
    (tmp_path / "9999_later.py").write_text("def up(migrator, db): db.execute_sql('UPDATE account SET name = 1')")
    with monkeypatch.context() as patch:
        patch.setattr(opening, "MIGRATIONS", tmp_path)
        site.restart()
    with closing(sqlite3.connect(site.settings.data / "smena.db.before-9999_later")) as copy:
        assert copy.execute("SELECT login, name FROM account").fetchall() == [("boss", "")]

    with pytest.raises(Refusal, match="newer_database"):
        site.restart()
