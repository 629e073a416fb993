"""XLSX, XLS and ODS read alike. One workbook was saved in each format by LibreOffice."""

from pathlib import Path

import pytest

from console.importing.workbooks import read_sheets
from tests.importing.files import ods, repacked, xls
from tests.importing.test_tables import ROWS, only_problem

SAVED = sorted((Path(__file__).parent / "saved_by_libreoffice").iterdir())
NUMBERS = ["1", "0.3", "79161234567", "007123", "33%", "12.5%", "3", "3.14", "1234.50", "1500", "1/2"]
OTHERS = ["01.07.2027", "12:30", "00:05:00", "5", "Две  строки\nтекста", "ссылка"]


@pytest.mark.parametrize("path", SAVED, ids=lambda path: path.suffix)
def test_cells_read_as_shown_merged_ones_are_known_and_a_hidden_sheet_is_not_read(path):
    ((title, (_, *rows)),) = read_sheets(path.read_bytes(), with_merged=True).items()
    assert (title, [row.values[1] for row in rows]) == ("Ячейки", NUMBERS + OTHERS)
    assert [row.merged for row in rows[:3]] == [{}, {0: "Совы"}, {}]


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        (
            lambda xml: xml.replace(b"<table:table-row", b'<table:table-row table:number-rows-repeated="999999999"'),
            "20000",
        ),
        (lambda xml: xml + b" " * 60_000_000, "larger than 50 MB"),
        (lambda xml: xml[:-50], "cannot be opened"),
    ],
)
def test_an_ods_workbook_that_is_huge_or_damaged_is_refused(change, problem):
    assert problem in only_problem(repacked(ods(ROWS), change, "content.xml"))


def test_an_xls_workbook_has_the_same_limit_of_rows():
    assert "more than 20000 rows" in only_problem(xls([["x"]] * 21_100))
