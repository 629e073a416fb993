"""Which `typed_at` the real server believes of a phone that has, or had, a socket."""

import json
import time
from contextlib import closing

import pytest
import websocket
from hypothesis import given
from hypothesis import strategies as st

from runtime.sockets.contacts import JUST_ENDED_MS, SHORTEST_SILENCE_MS, Contacts, HandIn, Span
from tests.dozor.quests import quest_file
from tests.support.server import Server, eventually

SETTINGS = {"credit_offline": True}


def dead_socket(server, player):
    """Connected as far as the server knows, and it will never answer again."""
    wire = websocket.create_connection(f"ws://127.0.0.1:{server.port}/socket.io/?EIO=4&transport=websocket")
    wire.recv()
    wire.send("40" + json.dumps({"token": player.token}))
    assert wire.recv().startswith("40")
    return closing(wire)


def a_quiet_moment(server, game):
    """Returns an instant in the middle of it."""
    began_at = server.organiser.view(game)["now"]
    time.sleep(SHORTEST_SILENCE_MS / 1000 + 0.2)
    return began_at + SHORTEST_SILENCE_MS // 2


def over_a_socket(socket, game, code, typed_at):
    command = {"game": game, "id": code, "type": "enter_code", "point": 1, "code": code, "typed_at": typed_at}
    assert socket.ask("command", command)["ok"]


def believed(server, game):
    teams = server.organiser.view(game)["staff"]["teams"]
    return {each["code"]: "waited" in each for team in teams for each in team["attempts"]}


def test_a_socket_that_is_there_is_no_silence_and_one_that_has_died_is(server):
    alive, dead, left = server.players(3)
    game = server.organiser.launch(quest_file(settings=SETTINGS))
    socket, leaving = server.socket(alive), server.socket(left)
    with dead_socket(server, dead):
        typed_at = a_quiet_moment(server, game)
        over_a_socket(socket, game, "own socket", typed_at)
        alive.send(game, "enter_code", point=1, code="beside it", typed_at=typed_at)
        again = server.socket(dead)
        again.watch(game)
        for code in ("first", "second"):
            over_a_socket(again, game, code, typed_at)
    leaving.client.eio.send("1")  # says goodbye
    left.send(game, "enter_code", point=1, code="after goodbye", typed_at=typed_at)
    expected = {"own socket": False, "beside it": False, "first": True, "second": True, "after goodbye": False}
    assert believed(server, game) == expected


def test_the_results_do_not_wait_for_a_phone_whose_socket_answers(server):
    alive, _, dead = server.players(3)
    game = server.organiser.set_status(
        server.organiser.create(quest_file(settings=SETTINGS | {"order": "free", "duration_s": 2})), "WAITING_ACTIVE"
    )
    socket = server.socket(alive)
    socket.watch(game)
    with dead_socket(server, dead):
        server.organiser.set_status(game, "ACTIVE")
        socket.wait_for("public", lambda public: public.get("waiting_for_phones", {}).get("teams") == ["Совы"])


@pytest.fixture
def two(tmp_path, postgres, redis):
    shared = {"SMENA_DATABASE_URL": postgres.new_database(), "SMENA_REDIS_URL": redis.url}
    with closing(Server(tmp_path, **shared)) as first, closing(Server(tmp_path, beside=first, **shared)) as second:
        yield first, second


def test_workers_know_of_each_others_requests_and_sockets_on_postgres(two):
    first, second = two
    connected, polling, silent = first.players(3)
    game = first.organiser.launch(quest_file(settings=SETTINGS))
    first.socket(connected)
    typed_at = polling.view(game)["now"] + 1000
    eventually(lambda: polling.view(game)["now"] > typed_at + SHORTEST_SILENCE_MS)
    for player in (polling, connected, silent):
        second.caller(player).send(game, "enter_code", point=1, code=player.login, typed_at=typed_at)
    assert believed(first, game) == {"player1": False, "player2": False, "player3": True}


def test_a_silence_stays_fresh_while_the_signal_is_lost_again_but_not_while_a_client_idles():
    def silence(*, on_socket):
        return Contacts((Span(0, 10), Span(60_000, 61_000, on_socket))).silence_around(30_000, 600_000)

    assert (silence(on_socket=True), silence(on_socket=False)) == (10, None)


def test_handing_in_renews_only_the_silences_that_it_may_still_speak_of():
    now = 200_000 + JUST_ENDED_MS
    contacts = Contacts((Span(0, 10), Span(50_000, 50_010), Span(100_000, now)), HandIn(200_000, 50_010))
    assert [contacts.silence_around(at, now) for at in (30_000, 70_000, 150_000)] == [None, 50_010, None]


def test_contacts_from_before_the_clock_was_set_back_hide_no_silence():
    stored = Contacts((Span(0, 10), Span(900_000, 901_000)), HandIn(900_500, 10)).to_json()
    assert Contacts.from_json(stored, now=60_000).silence_around(30_000, 60_000) == 10


@given(st.lists(st.tuples(st.integers(0, 20), st.integers(0, 6), st.booleans()), max_size=8))
def test_extending_a_record_by_a_span_is_joining_the_two(drawn):
    contacts, step_ms = Contacts(hand_in=HandIn(5, 1)), SHORTEST_SILENCE_MS // 2
    for began, length, on_socket in drawn:
        span = Span(began * step_ms, (began + length) * step_ms, on_socket)
        assert contacts.extended(span) == (contacts := contacts | Contacts((span,)))
