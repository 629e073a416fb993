"""How marks are read, and how they become totals and places."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scenarios.judged.contest import Station
from scenarios.judged.values import LARGEST, hundredths, written
from scenarios.refusals import Invalid
from tests.judged.contests import ANN, BEN, JUDGES, TEN, Grid

FREE = Station(title="Any", min=-LARGEST)


@pytest.mark.parametrize(
    ("typed", "value"),
    [("7,5", 750), ("7.5", 750), (7.5, 750), (" 7.50 ", 750), ("−2", -200), ("+3", 300), (",5", 50), (0.07, 7), (0, 0)],
)
def test_a_mark_is_read_as_people_type_it(typed, value):
    assert hundredths(typed) == value


@pytest.mark.parametrize(("typed", "value"), [("1:07.4", 6740), ("1:07,45", 6745), ("1:02:03", 372300), ("67.4", 6740)])
def test_a_time_has_minutes_and_hours(typed, value):
    assert hundredths(typed, "time") == value


@pytest.mark.parametrize("typed", ["", "five", "7.555", "1e3", "7 5", "1:07", "1/2", "nan", "٣", 1e300, 1e-7, "5-"])
def test_what_is_no_mark_is_refused(typed):
    with pytest.raises(Invalid):
        hundredths(typed)


@pytest.mark.parametrize("typed", ["1:7", "1:60", "1:70:00", "1:07.456", ":07"])
def test_a_doubtful_time_is_refused(typed):
    with pytest.raises(Invalid):
        hundredths(typed, "time")


@given(st.integers(-LARGEST, LARGEST), st.sampled_from(["points", "time"]))
def test_a_written_mark_reads_back(value, unit):
    assert hundredths(written(value, unit), unit) == value


def test_sums_are_exact_and_equal_totals_share_a_place():
    grid = Grid().fill(Owls=[0.1, 0.2], Foxes=["0,3", 0], Bears=[0.29, 0])
    assert grid.standings == [("Owls", 0.3, 1), ("Foxes", 0.3, 1), ("Bears", 0.29, 3)]


def test_an_empty_cell_is_no_zero_and_a_side_with_no_mark_has_no_place():
    grid = Grid([TEN, TEN]).fill(Foxes=[0, None])
    assert grid.standings == [("Foxes", 0, 1), ("Owls", None, None), ("Bears", None, None)]
    assert grid.public["empty_cells"] == 5


@pytest.mark.parametrize(
    ("of_stations", "wins", "total"),
    [("sum", "highest", 14), ("mean", "highest", 7), ("best", "highest", 8), ("best", "lowest", 6)],
)
def test_weighted_cells_are_combined(of_stations, wins, total):
    stations = [TEN, TEN.model_copy(update={"weight": 200}), TEN, TEN.model_copy(update={"weight": 0})]
    grid = Grid(stations, of_stations=of_stations, wins=wins).fill(Owls=[6, 4, None, 9])
    assert grid.standings[0] == ("Owls", total, 1)


@pytest.mark.parametrize(
    ("judges", "marks", "value"),
    [
        ("last", [9, 3, 5], 5),
        ("sum", [9, 3, 5], 17),
        ("mean", [9, 3, 5], 5.67),
        ("trimmed", [9, 3], 6),
        ("trimmed", [9, 3, 5], 5),
        ("trimmed", [10, 10, 7, 1], 8.5),
    ],
)
def test_a_cells_judges_are_combined(judges, marks, value):
    grid = Grid(1, judges=judges)
    for judge, mark in zip(JUDGES, marks, strict=False):
        grid.mark("Owls", 1, mark, by=judge)
    assert grid.standings[0] == ("Owls", value, 1)


def test_means_are_rounded_only_at_the_end():
    grid = Grid(3, judges="mean")
    for station in (1, 2, 3):
        for judge, mark in zip(JUDGES, (1, 0, 0), strict=False):
            grid.mark("Owls", station, mark, by=judge)
    assert grid.fill(Foxes=[1, 0, 0]).standings[:2] == [("Owls", 1, 1), ("Foxes", 1, 1)]


def test_where_the_lowest_sum_wins_a_gap_comes_after_all_complete_rows():
    grid = Grid([FREE, FREE], unit="time", wins="lowest")
    grid.fill(Owls=["0:05", None], Foxes=["1:07.4", "1:00"], Bears=["1:00", "1:00"])
    assert grid.standings == [("Bears", 120, 1), ("Foxes", 127.4, 2), ("Owls", 5, 3)]


def test_a_jury_is_complete_only_when_every_member_has_marked():
    grid = Grid(1, ["Owls"], judges="mean")
    grid.mark("Owls", 1, 5, by=ANN)
    assert (grid.public["empty_cells"], grid.public["complete"]) == (0, False)
    for judge in JUDGES[1:]:
        grid.mark("Owls", 1, 5, by=judge)
    assert grid.public["complete"]


@given(
    st.lists(st.tuples(st.sampled_from([ANN, BEN]), st.integers(1, 2), st.none() | st.integers(-999, 999)), max_size=12)
)
def test_the_total_follows_from_each_judges_last_marks_and_the_journal_gives_it_again(marks):
    grid, last = Grid([FREE, FREE.model_copy(update={"weight": 300})], judges="sum"), {}
    for judge, station, value in marks:
        grid.mark("Owls", station, None if value is None else value / 100, by=judge)
        last[judge, station] = value
        given = [Fraction(each, 100) * (1, 3)[at - 1] for (_, at), each in last.items() if each is not None]
        assert grid.standings[0][1] == (float(sum(given)) if given else None)
    assert grid.replayed() == grid.game
