import pytest

from scenarios.commands import Pause, Resume
from scenarios.state import Actor, Role, Status
from scenarios.tournament.commands import Confirm, Correct, Disqualify, NoShow, Reinstate, Report, SetRoom
from tests.support.table import MODERATOR, ORGANISER
from tests.tournament.cups import ROOM, Cup

MINUTE = 60


def test_only_a_confirmed_result_moves_the_bracket():
    cup = Cup(4)
    assert [cup.send(side, Report(match=1, winner="p4", score=[7, 11])) for side in (1, 4)] == ["reported"] * 2
    cup.wait(60 * MINUTE)
    assert cup.match(3)["sides"] == [None, None]
    cup.send(MODERATOR, Confirm(match=1, winner="p4"))
    assert (cup.match(1)["score"], cup.match(3)["sides"]) == ([7, 11], ["p4", None])


@pytest.mark.parametrize("second", [{"winner": "p2"}, {"winner": "p1", "score": [2, 1]}])
def test_reports_that_differ_make_a_dispute_until_one_is_changed(second):
    cup = Cup(2, auto_confirm=True)
    cup.send(1, Report(match=1, winner="p1", score=[2, 0]))
    assert cup.send(2, Report(match=1, **second)) == "disputed"
    cup.wait(60 * MINUTE)
    assert cup.match(1)["state"] == "disputed"
    assert cup.send(2, Report(match=1, winner="p1")) == "confirmed"
    assert (cup.finished, cup.match(1)["score"]) == (True, [2, 0])


def test_an_unopposed_report_confirms_itself_15_minutes_after_its_last_change():
    cup = Cup(2, auto_confirm=True)
    cup.send(1, Report(match=1, winner="p2"))
    cup.wait(14 * MINUTE)
    cup.send(1, Report(match=1, winner="p1"))
    cup.wait(10 * MINUTE)
    cup.send(1, Report(match=1, winner="p1"))
    cup.send(ORGANISER, Pause())
    cup.wait(60 * MINUTE)
    cup.send(ORGANISER, Resume())
    cup.wait(5 * MINUTE - 0.001)
    assert cup.me(2)["match"]["confirms_at"] == cup.now + 1
    cup.wait(0.001)
    assert (cup.public["champion"], cup.details(1, 1)["rulings"][0]["by"]) == ("p1", None)


def test_a_single_game_waits_for_every_side_to_agree():
    cup = Cup(3, format="one_game", auto_confirm=True)
    assert [cup.send(side, Report(match=1, winner="p3")) for side in (1, 2, 3)] == ["reported", "reported", "confirmed"]


@pytest.mark.parametrize(
    ("who", "command", "code"),
    [
        (9, Report(match=1, winner="p1"), "not_playing"),
        (2, Report(match=1, winner="p1"), "not_your_match"),
        (1, Report(match=1, winner="p2"), "not_a_side"),
        (1, Report(match=99, winner="p1"), "unknown_match"),
        (1, Report(match=1, winner="p1", sides=["p1", "p3"]), "match_changed"),
        (1, Report(match=1, winner="p1", score=[2, 2]), "bad_score"),
        (1, Report(match=1, winner="p1", score=[3, 0]), "bad_score"),
        (1, Report(match=1, winner="p1", score=[2]), "bad_score"),
        (2, Confirm(match=1, winner="p1"), "forbidden"),
        (MODERATOR, Confirm(match=3, winner="p1"), "match_not_ready"),
        (MODERATOR, Correct(match=1, winner="p1", reason="Why"), "not_confirmed"),
        (MODERATOR, Disqualify(entrant="p9", reason="Why"), "unknown_entrant"),
        (1, SetRoom(room_link=ROOM), "forbidden"),
        (2, SetRoom(match=1, room_link=ROOM), "forbidden"),
    ],
)
def test_refusals(who, command, code):
    assert Cup(4, best_of=3).refused(who, command).code == code


@pytest.mark.parametrize("role", list(Role)[:3])
def test_nobody_rules_on_a_match_that_they_play_in(role):
    cup, host = Cup(4, host=1), Actor(1, role)
    for command in (
        Confirm(match=1, winner="p1"),
        NoShow(match=1, winner="p1"),
        Disqualify(entrant="p4", reason="Why"),
    ):
        assert cup.refused(host, command).code == "own_match"
    cup.send(host, Confirm(match=2, winner="p2"))
    cup.play_out(lambda match: match["sides"][match["id"] == 3])
    assert cup.refused(host, Correct(match=3, winner="p1", reason="Why")).code == "own_match"
    assert cup.refused(host, Correct(match=2, winner="p3", reason="Why", void=[3])).code == "own_match"


def test_the_second_moderator_is_told_who_settled_the_match():
    cup = Cup(2)
    cup.beat("p1", "p2")
    refusal = cup.refused(ORGANISER, Confirm(match=1, winner="p2"))
    assert (refusal.code, str(refusal.text)) == (
        "already_confirmed",
        "p9002 has already settled this match. Winner: p1.",
    )


def test_a_semi_final_entered_backwards_voids_the_final_which_is_played_again():
    cup = Cup(8).play_out()
    refusal = cup.refused(MODERATOR, Correct(match=5, winner="p4", reason="Backwards", void=[6, 7]))
    assert (refusal.code, refusal.details["void"]) == ("void_mismatch", [7])
    cup.correct(5, "p4", void=[7])
    assert (cup.game.status, [match["sides"] for match in cup.open_matches()]) == (Status.ACTIVE, [["p4", "p2"]])
    cup.beat("p4", "p2")
    assert cup.public["champion"] == "p4"
    history = [(each["kind"], each["by"], each["at"], each["reason"]) for each in cup.details(7, 2)["rulings"]]
    assert history[1] == ("voided", "p9002", cup.now, "A mistake")


def test_a_change_of_score_alone_voids_nothing():
    cup = Cup(4).play_out()
    cup.correct(1, "p1", score=[3, 2])
    cup.correct(1, "p1")
    assert (cup.finished, cup.match(1)["score"], cup.match(3)["state"]) == (True, [3, 2], "confirmed")


def test_a_correction_lists_a_match_that_is_reported_and_drops_its_reports():
    cup = Cup(3, auto_confirm=True)
    cup.beat("p2", "p3")
    cup.send(2, Report(match=3, winner="p2"))
    cup.correct(2, "p3", void=[3])
    cup.wait(60 * MINUTE)
    assert (cup.match(3)["state"], cup.me(3)["match"]["reports"], cup.me(2)["match"]) == ("ready", [], None)


def test_correcting_the_grand_final_can_end_the_cup():
    cup = Cup(2, format="double")
    cup.beat("p1", "p2")
    cup.correct(cup.beat("p2", "p1"), "p1")
    assert cup.public["champion"] == "p1"


def test_a_no_show_drops_to_the_lower_bracket_and_a_disqualified_entrant_loses_there_too():
    cup = Cup(4, format="double")
    cup.send(MODERATOR, NoShow(match=2, winner="p2"))
    cup.send(MODERATOR, Disqualify(entrant="p1", reason="Cheating"))
    assert [(m["sides"], m["winner"]) for m in cup.matches(walkover="disqualified")] == [
        (["p1", "p4"], "p4"),
        (["p1", "p3"], "p3"),
    ]
    assert cup.play_out().places["p1"] == 4

    refusal = cup.refused(MODERATOR, Reinstate(entrant="p1", reason="Wrong player"))
    cup.send(MODERATOR, Reinstate(entrant="p1", reason="Wrong player", void=refusal.details["void"]))
    assert cup.play_out().public["champion"] == "p1"


def test_a_disqualified_entrants_report_does_not_win_a_single_game():
    cup = Cup(3, format="one_game", auto_confirm=True)
    cup.send(1, Report(match=1, winner="p1"))
    cup.send(MODERATOR, Disqualify(entrant="p1", reason="Cheating"))
    cup.wait(60 * MINUTE)
    assert cup.refused(2, Report(match=1, winner="p1")).code == "disqualified"
    assert [cup.send(side, Report(match=1, winner="p2")) for side in (2, 3)] == ["reported", "confirmed"]


def test_a_match_room_reaches_only_its_sides_and_staff_who_do_not_play():
    cup = Cup(4, host=2)
    cup.send(4, SetRoom(match=1, room_id="4821", room_password="owl"))
    knows = [who for who in (None, 1, 2, 3, 4, 9, MODERATOR) if "owl" in str([cup.view(who), cup.details(1, who)])]
    assert knows == [1, 4, MODERATOR]


def test_my_next_match_in_a_round_robin_moves_on_once_i_have_reported():
    cup = Cup(4, format="round_robin")
    first = cup.me(1)["match"]["id"]
    cup.send(1, Report(match=first, winner="p1"))
    assert cup.match(cup.me(1)["match"]["id"])["round"] == 2
