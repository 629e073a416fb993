import csv
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from console.importing.reading import report
from console.shifts.roster_file import read_roster
from runtime.accounts.names import login_key, well_formed_login
from runtime.shifts.logins import LoginMaker
from tests.importing.files import delimited, saved, workbook
from tests.support.server import run_smena

ROWS = [
    ["№", "Фамилия", "Имя", "Отряд", "Телефон", "Логин"],
    ["1", "Царевич", "Иван", "Ёжики", "8 (916) 123-45-67", ""],
    ["2", "Царевич", "Иван", "Ёжики", "", ""],
    ["3", "Премудрая", "Василиса", "=1+1", "+380671234567", "007123"],
]
ITEMS = [
    {"name": "Иван Царевич", "login": "Иван.Ц", "team": "Ёжики", "phone": "+79161234567"},
    {"name": "Иван Царевич", "login": "Иван.Ц2", "team": "Ёжики", "phone": None},
    {"name": "Василиса Премудрая", "login": "007123", "team": "=1+1", "phone": "+380671234567"},
]


def read(content):
    return report(read_roster, content.encode() if isinstance(content, str) else content, "en")


def names(content):
    found = read(content)
    assert found["problems"] == []
    return [(item["name"], item["team"]) for item in found["items"]]


def as_excel_keeps_it():
    book = Workbook()
    for row in ROWS:
        book.active.append(row)
    book.active["D4"].data_type = "s"
    book.active["E2"], book.active["E4"] = 89161234567, 380671234567.0
    return saved(book)


SAVED = {
    "csv": delimited(ROWS),
    "csv utf-8": delimited(ROWS, ";", "utf-8-sig"),
    "csv in Russian Windows": delimited(ROWS, ";", "cp1251"),
    "unicode text": delimited(ROWS, "\t", "utf-16"),
    "all quoted": b"sep=;\r\n" + delimited(ROWS, ";", quoting=csv.QUOTE_ALL),
    "Mac line ends": delimited(ROWS, lineterminator="\r"),
    "title, gaps, total": delimited([["Участники"], [], *ROWS[:2], [""] * 6, *ROWS[2:], ["4"], ["", "Итого: 3"]], ";"),
    "xlsx with phones as numbers": as_excel_keeps_it(),
}


@pytest.mark.parametrize("way", SAVED)
def test_every_way_of_saving_reads_alike(way):
    assert read(SAVED[way]) == {"items": ITEMS, "problems": []}


@pytest.mark.parametrize(
    "header",
    [
        "Name,Surname,Team",
        "first_name,LAST NAME,Squad",
        "Ім’я,Прізвище,Загін",
        "Імʼя,Прізвище,Команда",
        "Имя ребёнка,Фамилия,№ отряда",
        "Ваше имя,Ваша фамилия,Ваш отряд",
        "What is your name?,Your surname,Cabin",
        "Student's first name,Student last name,Group",
    ],
)
def test_headers_in_three_languages(header):
    assert names(f"{header}\nБаба,Яга,3") == [("Баба Яга", "3")]


@pytest.mark.parametrize("header", ["ФИО", "Ф.И.О.", "ПІБ", "Фамилия и имя", "Full name", "Имя"])
def test_a_list_may_have_one_column(header):
    assert names(f"{header}\nБаба Яга") == [("Баба Яга", None)]


def test_teams_may_be_headings_between_the_names_or_sheets_with_a_column():
    assert names("ФИО\nОтряд 1\nБаба Яга\n2 отряд\nКот Баюн") == [("Баба Яга", "Отряд 1"), ("Кот Баюн", "2 отряд")]
    sheets = {title: [["Имя", "Отряд"], [name, title]] for title, name in (("1", "Яга"), ("2", "Баюн"))}
    assert names(workbook(**sheets)) == [("Яга", "1"), ("Баюн", "2")]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (";;Ёжики;", "neither a name nor a login"),
        ("Яга;baba yaga;;", "no spaces"),
        ("Яга;KOLOBOK;;", "twice"),
        ("???? ???;;;", "lost its letters"),
        ("Яга;;;12", "not a phone number"),
        ("Яга;;;7,91612E+10", "rounded"),
        ("Я" * 121 + ";;;", "120"),
    ],
)
def test_a_bad_row_is_named(row, cause):
    (problem,) = read(f"Имя;Логин;Отряд;Телефон\nКолобок;kolobok;;\n{row}")["problems"]
    assert problem["where"] == "row 3"
    assert cause in problem["message"]


@pytest.mark.parametrize("content", ["", "Имя;Отряд", "a,b\n1,2", b"\x89PNG\x00\x01"])
def test_a_file_with_nobody_in_it_is_a_problem(content):
    found = read(content)
    assert (found["items"], len(found["problems"])) == ([], 1)


@pytest.mark.parametrize("name", ["Иван Сказкин", "Сказкин Иван Кузьмич", "Сказочников Иван", "Иван Кузьмич Сказкин"])
def test_a_login_does_not_give_the_surname_away(name):
    assert LoginMaker([])(name) == "Иван.С"


@given(st.lists(st.text() | st.sampled_from(["Ёж", "ЕЖ", "еж 2", "Ёж Б"]), max_size=20))
def test_made_up_logins_are_valid_and_distinct(people):
    logins = list(map(LoginMaker(["еж2"]), people))
    assert [well_formed_login(login, "UTC") for login in logins] == logins
    assert len({login_key(login) for login in [*logins, "еж2"]}) == len(people) + 1


def test_the_command_line_checks_a_roster(tmp_path):
    (file := tmp_path / "roster.csv").write_bytes(SAVED["csv in Russian Windows"])
    checked = run_smena("check", "roster", file, "--json")
    assert (checked.returncode, json.loads(checked.stdout)["items"]) == (0, ITEMS)


@pytest.mark.parametrize("remark", ["(мама)", "- папа", "mum"])
def test_a_phone_may_say_whose_it_is(remark):
    assert read(f"Имя;Телефон\nЯга;+7 916 123-45-67 {remark}")["items"][0]["phone"] == "+79161234567"
