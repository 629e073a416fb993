"""The machine's clock is set back an hour. Time left stays, and what is shown follows the corrected clock."""

from collections import deque
from dataclasses import fields, is_dataclass, replace

import pytest
from pydantic import BaseModel

import models
from console.demo_bots import let_move
from runtime.engine import rate_limit
from runtime.kinds.registry import KINDS
from tests.dozor.quests import quest_file
from tests.engine.test_engine import code, left_s
from tests.results import camp

HOUR = 3_600_000


def set_back(site, restart):
    if restart:
        site.restart(after_s=-3600)
    else:
        site.now -= HOUR


either_way = pytest.mark.parametrize("restart", [False, True], ids=["while it runs", "across a restart"])


@either_way
def test_time_left_stays_and_the_step_is_logged(site, player, game, caplog, restart):
    site.wait(14)
    set_back(site, restart)
    assert (left_s(player, game), player.view(game)["now"]) == (886, site.now)
    assert "clock was set back by 3600 s" in caplog.text
    site.restart()
    site.wait(885)
    assert left_s(player, game) == 1
    site.wait(1)
    assert models.Game.get_by_id(game).due_at == site.now + 900_000


@pytest.mark.sqlite_only
@either_way
@pytest.mark.parametrize("team", [{}, {"team": "Ёжики"}], ids=["the game", "one team"])
def test_a_pause_keeps_its_time(site, player, game, restart, team):
    site.wait(14)
    site.organiser.send(game, "pause", **team)
    site.wait(20)
    set_back(site, restart)
    site.wait(30)
    assert left_s(player, game) == 886
    site.organiser.send(game, "resume", **team)
    assert left_s(player, game) == 886


@pytest.mark.sqlite_only
def test_an_open_page_is_told_without_asking(site, player, game):
    socket = site.app.extensions["socketio"].test_client(site.app, auth={"token": player.token})
    socket.emit("watch", {"game": game})
    site.wait(14)
    site.now -= HOUR
    site.wait(0)
    view = socket.get_received()[-1]["args"][0]
    assert (view["now"], view["me"]["deadline"]) == (site.now, site.now + 886_000)


@pytest.mark.sqlite_only
def test_the_first_to_score_still_wins_a_tie_and_nobody_is_too_fast(site, player, game, monkeypatch):
    monkeypatch.setattr(rate_limit, "BURST", 30)
    rival = site.account("player3")
    code(player, game, "СОВА17")
    rival.send(game, "enter_code", point=rival.view(game)["me"]["point"], code="мимо")
    site.organiser.send(game, "message", text="Привет")
    site.wait(60)
    site.now -= HOUR
    site.organiser.send(game, "adjust_score", team="Совы", points=1, reason="ошибка")
    assert code(rival, game, "СОВА17")[1]["outcome"] == "accepted"
    public = site.organiser.view(game)["public"]
    assert [(line["team"], line["score"]) for line in public["standings"]] == [("Ёжики", 10), ("Совы", 10)]
    assert public["messages"][0]["at"] == site.now - 60_000


@pytest.mark.sqlite_only
def test_a_team_that_must_wait_after_wrong_codes_waits_no_longer(site, player, game):
    for number in range(20):
        code(player, game, f"мимо{number}")
    site.now -= HOUR
    assert code(player, game, "ещё")[1]["error"]["retry_after_s"] == 60


@pytest.mark.sqlite_only
def test_a_planned_start_keeps_its_time_of_day(site, player):
    game = site.organiser.set_status(site.organiser.create(quest_file(starts_at="2027-07-01T18:10Z")), "WAITING_ACTIVE")
    planned = player.view(game)["starts_at"]
    site.now -= HOUR
    site.wait(1)
    site.restart(after_s=(planned - site.now) / 1000 - 2)
    site.wait(1)
    assert (player.view(game)["status"], player.view(game)["starts_at"]) == ("WAITING_ACTIVE", planned)
    site.wait(1)
    assert left_s(player, game) == 900


def test_a_finished_game_is_left_alone_until_it_is_played_again(site, player, game):
    site.organiser.set_status(game, "FINISHED")
    finished_at = site.now
    site.now -= HOUR
    site.wait(1)
    assert models.Game.get_by_id(game).finished_at == finished_at
    site.organiser.send(game, "set_status", status="ACTIVE", reset=True)
    assert left_s(player, game) == 900


def test_two_workers_follow_one_step_once(site, player, game):
    first_worker = site.smena
    site.wait(14)
    site.restart()
    site.wait(0)
    site.now -= HOUR
    site.wait(0)
    first_worker.scheduler.tick()
    assert left_s(player, game) == 886


def instants(value, near):
    """Every number in a game's state that looks like a time of that day."""
    if is_dataclass(value):
        value = [getattr(value, field.name) for field in fields(value)]
    elif isinstance(value, BaseModel | dict):
        value = list(dict(value).values())
    if isinstance(value, list | tuple | deque):
        return [found for each in value for found in instants(each, near)]
    return [value] if isinstance(value, int) and abs(value - near) < 24 * HOUR else []


@pytest.mark.sqlite_only
@pytest.mark.parametrize("kind", [name for name, kind in KINDS.items() if kind.file])
def test_no_time_in_a_games_state_is_left_behind(site, kind):
    players = site.players(4)
    game = camp.running(kind, site.organiser, players)
    site.organiser.send(game, "message", text="Привет")
    with site.app.app_context():
        for _ in range(2):
            let_move(game, models.Account.select().where(models.Account.role == "player").limit(1))
    site.organiser.send(game, "freeze")

    def times():
        with site.smena.engine.reading(game) as replica:
            return instants(replace(replica.game, starts_at=None), site.now)

    before = times()
    site.now -= HOUR
    assert times() == [at - HOUR for at in before]
