"""A team is told of all that staff do to it, and of nothing else."""

import pytest

from scenarios.commands import Pause, Resume
from scenarios.dozor import commands
from scenarios.dozor.quest import Hint
from scenarios.plans import status_plan
from scenarios.state import Status
from tests.dozor.quests import FOX, HEDGEHOG, OWL, THREE_TEAMS, playing, point
from tests.support.table import login


@pytest.fixture
def table():
    return playing(point(1, "A", "B"), point(2, "C"), point(3, "D"), teams=THREE_TEAMS)


def told(table, who):
    return [notice["text"] for notice in table.view(who)["notices"]]


@pytest.mark.parametrize(
    ("order", "words"),
    [
        (commands.AddTime(team="Совы", point=1, seconds=300), "Your team was given 5 min more."),
        (commands.TakeTime(team="Совы", point=1, seconds=90), "Your team’s time was cut by 90 s."),
        (Pause(team="Совы"), "Your team was paused."),
        (commands.SkipPoint(team="Совы", point=1), "“title-1” was taken off your route. What you scored there stays."),
        (commands.SkipPoint(team="Совы", point=2), "A point that you had not reached was taken off your route."),
        (commands.EnterForTeam(team="Совы", point=1, code="a"), "Counted for your team: a (+10)."),
        (commands.AcceptCode(point=1, code="typo", points=10, instead_of="B"), "Judged again: TYPO (+11)."),
        (commands.AdjustScore(team="Совы", points=-3, reason="Litter"), "Your team’s score was changed: −3."),
    ],
)
def test_only_the_team_is_told_and_it_sees_by_whom(table, order, words):
    table.code(OWL, "TYPO")
    table.code(FOX, "A")
    table.order(order)
    assert (told(table, OWL), told(table, HEDGEHOG)) == ([words], [])
    (notice,) = table.view(OWL)["notices"]
    assert (notice["by"]["role"], notice["reason"]) == ("organiser", getattr(order, "reason", None))


def test_a_team_is_told_when_a_pause_ends_points_are_taken_back_and_its_last_round_reopens(table):
    table.order(Pause(team="Совы"))
    table.order(Resume(team="Совы"))
    table.order(commands.AdjustScore(team="Совы", points=5, reason="A song"))
    table.order(commands.UndoAdjustment(team="Совы", adjustment=1))
    table.wait(2000)
    table.order(commands.AddTime(team="Совы", point=3, seconds=60))
    resumed, _, undone, reopened = told(table, OWL)[1:]
    assert ("runs again" in resumed, "(+5) was taken back" in undone, "1 min more" in reopened) == (True, True, True)


def test_a_withdrawn_point_is_named_only_to_those_who_reached_it(table):
    for code in "AB":
        table.code(OWL, code)
    table.order(commands.WithdrawPoint(point=2))
    assert told(table, OWL) == ["“title-2” was withdrawn. What was won and lost there no longer counts."]
    assert told(table, FOX) == ["A point that you had not reached was taken off your route."]


def test_a_changed_hint_is_pointed_out_to_those_who_are_reading_it(table):
    for code in "AB":
        table.code(OWL, code)
    table.publish(point(1, "A", "B", point_hint=Hint(text="Look up")))
    assert (told(table, FOX), told(table, OWL)) == (["Your hint was changed. Read it again."], [])


def test_finishing_by_hand_names_the_teams_that_it_stops(table):
    for code in "ABCD":
        table.code(OWL, code)
    assert str(status_plan(table.scenario, table.game, Status.FINISHED, login).lines[-1]).endswith("Ёжики, Лисы.")
