"""The engine on a real database: repeats, failures, restarts and lost time."""

import pytest
from peewee import OperationalError

import models
from runtime.engine import journal, replicas
from runtime.engine.command_queue import Order
from scenarios.dozor import rules
from scenarios.dozor.commands import EnterCode
from scenarios.state import Actor, Role
from tests.dozor.quests import quest_file


def left_s(caller, game):
    view = caller.view(game)
    return (view["me"]["deadline"] - view["now"]) / 1000


def code(caller, game, text, **fields):
    return caller.attempt(game, "enter_code", **{"point": caller.view(game)["me"]["point"], "code": text} | fields)


def broken(*_):
    raise ZeroDivisionError


def test_a_repeated_id_gets_its_first_reply_even_after_a_restart(site, player, game):
    point = player.view(game)["me"]["point"]
    first = code(player, game, "СОВА17", id="once")
    site.restart()
    assert code(player, game, "СОВА17", id="once", point=point) == first
    assert first == (200, {"ok": True, "seq": player.view(game)["seq"], "outcome": "accepted"})
    assert code(site.account("player2"), game, "мимо", id="once")[1]["outcome"] == "wrong"


def test_a_refused_command_may_be_retried_under_its_id(site, player, game):
    site.organiser.send(game, "pause")
    seq = player.view(game)["seq"]
    assert code(player, game, "СОВА17", id="again")[0] == 409
    assert player.view(game)["seq"] == seq
    site.organiser.send(game, "resume")
    assert code(player, game, "СОВА17", id="again")[1]["outcome"] == "accepted"


def test_a_late_copy_of_a_command_that_did_nothing_does_nothing(site, player, game):
    site.organiser.send(game, "resume", id="late")
    site.organiser.send(game, "pause")
    site.organiser.send(game, "resume", id="late")
    assert player.view(game)["paused"] is True


def test_the_scheduler_fires_deadlines_with_nobody_asking(site, game):
    site.wait(1800)
    row = models.Game.get_by_id(game)
    assert (row.status, row.due_at, row.finished_at) == ("FINISHED", None, site.now)


def test_a_command_that_beats_the_scheduler_meets_the_deadline_first(site, player, game):
    point = player.view(game)["me"]["point"]
    site.wait(899)
    site.now += 2000
    assert player.refused(game, "enter_code", point=point, code="СОВА17") == (409, "other_point")
    assert left_s(player, game) == 899
    assert models.RefusedCommand.get().body["code"] == "СОВА17"


@pytest.mark.parametrize("restart", [True, False], ids=["a crash", "a closed lid"])
def test_lost_time_comes_back_before_any_deadline_fires(site, player, game, restart):
    site.wait(100)
    if restart:
        site.restart(after_s=3600)
    else:
        site.now += 3_600_000
    assert left_s(player, game) == 810
    assert site.organiser.view(game)["staff"]["outage"]["lost_ms"] == 3_600_000
    assert "Every clock got that time back" in site.browser("boss").get("/admin/").text
    site.restart()
    assert left_s(player, game) == 810


def test_a_short_gap_and_an_idle_night_give_no_time(site, player):
    site.wait(1)
    site.now += 86_400_000
    game = site.organiser.launch(quest_file())
    site.restart(after_s=4)
    assert left_s(player, game) == 896


def test_a_start_ahead_stays_and_a_missed_one_waits_for_the_organiser(site, player):
    missed, ahead = (
        site.organiser.set_status(site.organiser.create(quest_file(starts_at=f"2027-07-01T{at}Z")), "WAITING_ACTIVE")
        for at in ("18:10", "20:00")
    )
    planned = player.view(ahead)["starts_at"]
    site.restart(after_s=3600)
    site.wait(3600)
    assert (player.view(missed)["status"], site.organiser.view(missed)["staff"]["start_missed"]) == (
        "WAITING_ACTIVE",
        True,
    )
    assert (player.view(ahead)["status"], player.view(ahead)["starts_at"]) == ("ACTIVE", planned)


def test_a_failed_commit_leaves_no_trace(site, player, game, monkeypatch):
    store = journal.store

    def fail(change):
        store(change)
        raise OperationalError("database or disk is full")

    before = player.view(game)
    with monkeypatch.context() as patch:
        patch.setattr(journal, "store", fail)
        status, reply = code(player, game, "СОВА17", id="x")
    assert (status, reply["error"]["code"]) == (503, "try_again")
    assert player.view(game) == before
    assert code(player, game, "СОВА17", id="x")[1]["outcome"] == "accepted"


def test_a_fault_in_the_rules_suspends_one_game_until_the_organiser_revives_it(site, player, game, monkeypatch):
    other = site.organiser.launch(quest_file())
    with monkeypatch.context() as patch:
        patch.setattr(rules, "enter_code", broken)
        assert code(player, game, "СОВА17")[1]["error"]["code"] == "suspended"
    assert code(player, other, "СОВА17")[0] == 200
    site.wait(1000)
    console = site.browser("boss")
    assert "ZeroDivisionError" in console.get("/admin/").text
    assert "ZeroDivisionError" in console.get(f"/admin/games/{game}").text
    console.post(f"/admin/games/{game}/revive")
    assert left_s(player, game) == 910
    site.wait(910)
    assert player.view(game)["me"]["step"] == 2


def test_results_are_written_at_the_finish_and_leave_with_a_reset(site, player, game):
    code(player, game, "СОВА17")
    site.organiser.set_status(game, "FINISHED")
    results = sorted((row.account.login, row.team, row.place, row.score) for row in models.Result.select())
    assert results == [("player1", "Ёжики", 1, 10), ("player2", "Ёжики", 1, 10), ("player3", "Совы", 2, 0)]
    events = models.JournalEntry.select().count()
    site.organiser.send(game, "set_status", status="DEVELOP", reset=True)
    assert (models.Result.select().count(), models.JournalEntry.select().count()) == (0, events + 2)
    assert player.call("GET", f"games/{game}")[0] == 404


def test_edits_do_not_reach_a_running_game(site, player, game):
    models.DozorCode.update(value="другой").execute()
    site.restart()
    assert code(player, game, "СОВА17")[1]["outcome"] == "accepted"


def test_the_journal_names_people_by_id_only(player, game):
    code(player, game, "мимо")
    assert not any("player1" in row.data for row in models.JournalEntry.select())


def test_finished_games_leave_memory(site, player, monkeypatch):
    monkeypatch.setattr(replicas, "IDLE_GAMES_KEPT", 1)
    games = [site.organiser.set_status(site.organiser.launch(quest_file()), "FINISHED") for _ in range(3)]
    assert [site.smena.engine._replicas.peek(game) is not None for game in games] == [False, False, True]
    assert player.view(games[0])["status"] == "FINISHED"


def waiting(site, game, *orders):
    """Commands that have arrived, and whose senders have not had their turn yet."""
    queue = site.smena.engine._queues[game]
    for login, text in orders:
        actor = Actor(models.Account.get(login=login).id, Role.PLAYER)
        queue.waiting.append(Order(actor, EnterCode(point=1, code=text), text, site.now))
    return queue, list(queue.waiting)


def test_commands_that_arrive_together_share_a_commit_and_keep_their_own_verdicts(site, player, game):
    changes = []
    site.smena.engine.listeners.append(changes.append)
    _desk, orders = waiting(site, game, ("player2", "мимо"), ("boss", "чужой"), ("player2", "мимо"))
    assert player.send(game, "enter_code", point=1, code="мимо")["outcome"] == "repeated"
    wrong, stranger, copy = (order.verdict for order in orders)
    assert (wrong.outcome, stranger.status, copy) == ("wrong", 403, wrong)
    assert len(changes) == 1


def test_a_failed_commit_fails_every_command_in_it(site, player, game, monkeypatch):
    def fail(_):
        raise OperationalError

    monkeypatch.setattr(journal, "store", fail)
    _desk, orders = waiting(site, game, ("player2", "мимо"), ("player2", "мимо"))
    assert player.refused(game, "enter_code", point=1, code="ещё") == (503, "try_again")
    assert [type(order.verdict) for order in orders] == [OperationalError] * 2
    assert player.view(game)["me"]["score"] == 0


def test_a_command_that_waits_its_turn_beats_the_deadline_that_falls_meanwhile(site, player, game):
    site.wait(899)
    _desk, (order,) = waiting(site, game, ("player1", "СОВА17"))
    site.wait(2)
    assert order.verdict.outcome == "accepted"


def test_a_game_that_another_worker_finished_leaves_memory(site, player, game):
    first_worker = site.smena
    site.restart()
    site.organiser.set_status(game, "FINISHED")
    assert first_worker.engine._replicas.peek(game) is not None
    first_worker.scheduler.tick()
    assert first_worker.engine._replicas.peek(game) is None
