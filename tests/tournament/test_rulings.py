"""Rulings that come late: after an early finish, or from a form that was open while the match changed."""

import pytest

from scenarios.state import Status
from scenarios.tournament.commands import Confirm, Correct, NoShow, Report, ReportWithScreenshot, SetRoom
from tests.support.table import MODERATOR, ORGANISER
from tests.tournament.cups import Cup


def version(cup, match):
    return cup.details(match, MODERATOR)["version"]


def test_a_report_that_waited_at_the_finish_can_be_confirmed_and_reopens_nothing():
    cup = Cup(4, auto_confirm=True)
    cup.beat("p1", "p4")
    cup.send(3, Report(match=2, winner="p3"))
    cup.set_status(Status.FINISHED)
    assert (cup.details(2, MODERATOR)["may_confirm"], cup.details(2, 3)["confirms_at"]) == (True, None)
    assert cup.refused(2, Report(match=2, winner="p2")).code == "game_over"
    cup.send(MODERATOR, Confirm(match=2, winner="p3"))
    assert (cup.finished, cup.places) == (True, {"p1": 2, "p3": 2, "p2": 3, "p4": 3})
    assert cup.refused(MODERATOR, Confirm(match=3, winner="p3")).code == "game_over"


def test_a_round_robin_in_which_nobody_has_won_has_no_places():
    cup = Cup(3, format="round_robin").set_status(Status.FINISHED)
    assert [cup.public[key] for key in ("standings", "champion")] == [[], None]
    assert cup.scenario.results(cup.game) == []


def test_a_stale_correction_says_who_changed_what():
    cup = Cup(2)
    cup.beat("p1", "p2", (2, 0))
    seen = version(cup, 1)
    cup.correct(1, "p2", score=[1, 2], version=seen)
    stale = {"match": 1, "winner": "p1", "score": [2, 1], "reason": "Why"}
    refusal = cup.refused(ORGANISER, Correct(**stale, version=seen))
    assert refusal.code == "match_changed"
    assert str(refusal.text).startswith("p9002 changed this result while you had it open: “p2” won, 1:2.")
    cup.send(ORGANISER, Correct(**stale, version=refusal.details["version"]))


@pytest.mark.parametrize("ruling", [Confirm, NoShow])
def test_a_changed_report_makes_a_ruling_stale_and_a_second_voice_or_a_room_does_not(ruling):
    cup = Cup(2)
    cup.send(1, Report(match=1, winner="p1"))
    seen = version(cup, 1)
    cup.send(1, Report(match=1, winner="p2"))
    assert "p1 reported while" in str(cup.refused(MODERATOR, ruling(match=1, winner="p1", version=seen)).text)
    seen = version(cup, 1)
    cup.send(2, Report(match=1, winner="p2"))
    cup.send(2, SetRoom(match=1, room_id="7"))
    cup.send(MODERATOR, ruling(match=1, winner="p2", version=seen))


def test_a_form_from_before_a_reset_is_stale():
    cup = Cup(2)
    seen = version(cup, 1)
    cup.set_status(Status.WAITING_ACTIVE, reset=True).start()
    assert cup.refused(MODERATOR, Confirm(match=1, winner="p1", version=seen)).code == "match_changed"


def test_the_refusal_that_lists_voided_matches_describes_them():
    cup = Cup(4).play_out()
    assert cup.refused(MODERATOR, Correct(match=1, winner="p4", reason="Why")).details["matches"] == [cup.match(3)]


@pytest.mark.parametrize(("given", "score"), [({}, [2, 1]), ({"score": None}, [2, 1]), ({"no_score": True}, None)])
def test_a_cleared_score_is_not_the_reported_one(given, score):
    cup = Cup(2)
    cup.send(1, Report(match=1, winner="p1", score=[2, 1]))
    cup.send(MODERATOR, Confirm(match=1, winner="p1", **given))
    assert cup.match(1)["score"] == score


@pytest.mark.parametrize(("winner", "kept"), [("p1", True), ("p2", False)])
def test_a_screenshot_stays_only_with_the_claim_that_it_proves(winner, kept):
    cup = Cup(2)
    cup.send(1, ReportWithScreenshot(match=1, winner="p1", screenshot="a.jpg"))
    cup.send(1, Report(match=1, winner=winner))
    assert bool(cup.me(1)["match"]["reports"][0]["screenshot"]) is kept


@pytest.mark.parametrize(
    ("given", "walkover"), [({}, "no_show"), ({"no_show": False}, None), ({"score": [0, 2]}, None)]
)
def test_a_corrected_no_show_stays_one_unless_it_was_played(given, walkover):
    cup = Cup(2)
    cup.send(MODERATOR, NoShow(match=1, winner="p1"))
    cup.correct(1, "p2", **given)
    assert (cup.match(1)["winner"], cup.match(1)["walkover"]) == ("p2", walkover)


def test_a_played_match_can_be_corrected_to_a_no_show():
    cup = Cup(2)
    cup.beat("p1", "p2", (2, 0))
    assert (
        cup.refused(MODERATOR, Correct(match=1, winner="p1", score=[2, 0], no_show=True, reason="Why")).code
        == "bad_score"
    )
    cup.correct(1, "p1", no_show=True)
    assert (cup.match(1)["score"], cup.match(1)["walkover"]) == (None, "no_show")


def test_a_room_outlives_the_arrival_of_its_sides_and_goes_when_one_is_replaced():
    cup = Cup(4)
    cup.send(MODERATOR, SetRoom(match=3, room_id="4821", room_password="owl"))
    cup.beat("p1", "p4")
    cup.beat("p2", "p3")
    cup.correct(1, "p1", score=[2, 0])
    assert cup.me(2)["match"]["room"]["room_password"] == "owl"
    cup.correct(1, "p4")
    assert "owl" not in str([cup.view(4), cup.details(3, 4)])
