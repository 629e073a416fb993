"""A judged event's results, spreadsheets and rehearsal, as the organiser reads them."""

import csv

import pytest

from tests.judged.contests import judged_file
from tests.judged.editing import camp
from tests.support.forms import text_of


@pytest.fixture
def console(site):
    camp(site)
    return site.browser("boss")


@pytest.fixture
def race(site, console):
    stations = [{"title": "Run"}, {"title": "Run"}]
    file = judged_file(teams=[], people=["kid1", "kid2"], stations=stations, settings={"preset": "race"})
    game = site.organiser.launch(file)
    for station, value in ((1, "1:09"), (2, "1:07.4")):
        site.organiser.send(game, "mark", team="kid1", station=station, value=value)
    return site.organiser.set_status(game, "FINISHED")


def table(console, path):
    lines = console.get(path).data.decode("utf-8-sig").splitlines()
    return [[cell.strip() for cell in row] for row in csv.reader(lines)]


def test_the_results_page_gives_a_childs_name_and_a_time_as_a_time(console, race):
    assert "kid1 Гном 1 For the team “Ёжики” 1:07.4" in text_of(console.get(f"/admin/results/{race}"))


def test_the_results_spreadsheets_give_a_time_as_a_time(console, race):
    for query in ("", "?by=people"):
        headings, row = table(console, f"/admin/results/{race}/export.csv{query}")
        assert row[headings.index("Result")] == "1:07.4"


def test_the_whole_grid_is_exported(console, race):
    assert table(console, f"/admin/judged/marks/?format=csv&id={race}") == [
        ["Place", "Entrant", "Team", "Result", "Run", "Run (2)"],
        ["1", "Гном 1", "Ёжики", "1:07.4", "1:09", "1:07.4"],
        ["", "Гном 2", "Совы", "", "", ""],
    ]


def test_a_rehearsal_lasts_as_long_as_the_timetable_and_raises_no_false_alarm(site, console):
    game = site.organiser.create(
        judged_file(teams=[{"name": "Ёжики"}, {"name": "Совы"}], settings={"routes": "rotated"})
    )
    page = text_of(console.get(f"/admin/rehearsal/?id={game}"))
    assert "17:00" in page
    assert "nothing looked wrong" in page
