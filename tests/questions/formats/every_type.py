"""Files with questions of every type, and short ways to look at their reading."""

from console.importing.reading import report
from console.questions.formats.detecting import read_every_type

# As the base saves it: every label on a line of its own, and lines broken at 72 columns.
PACK = """\
Чемпионат:
Кубок лесной школы

Дата:
12-Jul-2027

Редактор:
Совет отряда

Тур:
Разминка

Вопрос 1:
Этот зверь валит деревья без топора и строит плотины без чертежей, а
Канада поместила его на монету в пять центов. Назовите его.

Ответ:
Бобр.

Зачет:
Бобёр; канадский бобр.

Незачет:
Выдра.

Комментарий:
Резцы у него растут всю жизнь, поэтому грызть ему приходится даже тогда,
когда строить нечего.

Источник:
   1. Учебник биологии.
   2. Монета.

Автор:
Совет отряда

Вопрос 2:
(pic: 20270002.jpg)
   Перед вами контур озера. Какого?

Ответ:
[Озеро] Байкал.

Зачет:
Точный ответ.

Тур:
2 тур

Вопрос 1:
   <раздатка>
   Зимой и летом
   одним цветом
   </раздатка>
   [Ведущему: не произносить слово "дерево".]
   О чём эта загадка?

Ответ:
Ель.

Зачет:
По смыслу.

Вопрос 2:
Блиц. Три вопроса по 20 секунд.
   1. Кто ухает?
   2. Кто квакает?
   3. Кто жужжит?

Ответ:
   1. Сова.
   2. Лягушка.
   3. Жук.
"""
BEAVER = {"type": "typed", "text": "Кто строит плотины?", "accept": ["Бобр"]}
LAKE = {"type": "typed", "text": "Самое глубокое озеро?", "accept": ["Байкал"]}
SHEET = [
    ["Тур", "Вопрос", "Ответ", "Зачёт", "Незачёт", "Комментарий", "Время, сек", "Баллы"],
    ["Звери", BEAVER["text"], "Бобр", "бобёр; канадский бобр", "выдра", "Он грызун.", 45, 2],
    ["", "Кто ухает?", "Сова", "", "", "", "", ""],
    ["Карта", LAKE["text"], "Байкал", "", "", "", 60, ""],
]
SHEET_ITEMS = [
    BEAVER
    | {"accept": ["Бобр", "бобёр", "канадский бобр"], "reject": ["выдра"], "comment": "Он грызун."}
    | {"time_s": 45, "points": 2},
    {"type": "typed", "text": "Кто ухает?", "accept": ["Сова"]},
    LAKE | {"time_s": 60},
]


def read(content, language="en"):
    return report(read_every_type, content.encode() if isinstance(content, str) else content, language)


def items(content):
    found = read(content)
    assert [each for each in found["problems"] if " is left out: " not in each["message"]] == []
    return found["items"]


def rounds(content):
    return [(each["title"], each["questions"]) for each in read(content).get("settings", {}).get("rounds", [])]


def said(content, what="notices"):
    return [f"{each['where']}: {each['message']}" for each in read(content).get(what, [])]
