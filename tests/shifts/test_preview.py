"""The preview that all imports share, tried with a roster."""

import re
from io import BytesIO

import pytest

from models import Account, Shift
from runtime.teams import team_names
from tests.importing.files import workbook
from tests.importing.previewing import answer, fields_of, is_open
from tests.shifts.camp import preview

URL = "/admin/shifts/import/"
COLUMNS = "Which column is which"
FAULTY = "Имя;Отряд;Телефон;Логин\nЯга;1;;\nБаюн;1;12;\nЛеший;2;;boss\nКощей;2;;;лишнее"


def save(console, page):
    console.post(f"{URL}save", token=re.search(r'name="token" value="(\w+)"', page.text)[1])
    teams = team_names(Shift.get().id)
    return {each.name: teams.get(each.id) for each in Account.select().where(Account.role == "player")}


def test_faulty_rows_are_mended_or_left_out_without_the_file(site, console):
    page = console.post(URL, file=(BytesIO(FAULTY.encode()), "list.csv"))
    assert (page.status_code, fields_of(page)["faulty"]) == (400, ["row 3", "row 4", "row 5"])
    page = answer(console, URL, page, {"cell:2:row 3": "+79161234567", "leave_out": "row 4"})
    assert fields_of(page)["faulty"] == ["row 5"]
    page = answer(console, URL, page, {"cell:4:row 5": ""})
    assert "Mended here: 2. Left out: 1." in page.text
    assert fields_of(answer(console, URL, page, {"undo": "row 4"}))["faulty"] == ["row 4"]
    assert save(console, page) == {"Яга": "1", "Баюн": "1", "Кощей": "2"}
    assert list((site.settings.data / "previews").iterdir()) == []
    assert "already saved" in answer(console, URL, page, {}).text


def test_all_the_faulty_rows_are_left_out_in_one_tap(console):
    page = answer(console, URL, preview(console, FAULTY), {"leave_all": "yes"})
    assert not is_open(page, COLUMNS)
    assert save(console, page) == {"Яга": "1"}


def test_leaving_out_a_teams_first_player_keeps_the_team_for_the_rest(console):
    page = preview(console, "Отряд;Имя\n1;Яга\n;Баюн\n2;Леший\n;Кощей")
    assert save(console, answer(console, URL, page, {"leave_out": "row 4"})) == {"Яга": "1", "Баюн": "1", "Кощей": "2"}


def test_she_says_which_column_is_which_and_which_sheet_is_not_wanted(console):
    rows = [["Июль"], ["Кто", "Корпус", "Лет"], ["Баба Яга", "Южный", 12]]
    page = preview(console, workbook(Дети=rows, Взрослые=[["Кто", "Лет"], ["Дед Мороз", 99]]))
    assert (page.status_code, is_open(page, COLUMNS)) == (400, True)
    said = {"header::Дети": "2", "heading:0:Дети": "Full name", "heading:1:Дети": "Team", "header::Взрослые": "-1"}
    page = answer(console, URL, answer(console, URL, page, said), {})
    assert "left out" not in page.text
    assert save(console, page) == {"Баба Яга": "Южный"}


def test_of_two_columns_that_mean_the_same_she_keeps_one(console):
    page = preview(console, "Имя;Группа;Отряд\nЯга;II;Совы")
    assert is_open(page, COLUMNS)
    assert save(console, answer(console, URL, page, {"heading:1:": "-"})) == {"Яга": "Совы"}


def test_a_question_with_no_likely_answer_holds_the_save_back(console):
    page = preview(console, "Колобок\nБаба Яга\nКот Баюн")
    assert "What is “Колобок”?" in page.text
    assert "Save the roster" not in page.text
    assert len(save(console, answer(console, URL, page, {"answer::role row 1": "person"}))) == 3


@pytest.mark.parametrize("damage", [{"choices": "[1"}, {"header::": "x"}, {"source": "../smena.db"}])
def test_a_damaged_form_is_refused_in_words(console, damage):
    page = answer(console, URL, preview(console, FAULTY), damage)
    assert (page.status_code, "Read the file again" in page.text) == (400, True)
