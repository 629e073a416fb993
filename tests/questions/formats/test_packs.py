from io import BytesIO

import pytest
from PIL import Image

from tests.importing.documents import Paper, bold
from tests.questions.formats.every_type import BEAVER, LAKE, PACK, items, read, rounds, said


@pytest.mark.parametrize("encoding", ["utf-8", "koi8-r", "cp1251", "utf-16"])
def test_a_pack_from_the_base(encoding):
    content = PACK.replace("\n", "\r\n").encode(encoding)
    beaver, lake, fir, blitz = items(content)
    assert beaver == {
        "type": "typed",
        "text": "Этот зверь валит деревья без топора и строит плотины без чертежей, а "
        "Канада поместила его на монету в пять центов. Назовите его.",
        "accept": ["Бобр", "Бобёр", "канадский бобр"],
        "reject": ["Выдра"],
        "comment": "Резцы у него растут всю жизнь, поэтому грызть ему приходится даже тогда, когда строить нечего.",
    }
    assert lake == {"type": "typed", "text": "Перед вами контур озера. Какого?", "accept": ["Озеро Байкал", "Байкал"]}
    assert fir["text"] == "Зимой и летом\nодним цветом\nО чём эта загадка?"
    note, rule = fir["comment"].split("\n")
    assert (fir["accept"], note) == (["Ель"], '[Ведущему: не произносить слово "дерево".]')
    assert rule.endswith(": По смыслу")
    assert (blitz["text"].count("\n"), blitz["accept"]) == (3, ["Сова; Лягушка; Жук"])
    assert rounds(content) == [("Разминка", [1, 2]), ("2 тур", [3, 4])]


def test_what_is_lost_is_named_with_its_question():
    (picture,), (note, blitz) = said(PACK, "problems"), said(PACK)
    assert picture.startswith("question 2, line 37: “20270002.jpg” is left out")
    assert "note for the host" in note
    assert "several parts" in blitz


@pytest.mark.parametrize(
    "text",
    [
        "Тур 1\nВопрос 1: {0}\nОтвет: Бобр.\nТур 2\nВопрос 2: {1}\nОтвет: Байкал.",
        "Наш вечер\n\nТур 1\n\nВопрос 1.\n{0}\n\nОтвет:\n\nБобр\n\nТур 2\n\nВопрос 1.\n{1}\n\nОТВЕТ : Байкал",
        "Тур 1.\nВопрос №1. {0} Ответ: Бобр. Автор: мы.\nТур 2:\nВопрос № 2. {1} Ответ: Байкал.",
        "## Тур 1\n**Вопрос 1.** {0}\n**Ответ:** Бобр\n---\n## Тур 2\n**Вопрос 2.** {1}\n**Ответ:** Байкал",
        "Тур 1\nВопрос: {0}\nОтвет — Бобр\nТур 2\nВопрос: {1}\nОтвет — Байкал",
        "Тур 1\nЗапитання 1: {0}\nВідповідь: Бобр\nДжерело: ліс\nТур 2\nПитання 2: {1}\nВідповідь: Байкал",
        "Тур 1\n1. {0}\nОтвет: Бобр.\nТур 2\n1. {1}\nОтвет: Байкал.",
        "Тур 1\n\n1. {0} (Бобр)\n\nТур 2\n\n12. {1} (Байкал).",
        "Тур 1\n{0} — Бобр\nТур 2\n{1} – Байкал",
        "Тур 1\n{0}\n(Бобр)\n\nТур 2\n{1}\n(Ответ: Байкал)",
        "Тур 1\n10) {0} Ответ: Бобр\nТур 2\n11) {1} (Ответ: Байкал)",
        "Тур 1\n1. {0}\nТур 2\n2. {1}\n\nОтветы:\n1. Бобр\n2. Байкал",
    ],
)
def test_the_ways_that_people_type_it(text):
    content = text.format(BEAVER["text"], LAKE["text"])
    assert (items(content), said(content)) == ([BEAVER, LAKE], [])
    assert rounds(content) == [("Тур 1", [1]), ("Тур 2", [2])]


@pytest.mark.parametrize("label", ["Вопрос 1.", "1."])
def test_the_fields_under_an_answer(label):
    text = f"{label} Кто строит плотины?\nОтвет: Бобр.\nЗачёт: бобёр, бобры.\nНезачёт: выдра.\nКомментарий: Он грызун."
    assert items(f"{text}\nВремя: 1 мин\nБаллы: 2\nИсточник: лес") == [
        BEAVER
        | {"accept": ["Бобр", "бобёр", "бобры"], "reject": ["выдра"], "comment": "Он грызун."}
        | {"time_s": 60, "points": 2}
    ]


def test_no_field_that_tells_the_answer_stays_in_the_question():
    text = "Тур 3 Лес\nВопрос 1 Кто строит плотины?\nЗачёт: бобёр\nОтвет: Бобр\nон грызун"
    assert items(text) == [BEAVER | {"accept": ["Бобр", "бобёр"], "comment": "он грызун"}]
    assert rounds(text) == [("Тур 3 Лес", [1])]


def test_a_pack_past_the_limit_is_refused():
    assert "more than 20000" in said("Вопрос 1: Кто?\nОтвет: Я\n" * 20_001, "problems")[0]


def test_commas_do_not_part_an_answer_that_names_two_things():
    [item] = items("Вопрос 1: Две реки?\nОтвет: Волга и Дон.\nЗачёт: Дон, Волга.")
    assert item["accept"] == ["Волга и Дон", "Дон, Волга"]


def test_lines_that_only_look_like_labels_stay_in_their_field():
    [item] = items(
        "Вопрос 1:\nАвтор: неизвестен.\nВопрос: кто плыл?\nОтвет: не я.\n\nОтвет:\nТур Хейердал.\n\n"
        "Комментарий:\nТур Хейердал плыл на плоту."
    )
    assert item["text"] == "Автор: неизвестен.\nВопрос: кто плыл?\nОтвет: не я."
    assert (item["accept"], item["comment"]) == (["Тур Хейердал"], "Тур Хейердал плыл на плоту.")


def test_a_question_with_answers_to_choose_from_keeps_them():
    choice, _ = items("Вопрос 1: Кто ухает?\nа) ёж\nб) сова\nОтвет: б\nВопрос 2: Самое глубокое озеро?\nОтвет: Байкал")
    assert choice["answers"] == [{"text": "ёж", "correct": False}, {"text": "сова", "correct": True}]


@pytest.mark.parametrize(
    ("broken", "cause"),
    [
        ("Кто?\nКомментарий: забыли", "The right answer is not given"),
        ("Кто?\nОтвет: ёж\nА кто ещё?\nОтвет: уж", "two answers"),
        ("(pic: 1.jpg)\nОтвет: ёж", "needs a picture"),
        ("Нарисуйте.\nОтвет: (pic: 1.jpg)", "needs a picture"),
        (f"{'Очень ' * 200}?\nОтвет: ёж", "longer than 1000"),
    ],
)
def test_a_question_that_cannot_be_carried_over_is_named_and_the_rest_are_kept(broken, cause):
    content = f"Вопрос 1: {BEAVER['text']}\nОтвет: Бобр\nВопрос 2: {broken}\nВопрос 3: {LAKE['text']}\nОтвет: Байкал"
    [problem] = said(content, "problems")
    assert problem.startswith("question 2, line 3: ")
    assert cause in problem
    assert read(content)["items"] == [BEAVER, LAKE]


def test_a_word_file_with_a_picture():
    Image.new("RGB", (8, 8)).save(picture := BytesIO(), "PNG")
    paper = Paper()
    paper.document.add_heading("Наш вечер")
    paper.document.add_heading("Звери", 2)
    paper.add(bold("Вопрос 1. "), BEAVER["text"])
    paper.add(bold("Ответ: "), "Бобр.")
    paper.add(bold("Тур 2"))
    paper.add(bold("Вопрос 2."))
    paper.document.add_picture(picture)
    paper.add(LAKE["text"])
    paper.add(bold("Ответ:"), " Байкал.")
    content = paper.saved()
    assert (items(content), rounds(content)) == ([BEAVER, LAKE], [("Звери", [1]), ("Тур 2", [2])])
    assert said(content, "problems") == [
        "question 2, line 6: The picture of “Самое глубокое озеро?” is left out: add it yourself."
    ]
