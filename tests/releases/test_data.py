"""A week that a release stored opens whole: as its data folder and as its backup, on both databases."""

import json
from contextlib import closing
from zipfile import ZipFile

import pytest
from playhouse.migrations import Runner

from models import Account, Game, Member, Shift, Side, Team
from runtime.backups import archive, databases, tables
from runtime.backups.restoring import restore
from runtime.database.opening import MIGRATIONS, database_of
from runtime.database.sqlite import Sqlite
from runtime.database.transactions import transaction
from runtime.erasure import erasable, erase
from runtime.erasure.copies import copies_of
from runtime.settings import Settings
from scenarios.state import LIVE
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


def opened(settings):
    return closing(Site(settings.data, FACTS["now"], settings.database_url))


def sides(game):
    rows = Side.select().where(Side.game == FACTS["games"][game]).order_by(Side.id)
    return [(side.place, side.name, side.score, side.team_name, side.final) for side in rows]


@pytest.mark.parametrize("bring", [as_the_release_left_it, restored])
def test_it_gives_the_same_views_and_plays_on(target, bring):
    bring(target)
    with opened(target) as site:
        assert known_part(views(site), FACTS["views"]) == FACTS["views"]
        assert known_part(histories(site), FACTS["histories"]) == FACTS["histories"]
        assert (target.data / PICTURE).read_bytes() == b"pixels"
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


def test_its_games_get_their_sides_with_the_lost_ones(target):
    as_the_release_left_it(target)
    with opened(target) as site:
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


def changed_by_the_release(target, *statements):
    as_the_release_left_it(target)
    with databases.connected(database_of(target)) as old:
        for statement in statements:
            old.execute_sql(statement if target.on_postgres else statement.replace("%%", "%"))


def test_a_damaged_journal_keeps_its_stored_places_and_stops_no_upgrade(target):
    changed_by_the_release(target, f"UPDATE journal_entry SET data = '[' WHERE game_id = {FACTS['games']['cup']}")
    with opened(target):
        assert sides("cup") == [(1, "Колючки", None, "Ёжики", True), (2, "Сборная", None, None, True)]
        assert table()["players"] == FACTS["table"]["players"]


def test_a_team_that_was_renamed_before_the_upgrade_gets_one_line(target):
    changed_by_the_release(target, "UPDATE team SET name = 'Лисички' WHERE name = 'Лисы'")
    with opened(target):
        assert table()["teams"] == {"Совы": 16, "Ёжики": 10, "Лисички": 10, "Радисты": 10}


def test_the_upgrade_brings_no_name_into_the_table_of_an_erased_shift(target):
    quiz = FACTS["games"]["one device"]
    typed = f"UPDATE journal_entry SET data = replace(data, 'Лисы', 'Яга') WHERE game_id = {quiz}"
    changed_by_the_release(target, typed, "UPDATE shift SET erased_at = 1")
    with opened(target):
        assert table()["teams"] == {"Совы": 16, "Ёжики": 10, f"…{quiz}-1": 10, "Радисты": 10, "Лисы": 0}


def test_erasure_names_the_copy_that_the_upgrade_left(tmp_path):
    changed_by_the_release(target := Settings(tmp_path), "UPDATE shift SET ends_at = 1")
    with opened(target) as site:
        (copy,) = copies_of(site.settings.data)
        assert (copy.origin, copy.path) == ("upgrade", tmp_path / "smena.db.before-0002_sides")


def test_those_whom_the_release_took_off_a_roster_are_erased_as_far_as_they_can_be_told(target):
    def person(login, password, made_at="created_at"):
        columns = "login, login_key, password_hash, role, name, blocked, is_demo, created_at"
        values = f"'{login}', '{login}', '{password}', 'player', '', false, false, {made_at}"
        return f"INSERT INTO account ({columns}) SELECT {values} FROM shift"

    def entry(template, login):
        values = f"created_at, '', '{template}', '{{}}', id FROM account WHERE login = '{login}'"
        return f"INSERT INTO audit_entry (at, game_title, template, details, person_id) SELECT {values}"

    changed_by_the_release(
        target,
        person("card", ""),
        person("stray", "", made_at=0),
        person("password", "hash", made_at="created_at + 60000"),
        entry("Enrolled players in “%%(shift)s”: %%(count)s", "password"),
        entry("Set a new password for %%(person)s", "password"),
        person("moved", "hash"),
        entry("Moved %%(person)s to the team “%%(team)s”", "moved"),
        person("guest", "hash"),
    )
    with opened(target) as site:
        mine = Account.login.in_(["card", "stray", "password", "moved", "guest"])
        assert {each.login for each in erasable(Shift.get()).where(mine)} == {"card", "stray", "password", "moved"}
        for game in Game.select().where(Game.status.in_(LIVE)):
            site.organiser.send(game.id, "set_status", id="the end", status="CANCELLED")
        with transaction():
            Shift.update(ends_at=site.now, erased_at=site.now).execute()
        assert "Not everything is erased yet" in site.browser("boss").get("/admin/shifts/1").text
        erase(site.smena, Shift.get())
        assert [each.login for each in Account.select().where(mine)] == ["guest"]
