"""Reading a programme as people type it."""

from datetime import date, time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from console.programme.text import read, written
from runtime.i18n import explain
from runtime.programme import MOST_LINES, Line
from scenarios.refusals import Refusal

TODAY, ZONE = date(2027, 7, 1), "Europe/Kyiv"


@pytest.mark.parametrize(
    "heading",
    [
        *("5.07", "05.07", "05.07.2027", "5/7/27", "2027-07-05", "5 июля", "5 липня 2027 р.", "July 5", "5 July:"),
        *("Понедельник, 5 июля", "5 июля (пн)", "05.07, понеділок", "Пн 5.07"),
        *("День 1 — 5 июля", "1-й день (5.07)", "День 1. Понедельник, 5 июля", "День 1\n5.07", "5.07\nПонедельник"),
    ],
)
def test_a_day_is_known_however_it_is_written(heading):
    assert read(f"{heading}\n10:00 Поход", TODAY, ZONE) == [Line(date(2027, 7, 5), time(10), None, "Поход")]


@pytest.mark.parametrize(
    ("typed", "line"),
    [
        ("8:00 Подъём", Line(None, time(8), None, "Подъём")),
        ("8.30 - 9.00 — Завтрак", Line(None, time(8, 30), time(9), "Завтрак")),
        ("10.05 Линейка", Line(None, time(10, 5), None, "Линейка")),
        ("9.10-9.40 Уборка", Line(None, time(9, 10), time(9, 40), "Уборка")),
        ("с 14:00 до 16:00 Тихий час", Line(None, time(14), time(16), "Тихий час")),
        ("О 9.00 сніданок", Line(None, time(9), None, "сніданок")),
        ("5.07\nДень 1 отряда", Line(date(2027, 7, 5), None, None, "День 1 отряда")),
        ("13-00 Обед", Line(None, time(13), None, "Обед")),
        ("22:00–24:00 Дискотека", Line(None, time(22), time(0), "Дискотека")),
        ("12.07 День Нептуна", Line(date(2027, 7, 12), None, None, "День Нептуна")),
        ("10.05\t9:00:00\tПоход", Line(date(2027, 5, 10), time(9), None, "Поход")),
        ("5.07\n\nЕжедневно:\n14:00 Тихий час", Line(None, time(14), None, "Тихий час")),
        ("5.07\n1 отряд дежурит", Line(date(2027, 7, 5), None, None, "1 отряд дежурит")),
        ("5.07\nСреда обитания", Line(date(2027, 7, 5), None, None, "Среда обитания")),
    ],
)
def test_a_line_is_read(typed, line):
    assert read(typed, TODAY, ZONE) == [line]


def test_a_winter_shift_runs_into_the_next_year():
    lines = read("31.12\nЁлка\n2.01\nЛыжи", date(2027, 12, 28), ZONE)
    assert [line.day for line in lines] == [date(2027, 12, 31), date(2028, 1, 2)]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("8:00 Подъём\n25:70 Отбой", "Line 2, “25:70 Отбой”: There is no such time"),
        ("31.06.2027", "There is no such day: 31.06.2027"),
        ("5.07\n10:00 Поход\nДень 2\n11:00 Бассейн", "Line 3, “День 2”: Add this day’s date"),
        ("Понедельник\n10:00 Поход", "Add this day’s date"),
        ("8:00", "Say what happens"),
        ("8:00 " + "я" * 121, "up to 120 characters"),
        ("28.03.2027\n3:30 Костёр", "the clocks go forward"),
        ("01.01.1999\nЁлка", "between 2000 and 2200"),
        ("8:00 Подъём\n" * (MOST_LINES + 1), "up to 1000 lines"),
    ],
    ids=range(9),
)
def test_a_refusal_names_the_line_and_the_cause(typed, cause):
    with pytest.raises(Refusal) as refused:
        read(typed, TODAY, ZONE)
    assert cause in explain(refused.value, "en")


PIECES = ["5.07", "10.05", "9:30", "1 мая", "пн", "Каждый день", "Обед", "2027", "-", "—", ":", " ", " ", "\t", "\n"]


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join), st.sampled_from(["ru", "uk", "en"]))
def test_saving_the_text_that_the_page_shows_changes_nothing(typed, language):
    try:
        lines = read(typed, TODAY, ZONE)
    except Refusal:
        return
    assert sorted(read(written(lines, language), TODAY, ZONE), key=str) == sorted(lines, key=str)
