"""Too fast, too many, too slow, and no room on the disk."""

import json
import shutil
import socket
import sqlite3
from contextlib import closing
from types import SimpleNamespace

import pytest
import requests
import websocket

from models import db
from runtime.engine import journal_limit, rate_limit
from runtime.sockets import clients
from tests.dozor.quests import quest_file
from tests.engine.test_engine import left_s
from tests.languages.crawling import crawl
from tests.limits.world import World
from tests.support.server import eventually


def test_an_account_that_sends_too_fast_is_told_to_wait_and_others_are_not(site, player, game, monkeypatch):
    monkeypatch.setattr(rate_limit, "BURST", 3)
    site.wait(1)
    replies = [player.attempt(game, "enter_code", point=1, code="мимо") for _ in range(4)]
    assert [status for status, _ in replies] == [200, 200, 200, 429]
    assert replies[-1][1]["error"]["code"] == "too_fast"
    site.account("player2").send(game, "enter_code", point=1, code="мимо")
    site.wait(1)
    player.send(game, "enter_code", point=1, code="мимо")


@pytest.mark.parametrize("end", ["FINISHED", "CANCELLED"])
def test_a_full_journal_takes_no_moves_but_its_clocks_run_and_it_can_be_ended(site, player, game, monkeypatch, end):
    boss, full = site.organiser, (409, "journal_full")
    last = player.send(game, "enter_code", point=1, code="мимо", id="last")
    monkeypatch.setattr(journal_limit, "MOST_EVENTS", player.view(game)["seq"])
    monkeypatch.setattr(journal_limit, "STAFF_RESERVE", 1)
    assert player.refused(game, "enter_code", point=1, code="ещё") == full
    assert player.send(game, "enter_code", point=1, code="мимо", id="last") == last
    boss.send(game, "freeze")
    assert boss.refused(game, "message", text="ещё") == full
    site.wait(900)
    assert player.view(game)["me"]["step"] == 2
    boss.set_status(game, end)
    boss.send(game, "reveal")
    assert boss.refused(game, "set_status", status=end) == boss.refused(game, "reveal") == full


def test_an_account_has_only_so_many_sockets(site, player, monkeypatch):
    monkeypatch.setattr(clients, "MOST_FOR_ONE_ACCOUNT", 2)

    def connect():
        return site.app.extensions["socketio"].test_client(site.app, auth={"token": player.token})

    sockets = [connect() for _ in range(3)]
    assert [each.is_connected() for each in sockets] == [True, True, False]
    sockets[0].disconnect()
    assert connect().is_connected()


@pytest.mark.sqlite_only
def test_a_full_disk_gives_a_clear_error_and_harms_nothing(site, player, game):
    db.pragma("max_page_count", db.pragma("page_count"), permanent=True)
    replies = [site.organiser.attempt(game, "message", text="ю" * 1000, id=str(n)) for n in range(10)]
    status, reply = replies[-1]
    assert (status, reply["error"]["code"]) == (503, "disk_full")
    saved = sum(status == 200 for status, _ in replies)
    assert len(player.view(game)["public"]["messages"]) == saved
    site.restart()
    assert db.pragma("integrity_check") == "ok"
    site.organiser.send(game, "message", text="ещё", id="9")
    assert len(player.view(game)["public"]["messages"]) == saved + 1


def no_room():
    error = sqlite3.OperationalError()
    error.sqlite_errorname = "SQLITE_FULL"
    raise error


@pytest.mark.sqlite_only
def test_every_page_and_download_of_the_console_opens_on_a_full_disk(site, monkeypatch, caplog):
    console = World(site).browser("organiser")
    monkeypatch.setattr(db.obj, "commit", no_room)
    site.now += 60_000
    assert len(list(crawl(site.app, console, ["/admin/"]))) > 50
    assert [record for record in caplog.records if record.name == "runtime.web.errors"] == []


@pytest.mark.sqlite_only
def test_on_a_full_disk_games_stand_still_and_can_be_read_and_the_console_says_why(site, player, game, monkeypatch):
    console = site.browser("boss")
    site.wait(100)
    with monkeypatch.context() as patch:
        patch.setattr(db.obj, "commit", no_room)
        site.now += 2_000_000
        assert left_s(player, game) == 800
        site.wait(10)
        for path in ("/admin/", f"/admin/games/{game}", "/admin/server/"):
            page = console.get(path)
            assert (page.status_code, "disk is full, so nothing can be saved" in page.text) == (200, True)
        assert player.refused(game, "enter_code", point=1, code="мимо") == (503, "disk_full")
        health = console.get("/healthz")
        assert (health.status_code, health.json["error"]["code"]) == (503, "disk_full")
    assert (console.get("/healthz").status_code, left_s(player, game)) == (200, 810)
    assert "disk is full" not in console.get("/admin/").text


def test_the_health_check_knows_a_full_disk_before_any_write_fails(site, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=0))
    assert site.browser().get("/healthz").json["error"]["code"] == "disk_full"


def chatty_game(server):
    """Its view is about 40 KB."""
    server.players(3)
    game = server.organiser.launch(quest_file())
    for _ in range(20):
        server.organiser.send(game, "message", text="ю" * 1000)
    return game


def raw_websocket(server, **options):
    url = f"ws://127.0.0.1:{server.port}/socket.io/?EIO=4&transport=websocket"
    raw = websocket.create_connection(url, timeout=30, **options)
    raw.recv()
    raw.send("40")
    raw.recv()
    return closing(raw)


def test_a_client_that_stops_reading_is_cut_off_and_the_others_play_on(server):
    game = chatty_game(server)
    watch = f'421["watch",{{"game":{game}}}]'
    with raw_websocket(server, sockopt=[(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)]) as deaf:

        def is_cut_off():
            try:
                for _ in range(10):
                    deaf.send(watch)
            except OSError:
                return True

        eventually(is_cut_off)

    polling = f"{server.url}/socket.io/?EIO=4&transport=polling"
    session = f"{polling}&sid={json.loads(requests.get(polling).text[1:])['sid']}"
    requests.post(session, data="40")
    eventually(lambda: requests.post(session, data="\x1e".join([watch] * 16)).status_code == 400)

    assert len(server.socket(server.organiser).watch(game)["public"]["messages"]) == 20


def test_a_long_message_arrives_whole_and_one_past_the_limit_closes_the_socket(server):
    game, text = chatty_game(server), "ёж𝄞" * 333
    command = {"game": game, "id": "long", "type": "message", "padding": "." * 20_001, "text": text}
    assert server.socket(server.organiser).ask("command", command)["ok"]
    assert server.organiser.view(game)["public"]["messages"][-1]["text"] == text
    with raw_websocket(server) as greedy:
        greedy.send(f'421["watch","{"." * 70_000}"]')
        assert greedy.recv_frame().opcode == websocket.ABNF.OPCODE_CLOSE
