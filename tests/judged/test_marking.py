"""Who may put what into a cell, and what stands."""

import json

import pytest

from scenarios.commands import FreezeStandings, Pause
from scenarios.judged.commands import AppointJudge, DismissJudge, Entry, MarkCells
from scenarios.judged.contest import Station
from scenarios.judged.scenario import Judged
from scenarios.state import SERVER, Status
from tests.judged.contests import ANN, BEN, CAT, Grid
from tests.support.table import MODERATOR, ORGANISER, login


def revision(grid, judge=ANN):
    return grid.me(judge)["sheet"]["stations"][0]["cells"][0]["revision"]


def test_a_judge_changes_and_clears_their_mark():
    grid = Grid()
    for value in (5, 7, None):
        assert grid.mark("Owls", 1, value) == "counted"
        assert grid.first_cell == value
    assert [(each["value"], each["by"]) for each in grid.staff["latest"]] == [(None, "J101"), (7, "J101"), (5, "J101")]


def test_a_bad_mark_is_refused_with_its_cause():
    grid = Grid()
    grid.send(SERVER, AppointJudge(account=ANN, name="Ann", stations=[1]))
    assert grid.refusal("Owls", 1, 10.01) == grid.refusal("Owls", 1, -1) == "mark_out_of_range"
    assert grid.refusal("Owls", 1, "ten") == "bad_mark"
    assert grid.refusal("Owls", 2, 5) == "other_station"
    assert grid.refusal("Owls", 3, 5, by=ORGANISER) == grid.refusal("Owls", 0, 5, by=ORGANISER) == "unknown_station"
    assert grid.refusal("Wolves", 1, 5) == "unknown_team"
    assert grid.refusal("Owls", 1, 5, by=1) == "not_a_judge"
    assert grid.refusal("Owls", 1, 5, run=2) == "other_run"


def test_marks_are_taken_during_a_pause():
    grid = Grid()
    grid.send(ORGANISER, Pause())
    assert grid.mark("Owls", 1, 5) == "counted"


def test_an_organiser_needs_a_reason_only_for_anothers_mark_or_after_the_finish():
    grid = Grid().fill(Foxes=[4])
    grid.mark("Owls", 1, 5, by=ORGANISER)
    grid.mark("Owls", 1, 6, by=ORGANISER)
    grid.mark("Foxes", 1, 4, by=ORGANISER)  # the paper agrees with the phone
    assert grid.refusal("Foxes", 1, 9, by=ORGANISER) == grid.refusal("Foxes", 1, None, by=ORGANISER) == "reason_needed"
    grid.set_status(Status.FINISHED)
    assert grid.refusal("Bears", 1, 9, by=ORGANISER) == "reason_needed"
    grid.correct("Foxes", 1, 9)
    assert grid.standings[:2] == [("Foxes", 9, 1), ("Owls", 6, 2)]


@pytest.mark.parametrize("judges", ["last", "mean"])
@pytest.mark.parametrize("seen", [None, 0, 2])
def test_a_correction_stands_and_the_judges_mark_is_kept_for_staff(judges, seen):
    grid = Grid(judges=judges).fill(Owls=[5])
    grid.correct("Owls", 1, 7)
    assert grid.mark("Owls", 1, 3, seen=seen) == "overruled"
    assert grid.first_cell == 7
    assert [(each["what"], each["value"]) for each in grid.staff["disputes"]] == [("overruled", 3)]
    cell = grid.me(ANN)["sheet"]["stations"][0]["cells"][0]
    assert (cell["locked"], cell["counts"], cell["reason"]) == (True, 7, "Recounted")
    grid.correct("Owls", 1, 7)
    assert grid.staff["disputes"] == []


def test_a_mark_that_waited_does_not_replace_what_the_organiser_typed_meanwhile():
    grid = Grid()
    seen = revision(grid)
    grid.mark("Owls", 1, 8, by=ORGANISER)
    assert (grid.mark("Owls", 1, 3, seen=seen), grid.first_cell) == ("overruled", 8)
    assert (grid.mark("Owls", 1, 4, seen=revision(grid)), grid.first_cell) == ("counted", 4)


def test_a_judges_own_waiting_marks_follow_one_another():
    grid = Grid()
    assert [grid.mark("Owls", 1, value, seen=0) for value in (3, 4)] == ["counted", "counted"]
    assert grid.first_cell == 4


def test_a_cell_that_the_organiser_has_cleared_is_open_again():
    grid = Grid().fill(Owls=[5])
    grid.correct("Owls", 1, None)
    assert grid.first_cell is None
    assert (grid.mark("Owls", 1, 6, seen=revision(grid)), grid.first_cell) == ("counted", 6)


def test_lifting_a_correction_brings_back_the_jury():
    grid = Grid(judges="sum").fill(Owls=[5])
    grid.mark("Owls", 1, 9, by=BEN)
    assert grid.refusal("Owls", 1, 21, by=ORGANISER, reason="x") == "mark_out_of_range"
    grid.correct("Owls", 1, 18)
    assert grid.first_cell == 18
    grid.correct("Owls", 1, None)
    assert grid.first_cell == 14


def test_the_organiser_types_and_corrects_one_members_sheet():
    grid = Grid(judges="mean").fill(Owls=[4])
    grid.mark("Owls", 1, 8, by=ORGANISER, judge=2)
    grid.mark("Owls", 1, 9, by=ORGANISER, judge=9)  # a member with no card
    assert grid.refusal("Owls", 1, 1, by=ORGANISER, judge=1) == "reason_needed"
    grid.correct("Owls", 1, 1, judge=1)
    assert grid.mark("Owls", 1, 10) == "overruled"
    assert grid.mark("Owls", 1, 2, by=CAT, seen=0, judge=1) == "counted"  # a card cannot pass for another
    assert grid.staff["rows"][0]["sheets"] == {"1": [1, None], "2": [8, None], "3": [2, None], "9": [9, None]}
    assert grid.first_cell == 5
    assert grid.me(BEN)["sheet"]["stations"][0]["cells"][0]["counts"] is None


def test_a_moderator_marks_as_a_judge_and_corrects_nothing():
    grid = Grid(judges="mean").fill(Owls=[4])
    grid.mark("Owls", 1, 8, by=MODERATOR, reason="I say so")
    assert grid.first_cell == 6
    assert grid.refusal("Owls", 1, 8, by=MODERATOR, judge=1) == "forbidden"


def test_after_the_finish_a_mark_that_waited_is_kept_and_does_not_count():
    grid = Grid().set_status(Status.FINISHED)
    assert grid.refusal("Owls", 1, 5) == "game_over"
    assert (grid.mark("Owls", 1, 5, seen=0), grid.first_cell) == ("late", None)
    assert [each["what"] for each in grid.staff["disputes"]] == ["late"]


def test_many_cells_go_in_together_or_each_bad_one_is_named():
    grid = Grid()
    cells = [Entry(team="Owls", station=1, value="7,5"), Entry(team="Foxes", station=1, value=11)]
    refusal = grid.refused(ORGANISER, MarkCells(cells=[*cells, Entry(team="Bears", station=1, value="x")]))
    assert refusal.details["cells"] == [{"index": 1, "code": "mark_out_of_range"}, {"index": 2, "code": "bad_mark"}]
    assert list(map(str, refusal.problems)) == ["The mark must be from 0 to 10.", "“x” is not a number."]
    grid.send(ORGANISER, MarkCells(cells=cells[:1]))
    assert grid.first_cell == 7.5


def test_a_dismissed_judges_marks_stay():
    grid = Grid().fill(Owls=[5])
    grid.send(SERVER, DismissJudge(account=ANN))
    assert (grid.refusal("Owls", 1, 6), grid.first_cell, grid.me(ANN)) == ("not_a_judge", 5, None)


def test_a_reset_clears_the_marks_and_keeps_the_judges():
    grid = Grid().fill(Owls=[5]).set_status(Status.WAITING_ACTIVE, reset=True).start()
    assert (grid.first_cell, grid.mark("Owls", 1, 6)) == (None, "counted")


def test_finishing_lists_the_empty_cells_first():
    grid = Grid().fill(Owls=[5, 5], Foxes=[5])
    assert list(map(str, Judged().consequences(grid.game, Status.FINISHED, login))) == [
        "Empty cells: 3.",
        "No mark at all, and so no place: Bears",
        "Foxes — no mark for: S2",
    ]


def test_finishing_names_a_station_that_nobody_reached_once():
    grid = Grid(4).fill(Owls=[5, 5], Foxes=[5], Bears=[5, 5])
    assert list(map(str, Judged().consequences(grid.game, Status.FINISHED, login)))[1:] == [
        "Nobody has a mark for: S3; S4",
        "Foxes — no mark for: S2",
    ]


def test_a_task_reaches_only_its_judge():
    grid = Grid([Station(title="A", task="first secret"), Station(title="B", task="second secret")])
    grid.send(SERVER, AppointJudge(account=ANN, name="Ann", stations=[2]))
    assert ["secret" in json.dumps(grid.view(who)) for who in (None, 1, MODERATOR, ANN)] == [False, False, False, True]
    assert "first" not in json.dumps(grid.view(ANN))


def test_a_freeze_keeps_the_standings_of_that_moment():
    grid = Grid().fill(Owls=[5])
    grid.send(ORGANISER, FreezeStandings())
    assert grid.fill(Foxes=[9]).standings == [("Owls", 5, 1)]
    assert grid.me(2)["sides"][0]["total"] == 9
