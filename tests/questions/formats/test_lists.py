import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.questions.formats.questions import asked, notices, problems, read, right_answers


def test_an_aiken_question_may_begin_with_an_initial():
    assert read("А. С. Пушкин написал:\nА) Руслана\nБ) Муму\nОтвет: А")["items"][0]["text"] == "А. С. Пушкин написал:"


def test_aiken_with_the_usual_russian_key():
    assert right_answers("Сколько?\nА) один\nБ) два\nПравильный ответ: Б") == ["два"]


FOREST = ["Кто строит плотины? | ёж | =бобр | крот", "Сколько ног у жука? | =6 | 8"]
FIRST, SECOND = "Кто строит плотины?", "Сколько ног у жука?"
WAYS = {
    "key as text": f"{FIRST}\nа) ёж\nб) бобр\nв) крот\nПравильный ответ: Бобр.\n{SECOND}\nа) 6\nб) 8\nОтвет: 6",
    "key as both": f"1. {FIRST}\nА. ёж\nБ. бобр\nВ. крот\nОтвет — Б. бобр\n"
    f"2. {SECOND}\nА. 6\nБ. 8\nВерный ответ: А (6)",
    "key on its own line": f"Вопрос 1:\n{FIRST}\nа) ёж\nб) бобр\nв) крот\nОтвет:\nб\n\nВопрос 2:\n"
    f"{SECOND}\nа) 6\nб) 8\nОтвет:\nа",
    "no colon": f"Q1. {FIRST}\n(a) ёж\n(b) бобр\n(c) крот\nThe correct answer is B.\n"
    f"Q2. {SECOND}\n(a) 6\n(b) 8\nAnswer A",
    "Ukrainian test": f"1. {FIRST}\nА ёж\nБ бобр\nВ крот\nВідповідь: Б\n\n"
    f"2. {SECOND}\nА\t6\nБ\t8\nПравильна відповідь – А",
    "numbers in numbers": f"1. {FIRST}\n1. ёж\n2. бобр\n3. крот\nОтвет: 2\n2. {SECOND}\n1. 6\n2. 8\nОтвет: 1",
    "a number that goes on": f"3. {FIRST}\n1. ёж\n2. бобр +\n3. крот\n4. {SECOND}\n1. 6 +\n2. 8",
    "no spaces": f"1){FIRST}\nа)ёж\nб)бобр\nв)крот\nОтвет:б\n2){SECOND}\nа)6\nб)8\nответ:А)",
    "list commas": f"№1 {FIRST}\nа) ёж;\nб) бобр;\nв) крот.\nОтвет: б\n№2 {SECOND}\nа) 6,\nб) 8.\nОтвет: а",
    "in a line": f"1. {FIRST} а) ёж; б) бобр; в) крот. Ответ: б\n2. {SECOND}\n1) 6 2) 8 (Ответ: 1)",
    "in columns": f"1. {FIRST}\nа) ёж     в) крот\nб) бобр\nОтвет: б\n2. {SECOND}\nA. 6\tB. 8\nОтвет: A",
    "spaced out": f"1. {FIRST}\n\nа) ёж\n\nб) бобр\n\nв) крот\n\nОтвет: б\n\n---\n\n"
    f"2. {SECOND}\n\nа) 6\n\nб) 8\n\nОтвет: а",
    "signs": f"{FIRST}\nа) ёж\n+б) бобр\nв) крот\n{SECOND}\nа) 6 (верно)\nб) 8",
    "stars and ticks": f"{FIRST}\nа) ёж\nб) бобр*\nв) крот\n\n{SECOND}\nа) 6 ✅\nб) 8",
    "a sign and a key": f"{FIRST}\nа) ёж\nб) бобр ✓\nв) крот\nОтвет: б\n{SECOND}\n*а) 6\nб) 8\nОтвет: а",
    "plus and minus": f"{FIRST}\n- ёж\n+ бобр\n- крот\n\n{SECOND}\n- [x] 6\n- [ ] 8",
    "bullets": f"{FIRST}\n• ёж\n• бобр\n• крот\nОтвет: бобр\n{SECOND}\nВарианты ответов:\n- 6\n- 8\nОтвет: 6",
    "no letters": f"{FIRST}\nёж\nбобр\nкрот\nОтвет: бобр\n\n{SECOND}\n6\n8\nОтвет: 6",
    "from a chat": f"**1. {FIRST}**\nA) ёж\n**B) бобр**\nC) крот\n\n### 2. {SECOND}\n- A) 6\n- B) 8\n\n✅ **Ответ:** A",
    "remarks": f"{FIRST}\nа) ёж\nб) бобр\nв) крот\nОтвет: б\nПояснение:\nОн валит деревья.\nВ лесу их много.\n"
    f"Источник: учебник\n\n{SECOND}\nа) 6\nб) 8\nПодсказка: он насекомое\nОтвет: а. Комментарий: как у всех",
    "keys at the end": f"1. {FIRST}\nа) ёж\nб) бобр\nв) крот\n2. {SECOND}\nа) 6\nб) 8\n\nОтветы: 1-б, 2-а",
    "keys in a column": f"1. {FIRST}\n1) ёж\n2) бобр\n3) крот\n2. {SECOND}\n1) 6\n2) 8\nAnswer key\n1. бобр\n2. 1",
    "keys in a table": f"1. {FIRST}\nа) ёж\nб) бобр\nв) крот\n"
    f"2. {SECOND}\nа) 6\nб) 8\nКлюч к тесту\n№\t1\t2\nОтвет\tб\tа",
    "a table of keys with no heading": f"1. {FIRST}\nа) ёж\nб) бобр\nв) крот\n"
    f"2. {SECOND}\nа) 6\nб) 8\n\nВопрос\t1\t2\nОтвет\tб\tа",
    "rounds": f"Викторина «Лес»\nТур 1\n1. {FIRST}\nа) ёж\nб) бобр\nв) крот\nОтвет: б\nТур 2\n"
    f"1. {SECOND}\nа) 6\nб) 8\nОтвет: а",
    "look-alike letters": f"{FIRST}\nA. ёж\nВ. бобр\nС. крот\nОтвет. В\n{SECOND}\nА) 6\nB) 8\nПравильный ответ А) 6",
    "named answers": f"{FIRST}\nВарианты: ёж, бобр, крот.\nОтвет: бобр\n"
    f"{SECOND}\nОтвет А: 6\nОтвет Б: 8\nВерный ответ: А",
    "a wrapped remark": f"{FIRST}\nа) ёж;\nб) бобр; +\nв) крот.\nПочему: он валит\nдеревья.\n{SECOND}\nа) 6 +\nб) 8",
    "a title": f"Наш лес\n\n{FIRST}\nа) ёж\nб) бобр\nв) крот\nОтвет: б\nРаунд 2\n{SECOND}\nа) 6\nб) 8\nОтвет: а",
}


@pytest.mark.parametrize("way", WAYS)
def test_a_list_reads_however_it_is_typed(way):
    assert asked(WAYS[way]) == FOREST


@pytest.mark.parametrize(
    ("text", "question"),
    [
        (
            "Зимой и летом одним цветом.\n\nЧто это?\nA) ель\nB) дуб\nANSWER: A",
            "Зимой и летом одним цветом.\n\nЧто это? | =ель | дуб",
        ),
        ("Кто?\nа) Л. Толстой\nб) А. Чехов\nОтвет: А. Чехов", "Кто? | Л. Толстой | =А. Чехов"),
        ("Кто?\nА. А. Блок\nБ. В. Хлебников\nОтвет: Б", "Кто? | А. Блок | =В. Хлебников"),
        ("Где?\nа) в земле\nб) в дупле\nв) в воде\nОтвет: в земле", "Где? | =в земле | в дупле | в воде"),
        (
            "The test tube is made\nof what?\nA) glass\nB) wood\nANSWER: A",
            "The test tube is made\nof what? | =glass | wood",
        ),
        ("A cat says\nA) mew\nB) woof\nANSWER: A", "A cat says | =mew | woof"),
        ("Which?\nA) C++\nB) A+\nC) +5\nD) 2**3**2\nANSWER: C", "Which? | C++ | A+ | =+5 | 2**3**2"),
        ("Sum?\na) (a + b) * 2\nb) a) and c)\nc) 1\nAnswer: a", "Sum? | =(a + b) * 2 | a) and c) | 1"),
        ("Why?\nA) It is\nvery long\nB) It is\nshort\nANSWER: B", "Why? | It is very long | =It is short"),
        (
            "5. Что верно?\n1) снег бел\n2) лёд горяч\nа) 1\nб) 2\nОтвет: а",
            "Что верно?\n1) снег бел\n2) лёд горяч | =1 | 2",
        ),
        (
            "Кто сказал:\n— Ку!\n— Ку-ку!\nа) сова\nб) кукушка\nОтвет: б",
            "Кто сказал:\n— Ку!\n— Ку-ку! | сова | =кукушка",
        ),
        ("2.5 + 1?\nа) 3.5\nб) 4\nОтвет: 3.5", "2.5 + 1? | =3.5 | 4"),
        ("2 + 2?\nа) 3\nб) 4\nв) 5\nг) 6\nОтвет: 4", "2 + 2? | 3 | =4 | 5 | 6"),
        ("Хто?\nа) їжак\nб) бобер\nв) кріт\nг) вовк\nґ) лис\nВідповідь: ґ", "Хто? | їжак | бобер | кріт | вовк | =лис"),
        ("Кто?\nа) ёж\nб) бобр\nв) крот\nОтвет: b", "Кто? | ёж | =бобр | крот"),
    ],
)
def test_what_only_looks_like_a_letter_or_a_mark_stays_text(text, question):
    assert asked(text) == [question]


@pytest.mark.parametrize(
    ("ending", "cause"),
    [
        ("Ответ: б) ёж", "name different answers"),
        ("Ответ: А. Чехов", "no such answer"),
        ("Ответ: в лесу", "no such answer"),
        ("Ответ: г", "no such answer"),
        ("Ответ: а, б", "several right answers"),
        ("Ответ: а и в", "several right answers"),
        ("Ответ:", "not given"),
        ("", "has no right answer"),
        ("а) лис\nОтвет: б", "the same letter"),
        ("в) лис\nОтвет: а", "the same letter"),
        ("г) **лис**\nд) волк +", "marked in different ways"),
        ("г) лис +\nд) волк +", "several right answers"),
        ("Ответ: а\n\nОтветы: 1-б, 2-а", "another answer"),
    ],
)
def test_an_unclear_right_answer_is_never_guessed(ending, cause):
    text = f"1. {FIRST}\nа) ёж\nб) бобр\nв) крот\n{ending}"
    assert (read(text)["items"], any(cause in problem for problem in problems(text))) == ([], True)


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ("2 + 2?\n1) 3\n2) 4\n3) 5\n4) 6\nОтвет: 4", "may be an answer’s text or its place"),
        ("Кто?\nа) ёж\nб) бобр\nв) крот\nОтвет: B", "is read as the answer “крот”"),
        ("Кто?\nа) **ёж**\nб) бобр\nОтвет: б", "“ёж” is marked"),
        ("Наш лес\n1. Кто?\nа) ёж\nб) бобр\nОтвет: б", "“Наш лес” above it is taken for a heading"),
    ],
)
def test_a_likely_reading_is_kept_with_a_notice(text, doubt):
    assert (len(asked(text)), [doubt in notice for notice in notices(text)]) == (1, [True])


def test_a_question_with_no_choice_is_skipped_and_joins_no_other():
    text = f"1. Кто ухает?\nОтвет: сова\n2. Назовите реку.\n3. {SECOND}\nа) 6\nб) 8\nОтвет: а"
    assert [item["text"] for item in read(text)["items"]] == [SECOND]
    assert [(each["where"], each["skipped"]) for each in read(text)["problems"]] == [("line 1", True), ("line 3", True)]


SCRAPS = sorted(
    {line for text in WAYS.values() for line in text.split("\n")} | {"Ответ:", "а)", "1.", "#", "-", "Источник:"}
)


@given(st.lists(st.sampled_from(SCRAPS), max_size=12))
def test_lines_in_any_order_give_questions_or_problems(lines):
    found = read("\n".join(lines))
    assert found["items"] or found["problems"]
