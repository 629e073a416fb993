"""What staff do to teams in play: time, skips, withdrawals, radioed and late codes, manual points and help."""

import pytest

from scenarios.commands import Pause, Resume
from scenarios.dozor.commands import (
    AddTime,
    AdjustScore,
    AnswerHelp,
    CallForHelp,
    EnterCode,
    EnterForTeam,
    SkipPoint,
    TakeTime,
    UndoAdjustment,
    WithdrawPoint,
)
from scenarios.dozor.quest import Hint
from scenarios.state import Actor, Role, Status
from tests.dozor.quests import HEDGEHOG, OTHER_HEDGEHOG, OWL, QuestTable, playing, point, quest
from tests.support.table import MODERATOR, ORGANISER, as_actor


@pytest.fixture
def table():
    return playing(point(1, "A"), point(2, "B", point_hint=Hint(image="two.png")), point(3, "C"))


def test_time_is_added_to_one_team_and_only_at_the_point_that_was_meant(table):
    table.order(AddTime(team="Ёжики", point=1, seconds=300))
    assert (table.left_s(HEDGEHOG), table.left_s(OWL)) == (900, 600)
    table.wait(600)
    assert table.refused(ORGANISER, AddTime(team="Совы", point=1, seconds=300)).code == "not_at_point"


def test_time_is_taken_away_but_never_all_of_it(table):
    table.order(TakeTime(team="Ёжики", point=1, seconds=60))
    assert (table.left_s(HEDGEHOG), table.left_s(OWL)) == (540, 600)
    assert table.refused(ORGANISER, TakeTime(team="Ёжики", point=1, seconds=540)).code == "too_little_time"
    assert table.refused(ORGANISER, TakeTime(team="Ёжики", point=2, seconds=60)).code == "not_at_point"


def test_a_point_that_is_withdrawn_or_skipped_ahead_is_not_counted_on_the_route(table):
    def counts():
        return [(table.me(who)["step"], table.me(who)["steps"]) for who in (HEDGEHOG, OWL)]

    table.code(HEDGEHOG, "A")
    table.order(WithdrawPoint(point=1))
    assert counts() == [(1, 2), (1, 2)]
    table.order(SkipPoint(team="Совы", point=3))
    table.wait(600)
    assert counts() == [(2, 2), (1, 1)]


def test_staff_cannot_date_a_code_before_the_team_reached_its_point(table):
    began = table.now
    table.wait(610)
    table.order(EnterForTeam(team="Совы", point=2, code="B", sent_at=began))
    assert table.me(OWL)["attempts"][0]["at"] == began + 600_000


def test_more_time_reopens_a_last_round_that_ran_out_and_the_game_with_it():
    table = playing(point(1, "A"))
    table.code(OWL, "A")
    table.wait(700)
    assert table.refused(ORGANISER, AddTime(team="Совы", point=1, seconds=60)).code == "game_over"
    table.order(AddTime(team="Ёжики", point=1, seconds=60))
    assert (table.game.status, table.left_s(HEDGEHOG)) == (Status.ACTIVE, 60)
    table.code(HEDGEHOG, "A")
    assert (table.game.status, table.standings) == (Status.FINISHED, [("Совы", 10, 1), ("Ёжики", 10, 2)])


def test_a_team_skips_its_point_once_however_often_the_order_comes(table):
    table.order(SkipPoint(team="Ёжики", point=1))
    assert table.refused(ORGANISER, SkipPoint(team="Ёжики", point=1)).code == "not_at_point"
    assert (table.me(HEDGEHOG)["point"], table.me(OWL)["point"]) == (2, 1)


def test_a_point_skipped_ahead_gives_none_of_its_secrets_away(table):
    table.order(SkipPoint(team="Ёжики", point=2))
    table.code(HEDGEHOG, "A")
    assert table.me(HEDGEHOG)["point"] == 3
    assert "title-2" not in str(table.view(HEDGEHOG))
    assert not table.scenario.media(table.game, as_actor(HEDGEHOG))


def test_a_paused_team_that_is_moved_on_gets_exactly_its_new_time(table):
    table.order(Pause(team="Ёжики"))
    table.wait(100)
    table.order(SkipPoint(team="Ёжики", point=1))
    table.wait(100)
    table.order(Resume(team="Ёжики"))
    assert (table.me(HEDGEHOG)["point"], table.left_s(HEDGEHOG)) == (2, 600)


@pytest.mark.parametrize(("keep_scores", "scores"), [(False, [0, 0]), (True, [10, -1])])
def test_a_withdrawn_point_leaves_every_route(table, keep_scores, scores):
    table.code(HEDGEHOG, "A")
    table.code(OWL, "nope")
    table.order(WithdrawPoint(point=1, keep_scores=keep_scores))
    assert [table.me(who)["point"] for who in (HEDGEHOG, OWL)] == [2, 2]
    assert [table.me(who)["score"] for who in (HEDGEHOG, OWL)] == scores
    assert table.me(HEDGEHOG)["dropped"][0]["points"] == scores[0] - 10


def test_withdrawing_the_point_where_everyone_is_last_finishes_the_game():
    table = playing(point(1, "A"), point(2, "B"))
    table.wait(600)
    table.order(WithdrawPoint(point=2))
    assert table.game.status is Status.FINISHED
    assert table.refused(ORGANISER, WithdrawPoint(point=1)).code == "last_point"


def test_a_point_can_be_withdrawn_before_the_start():
    table = QuestTable(quest(point(1, "A"), point(2, "B")))
    table.order(WithdrawPoint(point=1))
    assert table.start().me(OWL)["point"] == 2


def test_teams_that_rotate_on_the_clock_stay_apart_after_a_withdrawal():
    table = playing(*(point(n, f"K{n}", transit_s=60) for n in (1, 2, 3)), routes="rotated", advance="on_clock")
    table.wait(100)
    table.order(WithdrawPoint(point=1))
    for _ in range(38):
        table.wait(50)
        rounds = [me["point"] for who in (HEDGEHOG, OWL) if (me := table.me(who))["phase"] == "round"]
        assert len(rounds) == len(set(rounds))
    assert table.game.status is Status.FINISHED


def test_a_radioed_code_scores_and_moves_the_team_and_a_misheard_one_is_free(table):
    assert table.order(EnterForTeam(team="Ёжики", point=1, code="8")) == "wrong"
    assert table.order(EnterForTeam(team="Ёжики", point=1, code="a")) == "accepted"
    assert table.order(EnterForTeam(team="Ёжики", point=1, code="a")) == "repeated"
    me = table.me(HEDGEHOG)
    assert (me["score"], me["point"], me["attempts"][1]["by_staff"]) == (10, 2, True)
    assert table.refused(ORGANISER, EnterForTeam(team="Ёжики", point=3, code="C")).code == "not_reached"


def test_a_radioed_code_of_another_point_on_the_route_is_not_logged_as_wrong(table):
    table.wait(600)
    assert "a code of “title-2”" in str(table.refused(ORGANISER, EnterForTeam(team="Совы", point=1, code="b")).text)


def test_a_late_code_counts_from_when_it_came_and_leaves_the_team_where_it_is(table):
    table.order(AddTime(team="Совы", point=1, seconds=60))
    table.wait(601)
    came_at = table.now
    assert table.refused(HEDGEHOG, EnterCode(point=1, code="A")).logged
    table.wait(30)
    table.code(OWL, "A")
    table.order(EnterForTeam(team="Ёжики", point=1, code="A", sent_at=came_at))
    assert table.standings == [("Ёжики", 10, 1), ("Совы", 10, 2)]
    assert (table.me(HEDGEHOG)["point"], table.left_s(HEDGEHOG)) == (2, 569)
    for sent_at in (0, table.now + 1):
        assert (
            table.refused(ORGANISER, EnterForTeam(team="Совы", point=2, code="B", sent_at=sent_at)).code == "bad_time"
        )


def test_points_for_a_torn_down_code_carry_a_reason_and_can_be_taken_back(table):
    table.order(AdjustScore(team="Совы", points=10, reason="The code was torn down"))
    me = table.me(OWL)
    assert (me["score"], me["adjustments"][0]["reason"]) == (10, "The code was torn down")
    assert "torn" not in str(table.view(HEDGEHOG))
    table.set_status(Status.FINISHED)
    table.order(UndoAdjustment(team="Совы", adjustment=1))
    assert (table.me(OWL)["score"], table.me(OWL)["adjustments"][0]["undone"]) == (0, True)
    refusals = [table.refused(ORGANISER, UndoAdjustment(team="Совы", adjustment=n)).code for n in (1, 0, 2)]
    assert refusals == ["already_undone", "unknown_adjustment", "unknown_adjustment"]


def test_only_an_organiser_who_is_not_in_the_team_rules_on_it(table):
    gift = AdjustScore(team="Совы", points=5, reason="Why not")
    senders = (OWL, MODERATOR, Actor(OWL, Role.ORGANISER))
    assert [table.refused(who, gift).code for who in senders] == ["forbidden", "forbidden", "own_team"]


def test_a_moderator_answers_a_call_for_help_even_in_a_pause_and_sees_no_code_in_it():
    table = playing(point(1, "OWL17"))
    table.order(Pause())
    table.send(HEDGEHOG, CallForHelp(text="Is owl-17 right?"))
    table.send(OTHER_HEDGEHOG, CallForHelp())
    assert [call["text"] for call in table.staff(MODERATOR)["calls"]] == ["Is ••• right?"]
    assert table.staff()["calls"][0]["text"] == "Is owl-17 right?"
    table.send(HEDGEHOG, CallForHelp(text="And we are lost"))
    answer = AnswerHelp(team="Ёжики", call=1, text="Try it")
    table.send(MODERATOR, answer)
    assert [call["answer"] and call["answer"]["text"] for call in table.me(OTHER_HEDGEHOG)["calls"]] == ["Try it", None]
    assert [call["id"] for call in table.staff()["calls"]] == [2]
    assert table.refused(ORGANISER, answer).code == "already_answered"
    assert table.me(OWL)["calls"] == []


def test_a_team_cannot_flood_the_board_with_calls(table):
    for text in "abc":
        table.send(OWL, CallForHelp(text=text))
    assert table.refused(OWL, CallForHelp(text="d")).code == "help_pending"
    assert table.refused(77, CallForHelp()).code == "not_playing"


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("Код сова 17 не подходит", "Код ••• не подходит"),
        ("с.о.в.а.1.7?", "•••?"),
        ("кодСОВА17, или d12_r3?", "•••, или •••?"),
        ("C++ не принят", "••• не принят"),
        ("Ввели 7, а ждём уже 27 минут", "Ввели •••, а ждём уже 27 минут"),
        ("Где сова?", "Где сова?"),
    ],
)
def test_a_moderator_sees_no_code_however_it_is_written_in_a_call(written, shown):
    table = playing(point(1, "СОВА17", "7"), point(2, "D12R3", "C++"))
    table.send(OWL, CallForHelp(text=written))
    assert table.staff(MODERATOR)["calls"][0]["text"] == shown
