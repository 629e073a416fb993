"""A real server and real sockets."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
import requests
from socketio.exceptions import ConnectionError as NotConnected

from tests.dozor.quests import quest_file
from tests.support.api import PASSWORD
from tests.support.server import eventually, run_smena


def test_each_room_gets_only_its_own_parts(server):
    first, second, rival = server.players(3)
    game = server.organiser.launch(quest_file())
    sender, teammate, other, visitor, staff = sockets = [
        server.socket(caller) for caller in (first, second, rival, None, server.organiser)
    ]
    views = [socket.watch(game) for socket in sockets]
    assert [(bool(view["me"]), bool(view["staff"])) for view in views[2:]] == [(1, 0), (0, 0), (0, 1)]

    command = {"game": game, "id": "a", "type": "enter_code", "point": views[0]["me"]["point"], "code": "сова17"}
    assert sender.ask("command", command) == {"ok": True, "seq": views[0]["seq"] + 2, "outcome": "accepted"}
    assert teammate.wait_for("me", lambda me: me["score"] == 10)["hint"] == "Под корнями"
    assert staff.wait_for("staff", lambda part: part["teams"][0]["score"] == 10)
    for socket in (other, visitor):
        socket.wait_for("public", lambda public: public["standings"][0]["score"] == 10)
        assert socket.parts("me") == socket.parts("staff") == []
        assert "сова17" not in str(socket.received)

    refusals = [
        visitor.ask("command", command),
        other.ask("command", {"game": game, "id": "b", "type": "pause"}),
        other.ask("command", "nonsense"),
        other.ask("watch", {"game": 10**30}),
    ]
    assert [reply["error"]["code"] for reply in refusals] == [
        "sign_in_needed",
        "forbidden",
        "invalid",
        "game_not_found",
    ]


def test_a_cookie_opens_a_socket_only_from_our_own_pages(server):
    player = server.players(3)[0]
    game = server.organiser.launch(quest_file())
    with requests.Session() as browser:
        token = browser.get(f"{server.url}/login").text.split('name="csrf_token" value="')[1].split('"')[0]
        browser.post(f"{server.url}/login", {"csrf_token": token, "login": "player1", "password": PASSWORD})
        cookie = {"Cookie": f"smena={browser.cookies['smena']}"}
    assert server.socket(headers=cookie, origin=server.url).watch(game)["me"]["team"] == "Ёжики"
    assert server.socket(player, origin="http://front-end.test").watch(game)["me"]["team"] == "Ёжики"
    for options in ({"headers": cookie, "origin": "http://other.test"}, {"auth": {"token": "made up"}}):
        with pytest.raises(NotConnected):
            server.socket(**options)


def test_a_socket_is_cut_when_its_sign_in_ends(server):
    leaving, reset, staying = server.players(3)
    sockets = [server.socket(caller) for caller in (leaving, reset, staying)]
    leaving.ok("DELETE", "tokens/current")
    assert run_smena("user", "reset", "player2", "--data", server.data).returncode == 0
    eventually(lambda: [bool(socket.client.namespaces) for socket in sockets] == [False, False, True])
    assert reset.call("GET", "games")[0] == 401


def test_one_code_from_many_phones_at_once_scores_once(server):
    players = server.players(3)[:2]
    game = server.organiser.launch(quest_file())
    point = players[0].view(game)["me"]["point"]
    with ThreadPoolExecutor(8) as pool:
        replies = list(pool.map(lambda p: p.attempt(game, "enter_code", point=point, code="СОВА17"), players * 4))
    assert sorted(status for status, _ in replies) == [200] + [409] * 7
    assert (players[0].view(game)["me"]["score"], players[0].view(game)["me"]["step"]) == (10, 2)


def test_nothing_acknowledged_is_lost_to_kill_9(server):
    player = server.players(3)[0]
    game = server.organiser.launch(quest_file(settings={"wrong_per_minute": 10_000}))
    point, acknowledged = player.view(game)["me"]["point"], {}

    def guess(number):
        return player.send(game, "enter_code", id=f"g{number}", point=point, code=f"x{number}")

    def keep_guessing():
        with suppress(requests.RequestException):
            for number in range(2000):
                acknowledged[number] = guess(number)

    with ThreadPoolExecutor(1) as pool:
        guessing = pool.submit(keep_guessing)
        eventually(lambda: len(acknowledged) > 25)
        server.kill()
        guessing.result()
    server.start()
    assert -player.view(game)["me"]["score"] - len(acknowledged) in (0, 1)
    assert {number: guess(number) for number in acknowledged} == acknowledged
