"""A ruling that would give a playing host a bye or the title is the moderators' to make."""

import pytest
from playwright.sync_api import expect

from scenarios.tournament.commands import (
    Confirm,
    Correct,
    DeclineReferral,
    Disqualify,
    NoShow,
    Refer,
    Reinstate,
    Report,
)
from tests.support.browser import press
from tests.support.table import MODERATOR
from tests.tournament.cups import Cup, cup_file


@pytest.mark.parametrize("own_match_first", [True, False])
def test_the_other_semi_final_is_not_theirs_to_empty(own_match_first):
    cup = Cup(4, host=1)
    if own_match_first:
        cup.beat("p1", "p4")
    assert cup.refused(1, NoShow(match=2, winner=None)).code == "own_match"
    cup.send(1, NoShow(match=2, winner="p2"))
    assert cup.refused(1, Correct(match=2, winner=None, reason="Why")).code == "own_match"
    assert cup.refused(1, Disqualify(entrant="p2", reason="Why")).code == "own_match"
    cup.send(1, Correct(match=2, winner="p3", reason="Why"))
    cup.correct(2, None)


def test_a_bye_for_somebody_else_is_theirs_to_give_and_so_is_any_once_they_are_out():
    cup = Cup(8, host=1)
    cup.send(1, NoShow(match=3, winner=None))
    assert cup.refused(1, NoShow(match=4, winner=None)).code == "own_match"
    cup.beat("p8", "p1")
    cup.send(1, NoShow(match=4, winner=None))


def test_they_cannot_send_a_disqualified_entrant_to_meet_them():
    cup = Cup(4, host=1)
    cup.beat("p2", "p3")
    cup.send(MODERATOR, Disqualify(entrant="p3", reason="Why"))
    assert cup.refused(1, Correct(match=2, winner="p3", reason="Why")).code == "own_match"


def league_with_one_match_left():
    """p1 has two wins. p2 has beaten p1, and is champion by beating p3."""
    cup = Cup(4, format="round_robin", host=1)
    for winner, loser in [("p2", "p1"), ("p1", "p3"), ("p1", "p4"), ("p4", "p2"), ("p3", "p4")]:
        cup.beat(winner, loser)
    return cup, cup.open_matches()[0]["id"]


def test_the_match_that_decides_their_title_is_theirs_only_if_its_sides_agree():
    cup, last = league_with_one_match_left()
    for ruling in (Confirm(match=last, winner="p3"), NoShow(match=last, winner="p3"), NoShow(match=last, winner=None)):
        assert cup.refused(1, ruling).code == "own_match"
    for side in (2, 3):
        cup.send(side, Report(match=last, winner="p3"))
    cup.send(1, Confirm(match=last, winner="p3"))
    assert cup.public["champion"] == "p1"


def test_they_may_give_the_title_away_but_not_take_it_back():
    cup, last = league_with_one_match_left()
    cup.send(1, Confirm(match=last, winner="p2"))
    for ruling in (Correct(match=last, winner="p3", reason="Why"), Disqualify(entrant="p2", reason="Why")):
        assert cup.refused(1, ruling).code == "own_match"
    cup.send(MODERATOR, Disqualify(entrant="p1", reason="Why"))
    assert cup.refused(1, Reinstate(entrant="p1", reason="Why")).code == "own_match"


def test_a_title_that_is_theirs_anyway_stops_no_ruling():
    cup = Cup(3, format="round_robin", host=1)
    cup.beat("p1", "p2")
    cup.beat("p1", "p3")
    cup.send(1, NoShow(match=cup.open_matches()[0]["id"], winner=None))
    assert cup.public["champion"] == "p1"


def test_a_referral_lasts_until_the_match_is_ruled_on_or_it_is_declined():
    cup = Cup(4, host=1)
    assert cup.refused(1, Refer(match=3, winner=None)).code == "match_not_ready"
    cup.send(1, Refer(match=2, winner=None, reason="They left"))
    assert [bool(cup.details(2, who)["referral"]) for who in (MODERATOR, 2, 4)] == [True, True, False]
    cup.beat("p2", "p3")
    assert cup.game.play.queued() == []
    cup.send(1, Refer(match=2, winner=None))
    for _ in range(2):
        cup.send(MODERATOR, DeclineReferral(match=2))
    assert [notice["text"] for notice in cup.view(1)["notices"]] == ["Your request about match 2 was declined."]
    assert (cup.game.play.queued(), cup.replayed()) == ([], cup.game)


def test_a_refused_ruling_reaches_the_moderators_queue(server, devices):
    host, *_ = players = server.players(4)
    game = host.create(cup_file())
    for player in players:
        player.send(game, "join")
    phone, desk = devices.phone(host.login), devices.desktop("admin", server.printed_password("admin"))
    desk.goto("/admin/queue/")
    phone.goto(f"/games/{host.set_status(game, 'ACTIVE')}")
    phone.locator('[data-match="2"]').click()
    phone.get_by_role("radio", name="Nobody came").check()
    press(phone, "Confirm the result")
    expect(phone.get_by_role("dialog", name="Sent to the moderators")).to_contain_text("without playing")
    expect(desk.locator(".queue-card")).to_contain_text("asks a moderator for this ruling:Nobody came")
    press(desk, "Decline the request")
    expect(desk.locator("#queue-empty")).to_be_visible()
