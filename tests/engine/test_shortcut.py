"""A move with a bearer token skips Flask, and nobody can tell."""

import json

import pytest
from flask import request_started

from runtime.engine import rate_limit
from runtime.games import Games

MOVE = {"id": "1", "type": "enter_code", "point": 1, "code": "мимо"}


def both_ways(site, caller, game, body):
    """The scheme's name has no letter case, but only its usual spelling takes the shortcut."""
    replies, begun = [], []
    with request_started.connected_to(lambda _: begun.append(len(replies)), site.app):
        for scheme in ("Bearer", "bearer"):
            headers = {"Authorization": f"{scheme} {caller.token}", "Accept-Language": "uk"}
            data = body if isinstance(body, bytes) else json.dumps(body)
            reply = site.app.test_client().post(f"/api/v1/games/{game}/commands", data=data, headers=headers)
            replies.append((reply.status, reply.data, {name: value for name, value in reply.headers if name != "Vary"}))
    assert replies[0] == replies[1]
    return replies[0][0], json.loads(replies[0][1]), begun


def test_a_move_gets_the_same_reply_with_no_request_context(site, player, game):
    status, reply, begun = both_ways(site, player, game, MOVE)
    assert (status, reply["outcome"], begun) == ("200 OK", "wrong", [1])


@pytest.mark.parametrize(
    ("body", "code"),
    [
        (b"{", "bad_json"),
        (b"", "bad_json"),
        (b'{"id": NaN}', "bad_json"),
        ([], "invalid"),
        (MOVE | {"type": "dance"}, "unknown_command"),
        (MOVE | {"code": "я" * 5000}, "invalid"),
        ({"id": "1", "type": "pause"}, "forbidden"),
    ],
)
def test_a_refusal_is_the_same(site, player, game, body, code):
    assert both_ways(site, player, game, body)[1]["error"]["code"] == code


def test_so_is_that_of_a_missing_game_an_ended_sign_in_and_too_fast_a_sender(site, player, game, monkeypatch):
    assert both_ways(site, player, 999, MOVE)[1]["error"]["code"] == "game_not_found"
    monkeypatch.setattr(rate_limit, "BURST", 0)
    assert both_ways(site, player, game, MOVE)[1]["error"]["code"] == "too_fast"
    player.call("DELETE", "tokens/current")
    assert both_ways(site, player, game, MOVE)[1]["error"]["code"] == "bad_token"


def test_a_refused_move_is_judged_once(site, player, game, monkeypatch):
    judged, submit = [], Games.submit
    site.organiser.send(game, "pause")
    monkeypatch.setattr(Games, "submit", lambda *arguments: judged.append(1) or submit(*arguments))
    assert (player.refused(game, "enter_code", point=1, code="мимо"), judged) == ((409, "paused"), [1])
