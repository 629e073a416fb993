"""Names that would hide, turn the text round, or pass for someone else's."""

from io import BytesIO

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import load_workbook

from console.importing.workbooks import write_workbook
from models import Account, Game, Team
from scenarios.legible import legible, legible_line
from tests.shifts.camp import enrol
from tests.support.api import PASSWORD
from tests.tournament.cups import cup_file

INVISIBLE = ["\u2060", "\u2800\u2800", "\u3164", "\u200d \ufe0f", "\u202e"]


@pytest.mark.parametrize("name", ["Ёжики", "👨‍👩‍👧", "☀️", "Мар’яна", "Jose\u0301", "שלום", "a  b", "—"])
def test_an_ordinary_name_stays_as_it_is(name):
    assert legible_line(name) == name


@given(st.text(st.one_of(st.characters(), st.sampled_from("\u202e\u2066\u2800\uffff \n"))))
def test_cleaning_twice_changes_nothing_more(text):
    assert legible(once := legible(text)) == once
    assert not set(once) & set("\u202e\u2066\u2800\uffff")


def test_no_way_in_stores_a_name_that_reverses_the_text_after_it(site):
    (player,) = site.players(1)
    cup = site.organiser.create(cup_file(team_size=2) | {"title": "Ку\u202eбок"})
    player.send(site.organiser.set_status(cup, "WAITING_ACTIVE"), "join", team="\u202eЛисы")
    player.ok("PATCH", "me", {"name": "Баба\u202e\nЯга\uffff"})
    enrol(site, [{"login": "kolobok", "name": "\u202aКолобок\u202c", "team": "Со\u2067вы"}])
    site.browser("boss").post("/admin/teams/new/", name="Ежи\u202e", shift_id="1")

    assert Game.get_by_id(cup).title == "Кубок"
    assert player.view(cup)["me"]["name"] == "Лисы"
    assert {account.name for account in Account.select()} == {"", "Баба Яга", "Колобок"}
    assert {team.name for team in Team.select()} == {"Совы", "Ежи"}


def test_a_name_that_cannot_be_seen_is_refused_as_an_empty_one(site):
    (player,), console = site.players(1), site.browser("boss")
    cup = site.organiser.set_status(site.organiser.create(cup_file(team_size=2)), "WAITING_ACTIVE")
    for name in INVISIBLE:
        status, reply = player.attempt(cup, "join", team=name)
        assert (status, reply["error"]["problems"]) == (400, ["“team”: This value is required."])
        assert "This value is required." in console.post("/admin/teams/new/", name=name).text
    assert not Team.select().exists()


@pytest.mark.storage
def test_a_login_cannot_pass_for_one_in_another_alphabet(site):
    def register(login):
        return site.anonymous.call("POST", "accounts", {"login": login, "password": PASSWORD})

    assert [register(login)[0] for login in ("admin", "Мах", "Маша", "adnim")] == [201] * 4
    for twin in ("\u0430dmin", "ADM\u0406N", "\u0391dmin", "Max", "Ma\u0448a"):
        status, reply = register(twin)
        assert (status, reply["error"]["code"]) == (409, "login_taken")
        assert "looks just like" in reply["error"]["message"]


def test_logins_made_for_a_roster_do_not_look_alike(site):
    site.account("Max")
    assert list(enrol(site, [{"name": "Мах"}])) == ["Мах2"]


@given(st.text(st.one_of(st.characters(), st.sampled_from("\ufffe\uffff\ud800\x0b")), max_size=20))
def test_a_workbook_opens_whatever_is_in_its_cells(text):
    sheet = load_workbook(BytesIO(write_workbook({"Имя": 20}, [[f"Яга{text}!"]]))).active
    assert sheet["A2"].value.startswith("Яга")
