import csv
from io import BytesIO, StringIO

import pytest
from openpyxl import load_workbook

from console.importing.reading import Reading
from console.importing.tables import Layout, read_tables
from console.importing.text import decode
from console.spreadsheets import spreadsheet, write_csv

LAYOUT = Layout({"name": "name", "score": "score"}, lambda counts: len(counts) == 2)
RISKY = ["007123", "=1+1", "+380501234567", "-5", "@cell", "1/2", "1E5", "МАР17", "TRUE"]
PLAIN = ["Ёжики", "player1", 'a "b"; c, d', "two\nlines"]
ROWS = [[text, -number] for number, text in enumerate(RISKY + PLAIN)]


def fetched(site, name, extension, rows=ROWS):
    with site.app.test_request_context():
        response = spreadsheet(name, extension, {"Name": 20, "Score": 8}, rows)
        response.direct_passthrough = False
        return response


def read_back(source):
    (table,) = read_tables(source, LAYOUT, Reading())
    return [[row["name"], int(row["score"])] for row in table.rows]


@pytest.mark.parametrize("rows", [ROWS, ROWS * 100], ids=["small", "large"])
def test_a_workbook_holds_text_as_text_and_reads_back(site, rows):
    content = fetched(site, "Итоги", "xlsx", rows).data
    assert {row[0].data_type for row in load_workbook(BytesIO(content)).active} == {"s"}
    assert read_back(content) == rows


@pytest.mark.parametrize(("language", "delimiter"), [("en", ","), ("ru", ";"), ("uk", ";")])
def test_csv_guards_only_what_excel_would_change_and_reads_back(language, delimiter):
    content = write_csv(["Name", "Score"], ROWS, language)
    assert content.startswith(b"\xef\xbb\xbf")
    _, *rows = csv.reader(StringIO(content.decode("utf-8-sig")), delimiter=delimiter)
    assert [row[0] for row in rows] == [f"\t{text}" for text in RISKY] + PLAIN
    assert read_back(decode(content)) == ROWS


@pytest.mark.parametrize(("title", "name"), [('../a"\r\nb: c', '"a b c.csv"'), ("???", "smena.csv")])
def test_a_title_makes_a_safe_file_name(site, title, name):
    assert fetched(site, title, "csv").headers["Content-Disposition"] == f"attachment; filename={name}"
