"""The shift's table on players' pages."""

import sqlite3
from contextlib import closing

import pytest

from tests.results import week
from tests.results.week import PAGE, award
from tests.support.server import eventually

TABLE = "/shifts/1/standings"
PATHS = ("/", TABLE, f"{TABLE}/line?team=Совы", f"{TABLE}/line?player=cat")


@pytest.fixture
def phone(site, console):
    site.account("cat"), site.account("dan")
    week.enrol(site.organiser, week.DIVISIONS)
    week.played(site.organiser, {"Совы": 7.77, "Ёжики": 6}, by="score", weight=3)
    return site.browser("cat")


def showing(browser):
    return [path for path in PATHS if "23.31" in browser.get(path).text]


def test_only_the_roster_sees_it_and_only_while_it_is_shown(site, console, phone):
    assert showing(phone) == []
    console.post(f"{PAGE}/shown", shown="1")
    assert showing(phone) == list(PATHS)
    assert showing(site.browser()) == showing(site.browser("stranger")) == []
    assert "Лисы" not in phone.get("/").text, "the home page has only their own division"
    console.post(f"{PAGE}/shown")
    assert showing(phone) == []
    assert site.account("cat").call("GET", "shifts/1/standings")[0] == 403


def test_why_a_person_was_fined_is_for_them_alone(site, console, phone):
    console.post(f"{PAGE}/shown", shown="1")
    award(console, "cat", "-1", "Опоздала")
    award(console, "Совы", "2", "За песню")
    friend = site.browser("dan")
    assert "Опоздала" in phone.get(PATHS[3]).text
    assert "Опоздала" not in friend.get(PATHS[3]).text
    assert "За песню" in friend.get(PATHS[2]).text
    assert friend.get(f"{TABLE}/line?player=boss").status_code == 404


def test_a_projector_is_told_when_the_table_changes(server):
    boss = server.organiser
    week.enrol(boss)
    daily = week.count(boss, week.contest(boss, settings={"preset": "daily"}))
    with closing(sqlite3.connect(server.data / "smena.db")) as database, database:
        database.execute("UPDATE shift SET projector_key = 'abc'")
    screen = server.socket()
    assert screen.ask("project", {"key": "abc"})["ok"]
    eventually(lambda: len(screen.received) == 1)
    week.mark(boss, daily, {"Совы": 5})
    eventually(lambda: len(screen.received) == 2)
