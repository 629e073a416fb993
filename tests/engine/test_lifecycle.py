"""The rules that every game shares, played on a quest."""

import pytest

from scenarios.commands import Pause, Resume, SendMessage, SetStatus
from scenarios.dozor.commands import EnterCode
from scenarios.state import Actor, Role, Status
from tests.dozor.quests import HEDGEHOG, OWL, QuestTable, playing, point, quest
from tests.support.table import MODERATOR, ORGANISER, T0

QUEST = quest(point(1, "a", "b"))
NOBODY_CAME = QUEST.model_copy(update={"teams": [QUEST.teams[0].model_copy(update={"players": []})]})


def test_a_game_starts_by_itself_and_its_clocks_count_from_the_start_time():
    table = QuestTable(QUEST, starts_at=T0 + 60_000)
    table.wait(59)
    assert table.game.status is Status.WAITING_ACTIVE
    table.wait(3)
    assert (table.game.status, table.left_s(OWL)) == (Status.ACTIVE, 598)


@pytest.mark.parametrize("heading", [{"starts_at": T0 + 1000, "auto_start": False}, {"starts_at": T0 - 3_600_000}])
def test_a_game_waits_for_the_organiser_with_auto_start_off_or_a_start_long_past(heading):
    table = QuestTable(QUEST, **heading)
    table.wait(3600)
    assert table.game.status is Status.WAITING_ACTIVE
    assert table.start().game.status is Status.ACTIVE


def test_paused_two_minutes_before_the_start_and_resumed_after_it():
    table = QuestTable(QUEST, starts_at=T0 + 120_000)
    table.send(ORGANISER, Pause())
    table.wait(420)
    assert table.view()["starts_at"] - table.now == 120_000
    table.send(ORGANISER, Resume())
    assert (table.game.status, table.view()["starts_at"] - table.now) == (Status.WAITING_ACTIVE, 120_000)
    table.wait(120)
    assert table.game.status is Status.ACTIVE


def test_a_pause_keeps_the_time_left_and_refuses_moves():
    table = playing(point(1, "a"))
    table.wait(100)
    table.send(ORGANISER, Pause())
    table.wait(5000)
    table.send(ORGANISER, Pause())
    assert (table.left_s(OWL), table.refused(OWL, EnterCode(point=1, code="a")).code) == (500, "paused")
    table.send(ORGANISER, Resume())
    table.wait(1)
    assert table.left_s(OWL) == 499


def test_with_too_few_players_a_start_by_hand_is_refused_and_a_timed_one_cancels():
    table = QuestTable(NOBODY_CAME, starts_at=T0 + 1000)
    assert table.refused(ORGANISER, SetStatus(status=Status.ACTIVE)).code == "too_few_players"
    table.wait(1)
    assert (table.view()["status"], table.view()["reason"]) == ("CANCELLED", "too_few_players")


def test_going_back_from_active_needs_a_reset_and_starts_afresh():
    table = QuestTable(QUEST).start()
    table.code(OWL, "a")
    assert table.refused(ORGANISER, SetStatus(status=Status.WAITING_ACTIVE)).code == "reset_needed"
    table.set_status(Status.WAITING_ACTIVE, reset=True).start()
    assert (table.me(OWL)["score"], table.code(OWL, "a")) == (0, "accepted")
    table.set_status(Status.FINISHED).set_status(Status.ACTIVE, reset=True)
    assert (table.me(OWL)["score"], table.left_s(OWL)) == (0, 600)
    assert table.replayed() == table.game


@pytest.mark.parametrize(
    ("path", "wanted", "code"),
    [
        ([], Status.ACTIVE, "not_announced"),
        ([Status.WAITING_ACTIVE], Status.FINISHED, "not_started"),
        ([Status.WAITING_ACTIVE, Status.CANCELLED], Status.ACTIVE, "reset_needed"),
        ([Status.WAITING_ACTIVE, Status.CANCELLED], Status.FINISHED, "game_over"),
        ([Status.WAITING_ACTIVE, Status.ACTIVE, Status.FINISHED], Status.DEVELOP, "reset_needed"),
    ],
)
def test_statuses_are_not_skipped(path, wanted, code):
    table = QuestTable(QUEST, announce=False)
    for status in path:
        table.set_status(status)
    assert table.refused(ORGANISER, SetStatus(status=wanted)).code == code


@pytest.mark.parametrize("who", [OWL, MODERATOR])
@pytest.mark.parametrize("body", [SetStatus(status=Status.FINISHED), Pause(), Resume(), SendMessage(text="hi")])
def test_only_an_organiser_or_the_host_runs_a_game(who, body):
    table = QuestTable(QUEST, host=55).start()
    assert table.refused(who, body).status == 403
    table.send(55, body)


def test_a_message_to_one_team_reaches_only_that_team():
    table = QuestTable(QUEST)
    table.send(ORGANISER, SendMessage(text="all"))
    table.send(ORGANISER, SendMessage(text="owls", team="Совы"))
    parts = (table.public, table.me(OWL), table.me(HEDGEHOG), table.view(ORGANISER)["staff"])
    assert [[m["text"] for m in part["messages"]] for part in parts] == [["all"], ["owls"], [], ["all", "owls"]]


def test_an_organiser_who_plays_gets_a_players_view():
    view = QuestTable(QUEST).start().view(Actor(OWL, Role.ORGANISER))
    assert (view["me"]["team"], view["staff"]) == ("Совы", None)


def test_a_move_meant_for_the_run_before_a_reset_is_refused():
    table = playing(point(1, "a", "b"))
    queued = EnterCode(point=1, code="a", run=table.view()["run"])
    table.set_status(Status.WAITING_ACTIVE, reset=True).start()
    assert table.refused(OWL, queued).code == "other_run"
    assert table.send(OWL, EnterCode(point=1, code="a", run=table.view()["run"])) == "accepted"
