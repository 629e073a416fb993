"""Codes that come at the wrong time or place: swapped labels, and phones that have not heard of a move."""

import pytest

from scenarios.dozor.commands import AcceptCode, DismissSuspect, EnterCode, EnterForTeam
from scenarios.dozor.events import CodeJudged
from scenarios.dozor.quest import Code
from scenarios.state import Status
from tests.dozor.quests import FOX, HEDGEHOG, OTHER_HEDGEHOG, OWL, THREE_TEAMS, playing, point, quest_file
from tests.support.table import MODERATOR

SNAKE = 6
EVERYONE = (HEDGEHOG, OWL, FOX, SNAKE)


@pytest.fixture
def table():
    return playing(point(1, "MAPLE"), point(2, "RIVER"), point(3, "STONE"), teams=[*THREE_TEAMS, ("Ужи", [SNAKE])])


def send_in_turn(table, at, code):
    for who in EVERYONE:
        table.wait(1)
        assert table.refused(who, EnterCode(point=at, code=code)).code == "other_point"


def accept_the_offer(table):
    (suspect,) = table.staff()["suspects"]
    table.order(AcceptCode(**suspect["fix"]))


def uncounted(table, who):
    return [(each["code"], each["reason"]) for each in table.me(who)["uncounted"]]


def test_swapped_labels_raise_the_alert_and_one_acceptance_credits_every_team(table):
    send_in_turn(table, 1, "river")
    assert [(each["count"], each["belongs_to"]) for each in table.staff()["suspects"]] == [(4, "title-2")]
    assert "river" not in str(table.view(MODERATOR))
    accept_the_offer(table)
    assert table.standings == [("Ёжики", 10, 1), ("Совы", 10, 2), ("Лисы", 10, 3), ("Ужи", 10, 4)]
    assert (table.me(OWL)["point"], uncounted(table, OWL), table.staff()["suspects"]) == (2, [], [])

    send_in_turn(table, 2, "maple")
    accept_the_offer(table)
    assert {(table.me(who)["score"], table.me(who)["point"]) for who in EVERYONE} == {(20, 3)}
    assert table.replayed() == table.game


def test_a_swapped_label_scores_once_at_its_own_time_after_the_team_has_left(table):
    sent_at = table.now
    for code in ("river", "RIVER"):
        table.refused(OWL, EnterCode(point=1, code=code))
    table.wait(5)
    table.code(OWL, "MAPLE")
    for _ in range(2):
        table.order(AcceptCode(point=1, code="RIVER", points=10, instead_of="MAPLE", keep_old=True))
    scored = [each["at"] for each in table.me(OWL)["attempts"] if each["points"]]
    assert (scored, table.me(OWL)["score"], table.me(OWL)["point"]) == ([sent_at], 10, 2)


def test_a_swapped_label_stands_for_a_missing_code_of_its_own_worth():
    table = playing(point(1, "A", Code(value="B", points=20)), point(2, Code(value="C", points=20)), teams=THREE_TEAMS)
    for who in (HEDGEHOG, OWL, FOX):
        table.refused(who, EnterCode(point=1, code="C"))
    assert table.staff()["suspects"][0]["fix"]["instead_of"] == "B"


def test_a_code_that_teammates_repeat_after_a_move_raises_no_alert(table):
    for who in EVERYONE:
        table.code(who, "MAPLE")
    send_in_turn(table, 2, "MAPLE")
    assert table.staff()["suspects"] == []


def test_a_phone_that_missed_a_move_scores_the_new_points_code_and_pays_for_no_miss(table):
    table.code(HEDGEHOG, "MAPLE")
    assert table.refused(OTHER_HEDGEHOG, EnterCode(point=1, code="rubbish")).code == "other_point"
    assert table.send(OTHER_HEDGEHOG, EnterCode(point=1, code="river")) == "accepted"
    assert (table.me(HEDGEHOG)["score"], table.me(HEDGEHOG)["point"]) == (20, 3)


def test_naming_another_point_is_no_way_to_guess_for_free(table):
    assert table.refused(OWL, EnterCode(point=3, code="MAPLE")).code == "other_point"
    table.code(OWL, "MAPLE")
    notes_before = len(table.events)
    for guess in [*map(str, range(100)), "RIVER"]:
        assert table.refused(OWL, EnterCode(point=1, code=guess)).code == "other_point"
    assert len(table.events) - notes_before == 30
    assert table.code(OWL, "RIVER") == "accepted"


def test_an_uncounted_code_is_listed_for_its_team_until_staff_accept_it_or_reset(table):
    table.wait(600)
    for who in (HEDGEHOG, HEDGEHOG, OWL):
        table.refused(who, EnterCode(point=1, code="maple"))
    assert (uncounted(table, OTHER_HEDGEHOG), uncounted(table, FOX)) == ([("maple", "other_point")], [])
    table.order(EnterForTeam(team="Ёжики", point=1, code="MAPLE"))
    assert (uncounted(table, HEDGEHOG), len(uncounted(table, OWL))) == ([], 1)
    table.set_status(Status.WAITING_ACTIVE, reset=True)
    assert uncounted(table, OWL) == []


def test_an_uncounted_code_survives_a_restart_and_may_be_sent_again_under_its_id(site):
    player = site.players(3)[0]
    game = site.organiser.launch(quest_file(transit_s=60))
    code = {"id": "the same", "point": 1, "code": "сова17"}
    assert player.refused(game, "enter_code", **code) == (409, "in_transit")
    site.restart()
    assert [each["code"] for each in player.view(game)["me"]["uncounted"]] == ["сова17"]
    site.wait(80)
    assert player.send(game, "enter_code", **code)["outcome"] == "accepted"
    assert player.view(game)["me"]["uncounted"] == []


def test_a_dismissed_alert_replays_after_its_senders_are_erased(table):
    for who in EVERYONE:
        table.code(who, "rumour")
    table.order(DismissSuspect(point=1, code="rumour"))
    blank = {"typed": "…", "folded": "…"}
    table.events = [each.model_copy(update=blank) if isinstance(each, CodeJudged) else each for each in table.events]
    assert [run.score for run in table.replayed().play.runs.values()] == [-1] * 4
