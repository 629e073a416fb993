import pytest

from scenarios.answer_order import labels
from tests.questions.formats.questions import asked, notices, read

DEPENDENT = [
    *("All of the above", "None of these.", "Both", "Neither of them", "All answers are correct", "Both A and B"),
    *(
        "Всё вышеперечисленное",
        "Все перечисленные",
        "Ни один из вариантов",
        "Нет правильного ответа",
        "Верны оба ответа",
    ),
    *("Ничего из перечисленного", "Верно А и Б", "И то, и другое", "1 и 2", "а), б)"),
    *("Усе перелічене вище", "Жодна з відповідей", "Немає правильної відповіді", "Усі відповіді правильні", "А і Б"),
]
INDEPENDENT = [
    "None",
    "All cats",
    "Все птицы",
    "Нет",
    "Above",
    "Vitamins A and B",
    "A",
    "1,2",
    "1/2",
    "7 и 8",
    "X and Y",
]


@pytest.mark.parametrize("answer", [*DEPENDENT, *INDEPENDENT])
def test_the_import_keeps_the_order_of_answers_that_speak_of_each_other(answer):
    [item] = read(f"Which?\nA) red\nB) blue\nC) {answer}\nANSWER: C")["items"]
    assert item.get("keep_order", False) is (answer in DEPENDENT)


@pytest.mark.parametrize(
    ("answers", "shown"),
    [
        (["red", "blue", "Both A and B"], "ABC"),
        (["red", "blue", "green", "Верно А и В"], "АБВГ"),
        (["red", "blue", "Верно А и В"], "ABC"),
        (["red", "blue", "1 и 2"], "123"),
        (["red", "blue", "All of the above"], ""),
        (["1 и 2", "1 и 3", "2 и 3"], ""),
    ],
)
def test_answers_are_labelled_as_they_name_each_other(answers, shown):
    assert labels(answers) == list(shown)


def test_a_file_that_gives_the_right_answer_apart_does_not_put_it_first():
    header = "Question,Right answer,Wrong answer 1,Wrong answer 2\n"
    assert asked(f"{header}Which?,All of the above,red,blue") == ["Which? | blue | red | =All of the above"]
    assert "gives them no order" in notices(f"{header}Which?,Both A and B,red,blue")[0]
