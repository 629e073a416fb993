from datetime import time
from io import BytesIO

import pytest
from openpyxl import Workbook

from tests.importing.files import delimited, workbook
from tests.questions.formats.questions import HEADER, ITEMS, TABLES, asked, gist, notices, problems, read, right_answers


@pytest.mark.parametrize(
    "save",
    [workbook, delimited, lambda rows: delimited(rows, ";", "cp1251"), lambda rows: delimited(rows, "\t", "utf-16")],
)
@pytest.mark.parametrize("name", TABLES)
def test_every_table_gives_the_same_questions(name, save):
    found = read(save(TABLES[name]))
    assert (gist(found["items"]), found["problems"]) == (gist(ITEMS), [])


def test_a_number_that_is_also_an_answer_follows_its_column_or_is_queried():
    sums = ["2 + 1?", 2, 3, 4, 5, 3]
    assert right_answers(delimited([HEADER, sums, ["Sky?", "red", "blue", "", "", 2]])) == ["4", "blue"]
    assert right_answers(delimited([HEADER, sums, ["Sky?", "red", "blue", "", "", "blue"]])) == ["3", "blue"]
    assert right_answers(delimited([[*HEADER[:5], "Right answer text"], sums])) == ["3"]
    assert right_answers(delimited([[*HEADER[:5], "Right answer number"], sums])) == ["4"]
    assert problems(delimited([HEADER, sums]))[0].startswith("row 2: “3” may be an answer’s text or its place")


def test_a_cyrillic_letter_among_latin_ones_is_queried():
    table = [HEADER, ["One?", *"wxyz", "D"], ["Two?", *"wxyz", "В"]]
    assert problems(delimited(table)) == ["row 3: “В” may be a Latin or a Cyrillic letter. Write the answer’s number."]


def test_each_bad_row_is_named_and_other_types_are_skipped():
    table = [
        ["Question", "Question type", "A", "B", "C", "Correct"],
        ["Gap?", "", "x", "", "z", "C"],
        ["Empty?", "", "x", "", "z", "B"],
        ["None?", "", "x", "y", "z", ""],
        ["", "", "x", "y", "z", "1"],
        ["Two?", "Checkbox", "x", "y", "z", "1, 3"],
        ["Why?", "Open-Ended", "", "", "", ""],
    ]
    assert right_answers(workbook(table)) == ["z"]
    assert problems(workbook(table)) == [
        "row 3: The right answer is given as “B”, but there is no such answer.",
        "row 4: The right answer is not given.",
        "row 5: The question has no text.",
        "row 6: Skipped: this question has several right answers.",
        "row 7: Skipped: this is not a question with a choice of answers.",
    ]


@pytest.mark.parametrize("lacking", ["Question", "Answer 2", "Right answer"])
def test_a_header_that_lacks_a_column_is_told_which(lacking):
    header = [name for name in ("Question", "Answer 1", "Answer 2", "Right answer") if name != lacking]
    assert problems(delimited([["My quiz"], header, ["a", "b", "c"]])) == [
        f"row 2: The header has no column “{lacking}”."
    ]


def test_a_right_answer_beside_other_numbers_is_not_taken_for_a_place():
    body = "Ног у курицы?;2;4;6;8\nСердец у осьминога?;3;1;2;8"
    assert right_answers(f"Вопрос;Правильный ответ;Ответ 2;Ответ 3;Ответ 4\n{body}") == ["2", "3"]
    [fault] = problems(f"Вопрос;Правильный ответ;Вариант 1;Вариант 2;Вариант 3\n{body}")
    assert "themselves or their places" in fault


def test_a_column_counted_from_zero_and_two_answers_made_into_a_decimal_are_named():
    zero, decimal = problems("Question;A;B;Right answer number\nOne?;x;y;0\nTwo?;x;y;1.2")
    assert ("counted from 1" in zero, "several right answers" in decimal) == (True, True)


@pytest.mark.parametrize(
    ("value", "number_format", "shown"),
    [
        (0.5, "# ?/?", "1/2"),
        (1.25, "# ?/?", "1 1/4"),
        (3.14159, "0.00", "3.14"),
        (4, "0.0", "4"),
        (time(12, 30), "h:mm", "12:30"),
    ],
)
def test_a_workbooks_number_reads_as_its_author_saw_it(value, number_format, shown):
    book = Workbook()
    book.active.append(["Question", "A", "B", "Right answer number"])
    book.active.append(["Which?", value, "other", 1])
    book.active["B2"].number_format = number_format
    book.save(saved := BytesIO())
    assert right_answers(saved.getvalue()) == [shown]


def test_a_number_that_only_its_column_explains_is_marked_for_checking():
    body = "2+2?,3,4,5,6,4\nSky?,red,blue,,,2"
    [notice] = notices(f"Question,A,B,C,D,Right answer\n{body}")
    assert notice.startswith("row 2: Check this: “4” may be an answer’s text or its place")
    assert notices(f"Question,A,B,C,D,Right answer number\n{body}") == []


@pytest.mark.parametrize(
    "table",
    [
        [["Вопрос", "Варианты ответов", "Ответ"], ["Кто?", "а) ёж\nб) бобр\nв) крот", "б"]],
        [["Питання", "Варіанти", "Правильна відповідь"], ["Кто?", "А) ёж Б) бобр В) крот", "Б) бобр"]],
        [["Question", "Options", "Correct"], ["Кто?", "ёж; бобр; крот", "бобр"]],
        [["Question", "Answers", "Correct"], ["Кто?", "ёж, бобр, крот", "2"]],
        [["Вопрос", "Ответы"], ["Кто?", "ёж\nбобр (верно)\nкрот"]],
        [["Вопрос", "А", "Б", "В"], ["Кто?", "ёж", "*бобр", "крот"]],
        [["Вопрос", "А", "Б", "В", "Ответ"], ["Кто?", "а) ёж", "б) бобр", "в) крот", "б) бобр"]],
        [["Вопрос", "А", "Б", "В", "Ответ"], ["Кто?", "ёж", "бобр", "крот", "Бобр."]],
        [["Кто?", "ёж", "бобр", "крот", "бобр"]],
        [["1", "Кто?", "ёж", "бобр", "крот", "Б"]],
    ],
)
@pytest.mark.parametrize("save", [workbook, delimited])
def test_home_made_tables(table, save):
    assert asked(save(table)) == ["Кто? | ёж | =бобр | крот"]


def test_wrong_answers_may_share_a_cell():
    assert asked("Question,Right answer,Wrong answers\nWho?,owl,bat; cat") == ["Who? | =owl | bat | cat"]


def test_a_table_with_no_header_is_marked_for_checking():
    assert "with no header" in notices("Who?,bat,owl,2\nWhat?,pen,ink,1")[0]
