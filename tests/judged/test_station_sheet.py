"""Stations as people save or type them."""

import json

import pytest

from console.importing.reading import report
from console.judged.station_sheet import read_stations
from tests.importing.files import delimited, ods, workbook, xls
from tests.support.server import run_smena

ROWS = [["Узлы", "Завязать три узла, кто быстрее", "10", "Аня"], ["Костёр", "", "7,5", ""]]
STATIONS = [
    {"title": "Узлы", "max": 10, "task": "Завязать три узла, кто быстрее", "judge": "Аня"},
    {"title": "Костёр", "max": 7.5},
]


def read(content):
    return report(read_stations, content if isinstance(content, bytes) else content.encode(), "en")


def items(content):
    found = read(content)
    assert found["problems"] == []
    return found["items"]


@pytest.mark.parametrize(
    "header",
    [
        "Станция|Задание|Макс. балл|Вожатый",
        "Название станции|Описание задания|Максимальное количество баллов|Ответственный за станцию",
        "НАЗВА СТАНЦІЇ|Завдання|Макс. бал|Суддя",
        "Етап|Що робити|Кількість балів|Вожатий (ПІБ)",
        "Station name|Task|Max points|Counsellor",
        "Criterion|Description|Out of|Judge’s name",
        "Станция|Задание|Макс. оценка|Судья",
    ],
)
def test_headings_in_three_languages(header):
    assert items(delimited([header.split("|"), *ROWS])) == STATIONS


@pytest.mark.parametrize("save", [workbook, xls, ods, lambda rows: delimited(rows, ";", "cp1251")])
def test_a_title_numbers_spare_rows_and_totals_change_nothing(save):
    header = ["№", "Станция", "Задание", "Баллы", "Вожатый", "Реквизит"]
    body = [[str(number), *row, "верёвка"] for number, row in enumerate(ROWS, 1)]
    assert items(save([["Вертушка, 5 июля"], [], header, *body, ["3"], ["", "Итого", "", "17,5"]])) == STATIONS


def test_with_no_headings_the_columns_are_guessed_and_it_says_so():
    found = read(delimited([[f"{number}.", *row] for number, row in enumerate(ROWS, 1)], "\t"))
    assert found["items"] == STATIONS
    assert "a guess" in found["notices"][0]["message"]


@pytest.mark.parametrize(
    "text", ["Узлы\nПесни, танцы", "Станции:\n1. Узлы\n2) Песни, танцы\n", "• Узлы\n- Песни, танцы"]
)
def test_a_bare_list(text):
    assert items(text) == [{"title": "Узлы"}, {"title": "Песни, танцы"}]


def test_beside_a_name_the_stations_column_is_only_its_number():
    assert items("Станция;Название;Критерии оценки\n1;Узлы;Скорость") == [{"title": "Узлы", "task": "Скорость"}]


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ("2-5", {"min": 2, "max": 5}),
        ("от 0 до 10 баллов", {"min": 0, "max": 10}),
        ("−3…3", {"min": -3, "max": 3}),
        ("до 10 б.", {"max": 10}),
        ("2.0E+01", {"max": 20}),
        ("—", {}),
    ],
)
def test_a_range_as_people_write_it(cell, expected):
    assert items(f"Станция;Баллы\nУзлы;{cell}") == [{"title": "Узлы"} | expected]


def test_the_lowest_mark_and_the_weight():
    found = items("Станція;Мін. бал;Макс. бал;Коефіцієнт\nВузли;-2;5;×1,5")
    assert found == [{"title": "Вузли", "min": -2, "max": 5, "weight": 1.5}]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Узлы;много;", "“много” under “Баллы” is not a number"),
        ("Узлы;1,000;", "is not a number"),
        ("Узлы;02.05.2027;", "is a date"),
        ("Узлы;02.май;", "is a date"),
        ("Узлы;#ДЕЛ/0!;", "a formula fails"),
        ("Узлы;5-2;", "must be above the lowest"),
        ("Узлы;5;200", "from 0 to 100"),
        (";5;", "no title under “Станция”"),
        ("?????;5;", "lost its letters"),
        ("я" * 121 + ";5;", "longer than 120"),
    ],
)
def test_a_bad_row_is_named_with_its_cause_and_the_others_are_read(row, cause):
    found = read(f"Станция;Баллы;Вес\nКостёр;5;\n{row}")
    (problem,) = found["problems"]
    assert (problem["where"], found["items"]) == ("row 3", [{"title": "Костёр", "max": 5}])
    assert cause in problem["message"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "is empty"),
        ("Станция;Баллы", "no stations"),
        ("Где;Сколько\nУзлы;5\nКостёр;10", "No header row"),
        ("\n".join(f"Точка {number}" for number in range(101)), "at most 100"),
    ],
)
def test_a_file_that_cannot_be_read_says_why(text, cause):
    found = read(text)
    assert (found["items"], cause in found["problems"][0]["message"]) == ([], True)


def test_smena_check_stations(tmp_path):
    (path := tmp_path / "stations.xlsx").write_bytes(workbook([["Станция", "Задание", "Макс. балл", "Вожатый"], *ROWS]))
    checked = run_smena("check", "stations", path, "--json")
    assert (checked.returncode, json.loads(checked.stdout)["items"]) == (0, STATIONS)
