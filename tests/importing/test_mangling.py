"""However a file is damaged, reading it gives items or a named problem."""

import json
from functools import cache
from io import BytesIO
from zipfile import ZipFile

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from console.cli.check import SUBJECTS
from console.importing.reading import report
from console.importing.sheets import delimited_rows, likeliest_delimiter
from console.importing.workbooks import read_sheets
from tests.importing.files import delimited, ods, repacked, workbook, xls
from tests.importing.test_ordinary import EXPECTED, FOLDER
from tests.questions.formats import every_type, questions
from tests.shifts.test_roster_file import ROWS as ROSTER
from tests.shifts.test_roster_kinds import KINDS, rows

POINTS = [
    ["Точка", "Куда идти", "Время на точке", "Штраф", "Коды", "Очки", "Доп. подсказка", "Через"],
    ["Маяк", "На свет", "2:30", "1", "A1; B2", "10; -5", "Выше", "90 s"],
    ["", "", "", "", "C3 (7)", "", "", ""],
]
POINTS_JSON = json.dumps([{"title": "Маяк", "round_s": 60, "codes": [{"value": "A1", "points": 2}]}]).encode()
SAVERS = (delimited, lambda table: delimited(table, ";", "utf-16"), workbook, xls, ods)
ODD_CELLS = [
    *"0-²½٣№=\"',;:({[%\n",
    "",
    "1e999",
    "9" * 5000,
    "Отряд",
    "Отряд ²",
    "Имя",
    "Ответ 9",
    "Код",
    "25:00:00",
    "Ж" * 300,
]

seeded = settings(
    derandomize=True, database=None, max_examples=60, deadline=None, suppress_health_check=list(HealthCheck)
)
subjects = pytest.mark.parametrize("subject", sorted({each["check"] for each in EXPECTED.values()} & set(SUBJECTS)))
splinters = st.binary(max_size=4) | st.sampled_from(ODD_CELLS).map(str.encode)
cells = st.sampled_from(ODD_CELLS) | st.text(st.characters(categories=["L", "N", "P", "S", "Zs"]), max_size=6)


def ordinary(subject):
    return {name: (FOLDER / name).read_bytes() for name in EXPECTED if EXPECTED[name]["check"] == subject}


@cache
def tables(subject):
    own = {
        "roster": [ROSTER, *(rows(text) for text, _ in KINDS)],
        "questions": list(questions.TABLES.values()),
        "quiz": [every_type.SHEET, *questions.TABLES.values()],
        "points": [POINTS],
    }
    found = list(own.get(subject, ()))
    for name, content in ordinary(subject).items():
        if name.endswith(".xlsx"):
            found += [[row.values for row in sheet] for sheet in read_sheets(content).values()]
        elif not name.endswith(".docx"):
            text = content.decode()
            found.append([row.values for row in delimited_rows(text, likeliest_delimiter(text))])
    return found


@cache
def files(subject):
    texts = {"questions": [text.encode() for text in questions.TEXTS.values()], "points": [POINTS_JSON]}
    texts["quiz"] = [every_type.PACK.encode(), *texts["questions"]]
    return [*ordinary(subject).values(), *texts.get(subject, ()), *(save(tables(subject)[0]) for save in SAVERS)]


def spliced(draw, content):
    content = bytearray(content)
    for _ in range(draw(st.integers(1, 4))):
        start, splinter = draw(st.integers(0, len(content))), draw(splinters)
        content[start : start + draw(st.sampled_from([0, 1, len(splinter), 40, len(content)]))] = splinter
    return bytes(content)


def assert_items_or_a_named_problem(subject, content):
    found = report(SUBJECTS[subject].read, content, "ru")
    assert found["items"] or found["problems"]
    assert all(problem["where"] and problem["message"] for problem in found["problems"])
    json.dumps([found, *map(SUBJECTS[subject].summary, found["items"])], ensure_ascii=False).encode()


@subjects
@seeded
@given(data=st.data())
def test_mangled_bytes(subject, data):
    content = files(subject)[data.draw(st.integers(0, len(files(subject)) - 1))]
    # Damage to an archive's own bytes mostly stops at its checksum, so its parts are damaged too.
    if content.startswith(b"PK") and data.draw(st.booleans()):
        part = data.draw(st.sampled_from([name for name in ZipFile(BytesIO(content)).namelist() if ".xml" in name]))
        content = repacked(content, lambda xml: spliced(data.draw, xml), part)
    else:
        content = spliced(data.draw, content)
    assert_items_or_a_named_problem(subject, content)


@subjects
@seeded
@given(data=st.data(), save=st.sampled_from(SAVERS))
def test_mangled_cells(subject, data, save):
    table = [list(row) for row in data.draw(st.sampled_from(tables(subject)))]
    for _ in range(data.draw(st.integers(1, 5))):
        row = data.draw(st.sampled_from(table))
        start = data.draw(st.integers(0, len(row)))
        row[start : start + data.draw(st.sampled_from([1, 0, 9]))] = data.draw(st.lists(cells, max_size=2))
        if data.draw(st.booleans()):
            table.insert(data.draw(st.integers(0, len(table))), list(row))
    assert_items_or_a_named_problem(subject, save(table))
