"""A week that a release stored opens whole: as its data folder and as its backup, on both databases."""

import json
from contextlib import closing
from zipfile import ZipFile

import pytest
from playhouse.migrations import Runner

from models import Game, Member, Shift, Side, Team
from runtime.backups import archive, databases, tables
from runtime.backups.restoring import restore
from runtime.database.opening import MIGRATIONS, database_of
from runtime.database.sqlite import Sqlite
from runtime.database.transactions import transaction
from runtime.erasure import warnings_before
from runtime.settings import Settings
from tests.engine.test_released_formats import known_part
from tests.releases.record import PICTURE, histories, table
from tests.support.api import Caller
from tests.support.site import Site
from tests.tools.fixture import FIXTURES, views

BACKUP = FIXTURES / "d0bbb44" / "backup.zip"
FACTS = json.loads(BACKUP.with_name("facts.json").read_text("utf-8"))


def as_the_release_left_it(settings):
    with ZipFile(BACKUP) as backup:
        backup.extractall(settings.data)
    if settings.on_postgres:
        file = settings.data / archive.DATABASE
        with databases.connected(database_of(settings)) as postgres, databases.connected(Sqlite(file)) as sqlite:
            Runner(postgres, str(MIGRATIONS)).up("0001_initial")
            with postgres.atomic():
                tables.to_postgres(sqlite, postgres)
        file.unlink()


def restored(settings):
    restore(settings, BACKUP)


@pytest.fixture(params=["sqlite", "postgres"])
def settings(request, tmp_path):
    """With no database yet."""
    if request.param == "sqlite":
        yield Settings(tmp_path / "data")
        return
    postgres = request.getfixturevalue("postgres")
    yield Settings(tmp_path / "data", database_url=(url := postgres.new_database()))
    postgres.drop(url)


def opened(settings):
    return closing(Site(settings.data, FACTS["now"], settings.database_url))


def sides(game):
    rows = Side.select().where(Side.game == FACTS["games"][game]).order_by(Side.id)
    return [(side.place, side.name, side.score, side.team_name, side.final) for side in rows]


@pytest.mark.parametrize("bring", [as_the_release_left_it, restored])
def test_it_gives_the_same_views_and_plays_on(settings, bring):
    bring(settings)
    with opened(settings) as site:
        assert known_part(views(site), FACTS["views"]) == FACTS["views"]
        assert known_part(histories(site), FACTS["histories"]) == FACTS["histories"]
        assert (settings.data / PICTURE).read_bytes() == b"pixels"
        assert site.anonymous.ok("POST", "tokens", {"card": FACTS["card"]})["login"] == "player1"
        boss = Caller(site.anonymous.transport, "boss", FACTS["token"])
        quest = next(v for v in FACTS["views"]["player1"] if (v["kind"], v["status"]) == ("dozor", "ACTIVE"))
        code = {"team": "Ёжики", "point": quest["me"]["point"], "code": "ЛУНА5"}
        # Ids of their own, since the journal holds those that the tests count out.
        assert boss.send(quest["game"], "enter_for_team", id="a new code", **code)["outcome"] == "accepted"
        boss.send(quest["game"], "set_status", id="the finish", status="FINISHED")
        assert Side.get(game=quest["game"], place=1).name == "Ёжики"
        site.wait(1000)
        assert not Game.select().where(Game.due_at.is_null(False) | Game.suspended_at.is_null(False)).exists()


def test_its_games_get_their_sides_with_the_lost_ones(settings):
    as_the_release_left_it(settings)
    with opened(settings) as site:
        assert sides("by radio") == [(1, "Радисты", 30, "Радисты", True), (2, "Совы", 0, "Совы", True)]
        assert sides("one device") == [(1, "Лисы", 1, "Лисы", True), (2, "Совы", 0, "Совы", True)]
        assert sides("cup") == [(1, "Колючки", None, "Ёжики", True), (2, "Сборная", None, None, True)]
        assert sides("frozen") == [(1, "Лисы", 30, "Лисы", False), (2, "Радисты", 0, "Радисты", False)]

        assert FACTS["table"]["teams"] == {"Ёжики": 10, "Совы": 8, "Лисы": 0}
        right = {"teams": {"Совы": 16, "Ёжики": 10, "Лисы": 10, "Радисты": 10}, "players": FACTS["table"]["players"]}
        assert table() == right
        with transaction():
            Member.update(team=Team.get(name="Лисы", only_for=None)).where(
                Member.team == Team.get(name="Ёжики")
            ).execute()
        assert table() == right
        site.organiser.send(FACTS["games"]["frozen"], "reveal", id="after the upgrade")
        assert table()["teams"] == {"Лисы": 20, "Радисты": 18, "Совы": 16, "Ёжики": 10}


def changed_by_the_release(settings, *statements):
    as_the_release_left_it(settings)
    with databases.connected(database_of(settings)) as old:
        for statement in statements:
            old.execute_sql(statement)


def test_a_damaged_journal_keeps_its_stored_places_and_stops_no_upgrade(settings):
    changed_by_the_release(settings, f"UPDATE journal_entry SET data = '[' WHERE game_id = {FACTS['games']['cup']}")
    with opened(settings):
        assert sides("cup") == [(1, "Колючки", None, "Ёжики", True), (2, "Сборная", None, None, True)]
        assert table()["players"] == FACTS["table"]["players"]


def test_a_team_that_was_renamed_before_the_upgrade_gets_one_line(settings):
    changed_by_the_release(settings, "UPDATE team SET name = 'Лисички' WHERE name = 'Лисы'")
    with opened(settings):
        assert table()["teams"] == {"Совы": 16, "Ёжики": 10, "Лисички": 10, "Радисты": 10}


def test_the_upgrade_brings_no_name_into_the_table_of_an_erased_shift(settings):
    quiz = FACTS["games"]["one device"]
    typed = f"UPDATE journal_entry SET data = replace(data, 'Лисы', 'Яга') WHERE game_id = {quiz}"
    changed_by_the_release(settings, typed, "UPDATE shift SET erased_at = 1")
    with opened(settings):
        assert table()["teams"] == {"Совы": 16, "Ёжики": 10, f"…{quiz}-1": 10, "Радисты": 10, "Лисы": 0}


def test_erasure_names_the_copy_that_the_upgrade_left(tmp_path):
    changed_by_the_release(settings := Settings(tmp_path), "UPDATE shift SET ends_at = 1")
    with opened(settings) as site:
        (warning,) = (text for text in warnings_before(site.smena, Shift.get()) if "path" in text.values)
        assert warning.values["path"] == tmp_path / "smena.db.before-0002_sides"
