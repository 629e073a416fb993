"""Rosters as camps keep them: surnames first, and a team's cell merged down its rows."""

import pytest
from openpyxl import Workbook

from tests.importing.files import saved
from tests.shifts.test_roster_file import read


@pytest.mark.parametrize("listed", ["Мельник Иван\nСказочникова Яга", "Иван Мельник\nЯга Сказочникова"])
def test_a_name_that_could_be_in_either_order_follows_the_rest_of_the_list(listed):
    assert [item["login"] for item in read(f"ФИО\n{listed}")["items"]] == ["Иван.М", "Яга.С"]


def test_a_merged_team_cell_counts_for_each_of_its_rows():
    book = Workbook()
    rows = [[1, "Совы", "Яга"], [2, None, "Баюн"], [3], [4, None, "Леший"], [5, "Лисы", "Кощей"], [6, None, "Колобок"]]
    for row in [["№", "Отряд", "Имя"], *rows]:
        book.active.append(row)
    for cells in ("B2:B4", "B6:B7"):
        book.active.merge_cells(cells)
    found = read(saved(book))
    assert found["problems"] == []
    assert [item["team"] for item in found["items"]] == ["Совы", "Совы", None, "Лисы", "Лисы"]
