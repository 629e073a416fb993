"""Rosters as schools and camps write them. A line is a row, and a semicolon parts its cells."""

from functools import partial

import pytest

from console.importing.reading import Reading, read_with
from console.shifts.roster_file import read_for_preview
from models import Team
from runtime.database.transactions import transaction
from tests.importing.documents import Paper, bold
from tests.importing.files import ods, workbook, xls
from tests.importing.previewing import answer
from tests.importing.test_ordinary import EXPECTED, FOLDER
from tests.shifts.camp import enrol, import_roster, preview
from tests.shifts.test_enrolment import roster
from tests.shifts.test_preview import URL, save
from tests.shifts.test_roster_file import names, read


def rows(text):
    return [line.split(";") for line in text.split("\n")]


def listed(content):
    return "; ".join(f"{name}/{team}" if team else name for name, team in names(content))


def notices(content):
    return " ".join(notice["message"] for notice in read(content).get("notices", ()))


TWO = "Марта Лесова/Совы; Тимур Речкин/Ежи"
KINDS = [
    # No header
    ("Лесова Марта\nРечкин Тимур", "Лесова Марта; Речкин Тимур"),
    ("1. Ida Moss\n2) Sam Reed\n- Kit O’Neil", "Ida Moss; Sam Reed; Kit O’Neil"),
    ("Марта\nТимур", "Марта; Тимур"),
    ("Список учасників табору\n\nОлесь Бондар\nЄва Їжак", "Олесь Бондар; Єва Їжак"),
    ("Moss, Ida\nvan der Berg, Sam", "Ida Moss; Sam van der Berg"),
    ("1;Марта Лесова;12\n2;Тимур Речкин;13\n3;Зоя Ким;12", "Марта Лесова; Тимур Речкин; Зоя Ким"),
    ("Лесова;Марта;1 отряд\nПолевая;Зоя;2 отряд", "Марта Лесова/1 отряд; Зоя Полевая/2 отряд"),
    ("Ida Moss;Owls\nSam Reed;Owls\nKit Fern;Foxes", "Ida Moss/Owls; Sam Reed/Owls; Kit Fern/Foxes"),
    ("Марта Лесова - 1 отряд\nТимур Речкин (отряд 2)", "Марта Лесова/1 отряд; Тимур Речкин/отряд 2"),
    ("Camp Pinewood\nIda Moss\nSam Reed\nKit Fern\nPrinted on 12 July", "Ida Moss; Sam Reed; Kit Fern"),
    ("Students of 5B\nIda Moss\nDe La Cruz, Sam", "Ida Moss; Sam De La Cruz"),
    # Headings of exports and forms
    ("StudentId;StudentLastName;StudentFirstName\n7;Moss;Ida", "Ida Moss"),
    ("Child's forename;Child's surname;Parent first name;Parent last name\nIda;Moss;Eve;Stone", "Ida Moss"),
    ("first;last;team name\nIda;Moss;Owls", "Ida Moss/Owls"),
    ("ID_УЧЕНИКА;ФАМИЛИЯ_УЧАЩЕГОСЯ;ИМЯ_УЧАЩЕГОСЯ;ФИО_РОДИТЕЛЯ\n7;Лесова;Марта;Лесова Ия", "Марта Лесова"),
    ("№ з/п;Прізвище, ім’я, по батькові учня;Загін\n1;Бондар Олесь Ілліч;3", "Бондар Олесь Ілліч/3"),
    ("№ п/п;Ф.И.О. ребенка полностью;ФИО (мама)\n1;2;3\n1;Лесова Марта;Лесова Ия", "Лесова Марта"),
    ("Отметка времени;Как тебя зовут?;Укажите ваш отряд\n1.07;Марта Лесова;Совы", "Марта Лесова/Совы"),
    ("Participant;Name;Surname\n17;Ida;Moss", "Ida Moss"),
    ("Pupil;Age\nIda Moss;12", "Ida Moss"),
    ("Фамилия;Имя Отчество\nЛесова;Марта Ильинична", "Марта Ильинична Лесова"),
    ("Name;Surname\nIda Moss;Moss", "Ida Moss"),
    ("ПІБ;Загін\nБондар, Олесь;1", "Олесь Бондар/1"),
    ("name.first;name.last;team\nIda;Moss;1.0", "Ida Moss/1"),
    # A header in two rows
    ("Ребёнок;;Отряд\n\nФамилия;Имя;\nКим;Ян;1", "Ян Ким/1"),
    ("№;Данные участника;;Отряд\n;Фамилия;Имя;\n1;Лесова;Марта;Совы\n2;Речкин;Тимур;Ежи", TWO),
    ("Лагерь;;Июль;\n№;ФИО;;Отряд\n;Фамилия;Имя;\n1;Лесова;Марта;Совы\n2;Речкин;Тимур;Ежи", TWO),
    ("Дитина;;Батьки;;Загін\nПрізвище;Ім’я;Прізвище;Ім’я;\nБондар;Олесь;Коваль;Ія;1", "Олесь Бондар/1"),
    ("Name;;Cabin\nFirst;Last;\nIda;Moss;Owls", "Ida Moss/Owls"),
    ("Ребёнок;\nФамилия;Имя\nЛесова;Марта", "Марта Лесова"),
    ("ФИО;Отряд;Посещение;\n;;пн;вт\nМарта Лесова;Совы;1;1\nТимур Речкин;Ежи;;1", TWO),
    ("Имя;Фамилия;Отряд\nМарта;Лесова;Совы\n\nОтряд;Фамилия;Имя\nЕжи;Речкин;Тимур", TWO),
    ("№;ФИО;;;Отряд\n1;Лесова;Марта;Ильинична;Совы\n2;Речкин;Тимур;;Ежи", TWO),
    ("Name;;Cabin\nIda;Moss;Owls", "Ida Moss/Owls"),
    ("№;Ребёнок;;Отряд\nшт.;;;\n;Фамилия;Имя;\n1;Лесова;Марта;Совы\n2;Речкин;Тимур;Ежи", TWO),
    # Teams as heading rows
    (
        "ФИО\nОтряд 1\nЯн Ким\nОтряд 2 «Ёжики»\nЛев Цой\nТретий отряд\nИя Пак",
        "Ян Ким/Отряд 1; Лев Цой/Отряд 2 «Ёжики»; Ия Пак/Третий отряд",
    ),
    (
        "Перший загін:\nЯн Кім\n2-й загін\nЛев Цой\nЗагін «Сови»\nІя Пак",
        "Ян Кім/Перший загін; Лев Цой/2-й загін; Ія Пак/Загін «Сови»",
    ),
    ("Name\nTeam Owls\nIda Moss\nSecond cabin\nSam Reed", "Ida Moss/Team Owls; Sam Reed/Second cabin"),
    ("№;Фамилия;Имя\n5 «А» класс;;\n1;Ким;Ян\n5Б;;\n1;Цой;Лев", "Ян Ким/5 «А» класс; Лев Цой/5Б"),
    (
        "№;ФИО\nОтряд 1;Вожатая: Ия Пак\n1;Ян Ким\nОтряд 2 (вожатый Цой), 9 чел.;\n1;Лев Цой",
        "Ян Ким/Отряд 1; Лев Цой/Отряд 2",
    ),
    ("Отряд 1\n№;ФИО\n1;Ян Ким\n\nОтряд 2\n№;ФИО\n1;Лев Цой", "Ян Ким/Отряд 1; Лев Цой/Отряд 2"),
    ("Список детей 3-го отряда\nФИО;Возраст\nЯн Ким;12\nВсего: 1\nДиректор ______", "Ян Ким/3 отряд"),
    ("Отряд;ФИО\nСовы;\n;Марта Лесова\nЕжи;\n;Тимур Речкин", TWO),
    ("Совы\nМарта Лесова\nЯн Ким\nЕжи\nТимур Речкин", "Марта Лесова/Совы; Ян Ким/Совы; Тимур Речкин/Ежи"),
    ("№;ФИО\nСовы;\n1;Марта Лесова\nЕжи;\n1;Тимур Речкин", TWO),
    ("Отряд 1;Отряд 2\nЯн Ким;Лев Цой\nИя Пак;", "Ян Ким/Отряд 1; Ия Пак/Отряд 1; Лев Цой/Отряд 2"),
    ("Отряд;Имя\n1;Ян\n;Ия\n2;Лев\n;Зоя", "Ян/1; Ия/1; Лев/2; Зоя/2"),
    ("ФИО\nОтряд «Совы» №2\nЯн Ким\nЗапасные:\nЛев Цой", "Ян Ким/Отряд «Совы» №2; Лев Цой/Запасные"),
    ("Team;Name\nOwls;\nOwls;Ida", "Ida/Owls"),
    (
        "Отряд 1\nМальчики:\nЯн Ким\nЛев Цой\nДевочки:\nИя Пак\nЗоя Ли",
        "Ян Ким/Отряд 1; Лев Цой/Отряд 1; Ия Пак/Отряд 1; Зоя Ли/Отряд 1",
    ),
    ("ФИО;Отряд\nЯн Ким;1\nЛев Цой;-//-\nИя Пак;то же\nЗоя Ли;2", "Ян Ким/1; Лев Цой/1; Ия Пак/1; Зоя Ли/2"),
    # People who look like something else
    (
        "ФИО\nПервых Ян\nОтрядов Лев\nТретьяк Ия\nЛанка Зоя\nDan Crew",
        "Первых Ян; Отрядов Лев; Третьяк Ия; Ланка Зоя; Dan Crew",
    ),
    ("Name;Surname\nIda;Bunk\nKit;Child\nSam;Leader", "Ida Bunk; Kit Child; Sam Leader"),
]


@pytest.mark.parametrize("save_as", [str, lambda text: workbook(rows(text))], ids=["text", "xlsx"])
@pytest.mark.parametrize(("text", "people"), KINDS, ids=range(len(KINDS)))
def test_a_roster_reads_as_its_author_meant(text, people, save_as):
    assert listed(save_as(text)) == people


SHEETS = [
    ({"Сови": "ПІБ\nЯн Кім", "Їжаки": "ПІБ\nЛев Цой"}, "Ян Кім/Сови; Лев Цой/Їжаки"),
    ({"Cabin 1": "Ida Moss", "Cabin 2": "Ida Moss"}, "Ida Moss/Cabin 1; Ida Moss/Cabin 2"),
    ({"1": "Имя;Фамилия\nЯн;Ким", "2": "Имя;Фамилия\nЛев;Цой"}, "Ян Ким/1; Лев Цой/2"),
    ({"Лист1": "ФИО\nЯн Ким", "Лист2": "ФИО\nЛев Цой"}, "Ян Ким; Лев Цой"),
    ({"Дети": "ФИО\nЯн Ким", "Вожатые": "ФИО\nЛев Цой"}, "Ян Ким"),
    ({"Список": "ФИО\nЯн Ким"}, "Ян Ким"),
    ({"Все": "ФИО\nЯн Ким\nЛев Цой", "Совы": "ФИО\nЯн Ким", "Ежи": "ФИО\nЛев Цой"}, "Ян Ким/Совы; Лев Цой/Ежи"),
    (
        {"Fees": "Name;Paid\nIda Moss;5\nSam Reed;5", "Cabins": "Surname;Name;Cabin\nReed;Sam;Owls"},
        "Ida Moss; Sam Reed/Owls",
    ),
    ({"Липень": "ПІБ\nЯн Кім\nЯн Кім", "Внески": "ПІБ\nКім Ян\nКім Ян\nЛев Цой"}, "Ян Кім; Ян Кім; Лев Цой"),
]


@pytest.mark.parametrize("save_as", [workbook, xls, ods])
@pytest.mark.parametrize(("sheets", "people"), SHEETS, ids=range(len(SHEETS)))
def test_sheets_are_teams_or_the_same_people_again(sheets, people, save_as):
    assert listed(save_as(**{title: rows(text) for title, text in sheets.items()})) == people


def test_a_word_document_has_a_table_or_a_list_under_each_heading():
    tables, lists = Paper(), Paper()
    for team, name in (("Отряд 1", "Ян Ким"), ("Отряд 2", "Лев Цой")):
        for paper in (tables, lists):
            paper.add(bold(team))
        tables.table([bold("№"), bold("ФИО")], ["1", name])
        lists.add(name, listed=lists.new_list(("decimal", "%1.")))
    assert listed(tables.saved()) == listed(lists.saved()) == "Ян Ким/Отряд 1; Лев Цой/Отряд 2"


@pytest.mark.parametrize(
    ("spellings", "teams"),
    [
        ("1|Отряд 1|1 отряд|Отряд №1|1-й отряд|первый отряд|I отряд|01", ["Отряд 1"]),
        ("Загін 2|2-й загін|Другий загін|загін № 2", ["Загін 2"]),
        ("Owls.|Owls|owls|“Owls”", ["Owls"]),
        ("5 А|5А|5-а|5 «А»|5A|5 Б", ["5 А", "5 Б"]),
        ("2|Отряд 2 «Ёжики»|Ежики", ["Отряд 2 «Ёжики»"]),
        (
            "Отряд 1|Команда 1|1.1|11|Друг|2|C|C++|🦉|🦊",
            ["Отряд 1", "Команда 1", "1.1", "11", "Друг", "2", "C", "C++", "🦉", "🦊"],
        ),
    ],
)
def test_a_team_is_one_however_it_is_spelled(spellings, teams):
    people = names("Имя;Отряд\n" + "\n".join(f"Гном;{team}" for team in spellings.split("|")))
    assert list(dict.fromkeys(team for _, team in people)) == teams


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Name;Class\nIda Moss;5B", "Are these the teams: 5B?"),
        ("ФИО\nЯн Ким\nВожатая: Ия Пак", "What is “Вожатая: Ия Пак”?"),
        ("ФИО\nЯн Ким\nСовы\nЛев Цой", "What is “Совы”?"),
        ("Name\nIda Moss, Sam Reed", "one person’s name"),
        ("Name\nKit Mьller", "mixes Latin and Cyrillic"),
        ("Фамилия;Как звать\nКим;Ян", "none of first names"),
        ("Ida\nNick\nSam", "the rows above it are not read"),
        ("Ida Moss;Team 1", "is a guess"),
        ("Имя;Род\nЯн;Ким", "“Род” is not read"),
        ('Name;Team\n"Ida Moss\nSam Reed";1', "one person’s name"),
    ],
)
def test_what_may_be_misread_is_pointed_out(text, words):
    assert words in notices(text)


@pytest.mark.parametrize("text", ["Kiddo;Hut\nIda Moss;1", "Совы;Ежи\nЯн Ким;Лев Цой", "Who is it;Age\nIda Moss;12"])
def test_headings_that_are_not_known_never_become_a_player(text):
    assert read(text)["items"] == []


@pytest.mark.parametrize("name", [name for name in EXPECTED if name.startswith("roster") and "items" in EXPECTED[name]])
def test_the_console_saves_an_ordinary_roster_with_no_more_taps(console, name):
    page = preview(console, (FOLDER / name).read_bytes())
    assert save(console, page) == {item["name"]: item["team"] for item in EXPECTED[name]["items"]}


def test_another_spelling_joins_the_shifts_team(site, console):
    import_roster(console, "Имя;Отряд\nЯга;1")
    import_roster(console, "Имя;Отряд\nЯга;Отряд №1\nБаюн;Отряд №1", shift=1)
    enrol(site, [{"login": "kolobok", "team": "1 отряд"}])
    assert roster() == {"Яга": "1", "Баюн": "1", "kolobok": "1"}


def test_the_same_roster_again_keeps_the_names_that_teams_were_given_since(site, console):
    import_roster(console, text := "Имя;Отряд\nЯга;1\nБаюн;1\nЛеший;2")
    with transaction():
        for old, new in (("1", "Совы"), ("2", "Ежи")):
            Team.update(name=new).where(Team.name == old).execute()
    import_roster(console, f"{text}\nКощей;2", shift=1)
    assert (roster(), Team.select().count()) == ({"Яга": "Совы", "Баюн": "Совы", "Леший": "Ежи", "Кощей": "Ежи"}, 2)
    page = answer(console, f"{URL}?shift=1", preview(console, text, shift=1), {"answer::renamed 1": "move"})
    assert "Moves from the team “Совы”" in page.text


@pytest.mark.parametrize(
    ("text", "asked"),
    [
        ("Лесная Сказка\nЛесова Марта\nРечкова Ия\nПолевая Зоя\nКотов Ян", ["Лесная Сказка"]),
        ("Happy Valley\n\nIda Moss\nSam Reed\nKit Fern", ["Happy Valley"]),
        ("Happy Valley\n1. Ida Moss\n2. Sam Reed", ["Happy Valley"]),
        ("Red Foxes\nIda Moss\nSam Reed\n\nBlue Jays\nKit Fern\nAnn Lee", ["Red Foxes", "Blue Jays"]),
        ("Ida Moss\n\nSam Reed\n\nKit Fern\n\nAnn Lee", []),
        ("Лесова Марта\nКотов Ян\nКим Зоя\n\nРечкова Ия\nЦой Лев", []),
    ],
)
def test_a_title_that_reads_like_a_name_is_asked_about(text, asked):
    found = read(text)
    messages = [each["message"] for each in [*found["problems"], *found.get("notices", ())]]
    assert [message.partition("?")[0] for message in messages] == [f"What is “{title}”" for title in asked]


def test_a_childs_row_is_not_offered_as_the_header_for_naming_a_team():
    text = "Кто;Где\nЯн Ким;1\nЛев Цой;Отряд 1\nИя Пак;2"
    reading = read_with(partial(read_for_preview, "UTC"), text.encode(), Reading())
    assert reading.grids[""].header_row is None


def test_a_number_in_words_may_be_the_team_in_figures():
    asked = notices("ПІБ;Загін\nЯн Кім;1\nЛев Цой;перший\nІя Пак;ІІ\nЗоя Лі;2")
    assert "Are “перший” and “1” one team?" in asked
    assert "Are “ІІ” and “2” one team?" in asked
