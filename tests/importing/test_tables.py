import csv
import time
from datetime import datetime
from io import BytesIO

import pytest
from openpyxl import Workbook, load_workbook

from console.importing.documents import read_json
from console.importing.reading import FILE_BYTES, MOST_ROWS, Reading, Unreadable, report
from console.importing.tables import Layout, read_tables
from console.importing.text import decode
from console.importing.workbooks import is_workbook, write_workbook
from runtime import child_process
from scenarios.refusals import TooLarge
from tests.importing.files import delimited, ods, repacked, saved, workbook, xls

LAYOUT = Layout({"team": "team|отряд", "code": "code|код"}, lambda columns: len(columns) == 2)
ROWS = [["Отряд", "Код"], ["Ёжики", "007123"], ['Совы; "ночные", їжаки', "=1+1"], ["Две\nстроки", "5"]]
ITEMS = [{"team": team, "code": code} for team, code in ROWS[1:]]


def read_codes(content):
    reading = Reading()
    for table in read_tables(content if is_workbook(content) else decode(content), LAYOUT, reading):
        for row in table.rows:
            reading.keep({"team": row["team"], "code": row["code"]})
    return reading


def read(content):
    return report(read_codes, content, "en")


def only_problem(content):
    (problem,) = read(content)["problems"]
    return f"{problem['where']}: {problem['message']}"


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1251"])
def test_every_encoding_and_delimiter_reads_alike(encoding, delimiter):
    assert read(delimited(ROWS, delimiter, encoding)) == {"items": ITEMS, "problems": []}


@pytest.mark.parametrize("save", [delimited, workbook, xls, ods])
@pytest.mark.parametrize(
    "rows",
    [
        [["Смена, июль; 2027"], [], ["Код"], *ROWS],
        [ROWS[0], [], ROWS[1], ["", " "], *ROWS[2:], [], []],
        [["  ОТРЯД\xa0", "код (не менять):"], *ROWS[1:]],
        [["", code, "x", team] for team, code in ROWS],
        [*ROWS[:2], ROWS[0], *ROWS[2:]],
    ],
    ids=["titles", "empty rows", "untidy header", "other columns", "header repeated"],
)
def test_an_untidy_table_reads_as_a_clean_one(rows, save):
    assert read(save(rows)) == {"items": ITEMS, "problems": []}


@pytest.mark.parametrize(
    "content",
    [
        b"sep=;\r\n" + delimited(ROWS, ";"),
        delimited(ROWS, lineterminator="\r", quoting=csv.QUOTE_ALL),
        repacked(workbook(ROWS), lambda sheet: sheet.replace(b'ref="A1:B4"', b'ref="A1:A1"')),
    ],
    ids=["Excel's hint", "old Mac", "wrong stated size"],
)
def test_the_habits_of_programs_do_not_matter(content):
    assert read(content) == {"items": ITEMS, "problems": []}


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Crème brûlée à São Paulo", "cp1252"),
        ("Name,Team\nМарта Лесова,5А", "cp1251"),
        ("Ім’я;Загін\nЄвген;Їжаки", "cp1251"),
        ("Team,Code\nСовы и Ёжики,Какая Речка", "koi8-r"),
        ("Team,Code\nСовы и Ёжики,Какая Речка", "cp866"),
        ("first_name,LAST NAME,Squad\nБаба,Яга,3", "utf-8"),
        ("Team,Code\n" + "Owls,1\n" * 50_000 + "Ёж,2", "utf-8"),
    ],
    ids=range(7),
)
def test_a_few_words_tell_the_encoding(text, encoding):
    assert decode(text.encode(encoding)) == text


def test_a_workbooks_cells_read_as_they_are_shown():
    book = Workbook()
    cells = [(1.0, "General"), (0.1 + 0.2, "General"), (7123, "000000"), (0.25, "0%"), (datetime(2027, 7, 1), "d/m/yy")]  # noqa: DTZ001
    book.active.append(ROWS[0])
    for row, (value, shown_as) in enumerate(cells, start=2):
        book.active.cell(row, 2, value).number_format = shown_as
    assert [item["code"] for item in read(saved(book))["items"]] == ["1", "0.3", "007123", "25%", "01.07.2027"]


def test_a_formula_reads_as_its_saved_result():
    content = repacked(
        workbook(ROWS),
        lambda sheet: sheet.replace(b"</f><v />", b"</f><v>2</v>").replace(b"</f><v></v>", b"</f><v>2</v>"),
    )
    assert read(content)["items"][1]["code"] == "2"


def test_every_sheet_with_the_header_is_read_and_a_table_without_one_is_listed():
    found = read(workbook(Notes=[["hello"]], More=ROWS[1:], First=ROWS[:2], Second=[ROWS[0], *ROWS[2:]]))
    assert found["items"] == ITEMS
    assert [(problem["where"], problem["skipped"]) for problem in found["problems"]] == [("sheet “More”", True)]


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        (b"Team,Code\nOwls,1\nFoxes, red,2\n", "row 3: The row has more cells"),
        (b'Team,Code\n\n"Owls,1\nFoxes,2\n', "row 3: A quotation mark is not closed"),
        (b"Team,Code,CODE\nOwls,1,2\n", "row 1: The columns “Code” and “CODE” mean the same"),
        (b"\xd0\xcf\x11\xe0 an old workbook", "file: This workbook cannot be opened"),
        (workbook(ROWS)[:-200], "file: This workbook cannot be opened"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "file: This is neither text nor"),
    ],
    ids=range(6),
)
def test_what_is_unclear_names_its_cause_and_row(content, problem):
    assert only_problem(content).startswith(problem)


def test_pasted_cells_may_begin_with_a_quotation_mark():
    assert read(b'Team\tCode\n"Owls" of old\t1')["items"] == [{"team": '"Owls" of old', "code": "1"}]


def test_a_table_copied_from_a_chat_is_read():
    for text in (b"```csv\nTeam,Code\nOwls,1\n```\n", b"| Team | Code |\n|:--|--:|\n| Owls | 1 |"):
        assert read(text) == {"items": [{"team": "Owls", "code": "1"}], "problems": []}


def test_the_limits_are_exact():
    def rows(count):
        return b"Team,Code\n" + b"Owls,1\n" * count

    assert len(read(rows(MOST_ROWS))["items"]) == MOST_ROWS
    assert "more than 20000 rows" in only_problem(rows(MOST_ROWS + 1))
    assert "larger than 10 MB" in only_problem(b" " * (FILE_BYTES + 1))


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        (lambda sheet: sheet + b" " * 60_000_000, "larger than 50 MB"),
        (lambda sheet: sheet.replace(b'<row r="4"', b'<row r="999999999"'), "more than 20000 rows"),
        (lambda sheet: b'<!DOCTYPE a [<!ENTITY b "c">]>' + sheet, "cannot be opened"),
    ],
)
def test_a_workbook_that_is_small_only_when_packed_is_refused(change, problem):
    assert problem in only_problem(repacked(workbook(ROWS), change))


def test_json_has_a_bounded_depth_and_names_the_line_of_a_mistake():
    assert read_json('["[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[ \\" [[[["]')
    for text, where, cause in (("[" * 100_000, "line 1", "nested"), ('[\n{"a": 1}\n{}]', "line 3", "breaks")):
        with pytest.raises(Unreadable, match=cause) as caught:
            read_json(text)
        assert str(caught.value.problem.where) == where


def test_a_written_workbook_keeps_text_as_text():
    content = write_workbook({"Отряд": 20, "Код": 10}, ROWS[1:])
    assert read(content)["items"] == ITEMS
    assert {cell.data_type for row in load_workbook(BytesIO(content)).active for cell in row} == {"s"}


def test_work_that_takes_too_long_is_stopped(monkeypatch):
    monkeypatch.setattr(child_process, "PATIENCE_S", 0.2)
    with pytest.raises(TooLarge):
        child_process.run_in_child(time.sleep, 60)
