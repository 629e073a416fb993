import json
from datetime import time
from io import BytesIO

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from console.dozor.preparing import sheet_cells
from console.dozor.preparing.point_sheet import read_points
from console.dozor.preparing.sheet_preview import preview
from console.importing.choices import Choices
from console.importing.reading import report
from tests.dozor.quests import quest_file
from tests.importing.documents import Paper, bold

LIGHTHOUSE = {
    "title": "Маяк",
    "transit_hint": "На свет",
    "point_hint": "Синие",
    "transit_s": 300,
    "round_s": 600,
    "wrong_penalty": 1,
    "codes": [{"value": "СОВА17", "points": 10}, {"value": "007123", "points": 20}],
}
ABOUT = "Маяк;На свет;Синие;5;10;1"
RUSSIAN = "Точка;Куда идти;Подсказка;Время на переход;Время на точке;Штраф"


def read(text):
    return report(read_points, text.encode() if isinstance(text, str) else text, "en")


@pytest.mark.parametrize(
    "text",
    [
        f"{RUSSIAN};Код;Очки\n{ABOUT};СОВА17;10\n;;;;;;007123;20",
        f"№;{RUSSIAN};Код;Баллы;Заметки\n1;{ABOUT};СОВА17;10;у входа\n2;{ABOUT};007123;20;",
        f"{RUSSIAN};Кодовое слово;Очки\n{ABOUT};СОВА17;10\n;;;;;;007123;20",
        f"{RUSSIAN};Коды;Очки\n{ABOUT};СОВА17, 007123;10, 20",
        f'{RUSSIAN};Коды\n{ABOUT};"СОВА17 (10)\n007123=20"',
        f"{RUSSIAN};Код 1;Очки 1;Код 2;Очки 2;Код 3;Очки 3\n{ABOUT};СОВА17;10;007123;20;;",
        f"Дозор\n\n{RUSSIAN};Коды\n{ABOUT};СОВА17:10|007123:20".encode("cp1251"),
        "Назва;Підказка переходу;Підказка на точці;Перехід (хв);Раунд, с;Штраф;Код;Бали\n"
        "Маяк;На свет;Синие;5;600;-1;СОВА17;10\nМаяк;;;;;;007123;20",
        "title,transit_hint,point_hint,transit_s,round_s,wrong_penalty,code,points\n"
        "Маяк,На свет,Синие,300,600,1,СОВА17,10\nМаяк,На свет,Синие,300,600,1,007123,20.0",
        "title\ttransit_hint\tpoint_hint\ttransit_s\tround_s\twrong_penalty\tcodes\n"
        f"Маяк\tНа свет\tСиние\t300\t600\t1\t{json.dumps(LIGHTHOUSE['codes'])}",
        "Point,Transit,Task,Walk time,Time limit,Penalty,Answers\nМаяк,На свет,Синие,5:00,10 min,1,СОВА17=10;007123=20",
        json.dumps(quest_file(points=[LIGHTHOUSE])),
    ],
)
def test_every_plausible_layout_gives_the_same_point(text):
    assert read(text) == {"items": [LIGHTHOUSE], "problems": []}


def test_bonuses_traps_spellings_and_further_hints():
    (point,) = read(
        "Точка;Код;Очки;Тип;Точный;Синонимы;Доп. подсказка;Через, мин\n"
        "Дуб;сова;5;;;owl, филин;Вторая;10\n;Б1;3;бонус;да;;Первая;2,5\n;Л1;4;ловушка;;;;"
    )["items"]
    assert point["codes"] == [
        {"value": "сова", "points": 5, "spellings": ["owl", "филин"]},
        {"value": "Б1", "points": 3, "bonus": True, "exact": True},
        {"value": "Л1", "points": -4},
    ]
    assert point["extra_hints"] == [{"after_s": 150, "text": "Первая"}, {"after_s": 600, "text": "Вторая"}]


def test_a_workbook_s_time_cells_and_numeric_codes():
    book = Workbook()
    book.active.append(["Point", "Time", "Code"])
    book.active.append(["Маяк", time(0, 5), 4821])
    book.save(saved := BytesIO())
    (point,) = read(saved.getvalue())["items"]
    assert (point["round_s"], point["codes"][0]["value"]) == (300, "4821")


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Дуб;5;А1;много", "“много” is not a whole number"),
        ("Дуб;5;????17;1", "lost its letters"),
        ("Дуб;900;А1;1", "“900” is not a clear length of time"),
        ("Дуб;0:15;А1;1", "“0:15” is not a clear length of time"),
        ("Дуб;25:00:00;А1;1", "not a clear length of time"),
        ("Дуб;0;А1;1", "at least 1"),
        ("Дуб;5;3,14;1", "one code or several"),
        ("Дуб;5;А1|А2|А3;1|2", "Codes: 3, but values: 2"),
        ("Дуб;5;#Н/Д;1", "a formula fails"),
        ("Дуб;5;?!;1", "no letters or digits"),
        (";;coba-17;1", "reads the same as “СОВА17”"),
        ("Маяк;7;А1;1", "“Время” differs"),
        (f"Дуб;5;{'А' * 101};1", "100 characters"),
    ],
)
def test_a_bad_or_ambiguous_row_is_named(row, cause):
    (problem,) = read(f"Точка;Время;Код;Очки\nМаяк;5;СОВА17;10\n{row}")["problems"]
    assert (problem["where"], problem["skipped"]) == ("row 3", False)
    assert cause in problem["message"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a;b\n1;2", "No header row"),
        ("Точка;Код", "no points"),
        ("Точка;Код\n;А1", "does not name its point"),
        ("Точка;Коды\nМаяк;СОВА17 ЛУНА5", "one code or several"),
        ("Точка;Код;Подсказка 1\nМаяк;А1;Выше", "after how many minutes"),
        ("Точка;Код\n" + "".join(f"Т{n};К{n}\n" for n in range(201)), "at most 200 points"),
        ('[{"title": "Маяк", "round": 5}]', "no such field"),
    ],
)
def test_a_file_that_cannot_be_trusted_gives_no_points(text, cause):
    found = read(text)
    assert found["items"] == []
    assert cause in found["problems"][0]["message"]


def test_a_point_without_codes_is_kept_with_a_notice():
    found = read("Точка;Код\nМаяк;")
    assert [item["title"] for item in found["items"]] == ["Маяк"]
    assert [problem["skipped"] for problem in found["problems"]] == [True]


@given(st.lists(st.text('аb1 ;,|"\n[', min_size=1).map(str.strip).filter(bool), max_size=4))
def test_any_list_survives_its_cell(texts):
    assert [item.text for item in sheet_cells.items(sheet_cells.as_list(texts))] == texts


def test_worths_with_no_code_are_planned():
    found = read("Точка;Код;Очки;Тип\nМаяк;;10;\n;;3;бонус\n;;5;ловушка\nДуб;А1;7;\n;;20;")
    assert [(len(point["codes"]), point["planned_codes"]) for point in found["items"]] == [
        (0, [{"points": 10}, {"points": 3, "bonus": True}, {"points": -5}]),
        (1, [{"points": 20}]),
    ]
    assert found["problems"] == []


@pytest.mark.parametrize("text", ["Point,Points\nOak,10; 20", "Point,Code 1,Points 1,Code 2,Points 2\nOak,,10,,20"])
def test_a_row_may_plan_several_codes(text):
    assert read(text)["items"][0]["planned_codes"] == [{"points": 10}, {"points": 20}]


@pytest.mark.parametrize(
    "header", ["riddle,answer,hint", "Загадка,Отгадка,Подсказка", "Питання,Правильна відповідь,Підказка"]
)
def test_riddles_are_points_and_their_hints_open_later(header):
    found = read(f"{header}\nKeys?,piano,in the hall\nWet?,towel,")
    assert [(point["title"], point["point_hint"], point["codes"][0]["value"]) for point in found["items"]] == [
        ("1", "Keys?", "piano"),
        ("2", "Wet?", "towel"),
    ]
    assert found["items"][0]["extra_hints"] == [{"after_s": 450, "text": "in the hall"}]
    assert (found["problems"], [notice["where"] for notice in found["notices"]]) == ([], ["row 2"])


def test_a_hint_beside_a_task_takes_its_time_from_the_sheet():
    [point] = read("Станция;Задание;Код;Подсказка;Через\nДуб;Найди;А1;Выше;3")["items"]
    assert (point["point_hint"], point["extra_hints"]) == ("Найди", [{"after_s": 180, "text": "Выше"}])


def test_points_are_read_from_a_word_table():
    paper = Paper()
    paper.table([bold("Точка"), bold("Код")], [bold("Маяк"), "СОВА17"])
    assert [(point["title"], point["codes"][0]["value"]) for point in read(paper.saved())["items"]] == [
        ("Маяк", "СОВА17")
    ]


def test_a_row_of_totals_is_no_point():
    found = read("Точка;Время;Код;Очки\nМаяк;5;А1;10\nИтого:;5;;10")
    assert ([point["title"] for point in found["items"]], found["notices"][0]["where"]) == (["Маяк"], "row 3")


def test_leaving_out_a_points_first_row_gives_its_other_codes_to_no_other_point():
    content = "Точка;Подсказка;Код;Очки\nМаяк;;А1;1\nДуб;Выше;Б1;много\n;;Б2;2\nМост;;В1;мало".encode()
    faulty = {fault.spot for fault in preview(content, "en")["review"].faults["shown"]}
    points = preview(content, "en", Choices(left_out=faulty))["points"]
    assert [(each["title"], each["point_hint"], [code["value"] for code in each["codes"]]) for each in points] == [
        ("Маяк", "", ["А1"]),
        ("Дуб", "Выше", ["Б2"]),
    ]


def test_a_code_that_lists_alternatives_is_pointed_out():
    found = read("Точка;Загадка;Код\nМаяк;Где?;ёлка (ель)\n;;17 или семнадцать\n;;кот/кошка\n;;1/2\n;;синий кит")
    assert [notice["where"] for notice in found["notices"]] == ["row 2", "row 3", "row 4"]
    assert len(found["items"][0]["codes"]) == 5
