"""The plan of who is where, and edits of a running game."""

from collections import Counter
from dataclasses import replace
from math import ceil

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scenarios.commands import Pause, Resume, ReturnTime
from scenarios.judged import rotation
from scenarios.judged.commands import PublishContest
from scenarios.judged.rotation import REST
from tests.judged.contests import ANN, NAMES, Grid, contest
from tests.support.table import ORGANISER, T0

SIZES, CROWDINGS = st.integers(1, 14), st.sampled_from(["share", "rest"])


def rotated(sides, stations, crowding):
    return contest(stations, [None] * sides, routes="rotated", crowding=crowding)


def most_at_once(plan):
    turns = zip(*plan.values(), strict=True)
    return max(count for turn in turns for station, count in Counter(turn).items() if station != REST)


def visits_each_once(plan, stations):
    return all(sorted(filter(None, route)) == list(range(1, stations + 1)) for route in plan.values())


@given(SIZES, SIZES, CROWDINGS)
def test_every_side_visits_every_station_in_the_fewest_turns(sides, stations, crowding):
    plan = rotation.planned(rotated(sides, stations, crowding))
    assert len(plan) == sides
    assert visits_each_once(plan, stations)
    assert most_at_once(plan) == (1 if crowding == "rest" else ceil(sides / stations))
    assert rotation.turns_in(plan) == (max(sides, stations) if crowding == "rest" else stations)


@given(SIZES, SIZES, CROWDINGS, st.integers(0, 3), st.integers(0, 3), st.integers(0, 5))
def test_additions_leave_printed_routes_true(sides, stations, crowding, more_sides, more_stations, turn):
    old = rotation.planned(rotated(sides, stations, crowding))
    sides, stations = sides + more_sides, stations + more_stations
    new = rotation.extended(old, rotated(sides, stations, crowding), turn)
    assert visits_each_once(new, stations)
    for seat, route in new.items():
        before = old.get(seat, [])
        assert all(was in (REST, now) for was, now in zip(before, route, strict=False))
        assert list(filter(None, route[:turn])) == list(filter(None, before[:turn]))
    assert crowding == "share" or most_at_once(new) == 1


def test_a_judge_sees_the_sides_in_their_order_of_arrival():
    cells = Grid(3, routes="rotated").me(ANN)["sheet"]["stations"][0]["cells"]
    assert [(cell["turn"], cell["side"] % 10) for cell in cells] == [(0, 1), (1, 3), (2, 2)]


def test_a_pause_moves_the_timetable_and_an_outage_does_not():
    grid = Grid(routes="rotated")
    grid.send(ORGANISER, Pause())
    grid.wait(60)
    grid.send(ORGANISER, Resume())
    grid.wait(600)
    grid.send(ORGANISER, ReturnTime(since=grid.now - 300_000))
    assert grid.public["timetable"]["began_at"] == T0 + 60_000


def edited(grid, content):
    grid.draft = replace(grid.draft, content=content)
    return PublishContest()


def test_stations_and_sides_are_added_in_a_running_game():
    grid = Grid(routes="rotated").fill(Owls=[5, 5])
    grid.send(ORGANISER, edited(grid, contest(3, [*NAMES, "Wolves"], routes="rotated")))
    grid.mark("Wolves", 3, 10, by=ORGANISER)
    assert grid.standings[:2] == [("Owls", 10, 1), ("Wolves", 10, 1)]
    assert sorted(filter(None, grid.me(4)["sides"][0]["route"])) == [1, 2, 3]
    assert grid.me(ANN)["sheet"]


@pytest.mark.parametrize(("after_s", "rests"), [(0, 0), (200, 0), (400, 1), (590, 1), (610, 1)])
def test_a_late_team_is_not_sent_to_a_stop_that_is_all_but_over(after_s, rests):
    grid = Grid(routes="rotated")
    grid.wait(after_s)
    grid.send(ORGANISER, edited(grid, contest(2, [*NAMES, "Wolves"], routes="rotated")))
    route = grid.me(4)["sides"][0]["route"]
    assert route[:rests] == [REST] * rests
    assert route[rests] != REST


def test_an_edit_that_would_lose_or_move_marks_is_refused():
    grid = Grid().fill(Bears=[5])
    swapped = contest().model_copy(update={"stations": contest().stations[::-1]})
    for content in (contest(1), swapped, contest(2, NAMES[:2]), contest(unit="time")):
        assert len(grid.refused(ORGANISER, edited(grid, content)).problems) == 1
    grid.mark("Bears", 1, None)
    grid.send(ORGANISER, edited(grid, contest(2, NAMES[:2])))
    assert [line[0] for line in grid.standings] == ["Owls", "Foxes"]


def test_a_mark_that_waited_finds_a_renamed_team():
    grid = Grid()
    side = grid.public["sides"][0]["id"]
    grid.send(ORGANISER, edited(grid, contest(2, ["Eagles", *NAMES[1:]])))
    grid.mark("Owls", 1, 5, side=side)
    assert grid.standings[0] == ("Eagles", 5, 1)
