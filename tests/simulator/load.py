"""Eight clients that play three kinds of game on a real server, and outlast its deaths."""

import json
import time
from contextlib import suppress
from itertools import count

import requests
import websocket

from tests.boom.script import questions
from tests.simulator.promises import Broken, Promise
from tests.support.server import PATIENCE_S

NO_CONNECTION = (OSError, requests.RequestException, websocket.WebSocketException)
RETRY_S = 0.25


class OverHttp:
    def __init__(self, server, caller):
        self._caller = caller

    def send(self, command):
        return self._caller.call("POST", f"games/{command['game']}/commands", command)[1]


class OverSocket:
    """By hand, since the Socket.IO client would wait out its timeout for a reply from a dead server."""

    def __init__(self, server, caller):
        self._url = f"ws://127.0.0.1:{server.port}/socket.io/?EIO=4&transport=websocket"
        self._token, self._socket = caller.token, None

    def send(self, command):
        try:
            if self._socket is None:
                self._socket = websocket.create_connection(self._url, PATIENCE_S, suppress_origin=True)
                self._exchange("40", {"token": self._token}, "40")
                self._exchange("421", ["watch", {"game": command["game"]}], "431")
            return self._exchange("422", ["command", command], "432")[0]
        except NO_CONNECTION:
            self._socket = None
            raise

    def _exchange(self, prefix, data, reply_prefix):
        self._socket.send(prefix + json.dumps(data))
        while not (text := self._socket.recv()).startswith(reply_prefix):
            if text == "2":
                self._socket.send("3")
        return json.loads(text.removeprefix(reply_prefix))


class Client:
    """Sends each command until it is judged. After a lost connection it also repeats its last acknowledged one."""

    def __init__(self, caller, link, commands):
        self.login = caller.login
        self.replies = []  # (command, reply, when it came)
        self._link, self._commands = link, commands

    def play(self, stop):
        acknowledged = None
        for number, fields in enumerate(self._commands):
            command = {"id": f"{id(self)}-{number}"} | fields
            reply, interrupted = self._insist(command)
            if interrupted and acknowledged:
                self._insist(acknowledged)
            if reply["ok"]:
                acknowledged = command
            if stop.is_set():
                return

    def _insist(self, command):
        give_up_at, interrupted = time.monotonic() + 2 * PATIENCE_S, False
        while time.monotonic() < give_up_at:
            with suppress(*NO_CONNECTION):
                reply = self._link.send(command)
                if "retry_after_s" not in reply.get("error", {}):
                    self.replies.append((command, reply, time.time() * 1000))
                    return reply, interrupted
            interrupted = True
            time.sleep(RETRY_S)
        raise Broken(Promise.ERRORS, f"No reply to {command}")


def wrong_codes(player, game):
    point = player.view(game)["me"]["point"]
    return ({"game": game, "type": "enter_code", "point": point, "code": f"{player.login}x{n}"} for n in count())


def reports(player, game):
    match = player.view(game)["me"]["match"]["id"]
    return ({"game": game, "type": "report", "match": match, "winner": player.login} for _ in count())


def quiz_moves(host, game):
    """Plays a table to its end and starts it again, for ever."""
    while True:
        with suppress(*NO_CONNECTION):
            if question := host.view(game)["public"]["question"]:
                yield {"game": game, "type": "answer", "question": question["id"], "answer": 0}
            else:
                yield {"game": game, "type": "set_status", "status": "ACTIVE", "reset": True}
            continue
        time.sleep(RETRY_S)


def set_up(server):
    organiser, players = server.organiser, server.players(8)
    seekers, rivals, hosts = players[:4], players[4:6], players[6:]
    point = {"title": "Mill", "round_s": 86_400, "wrong_penalty": 1, "codes": [{"value": "owl"}]}
    quest = organiser.launch(
        {
            "kind": "dozor",
            "title": "Quest",
            "settings": {"wrong_per_minute": 10_000},
            "teams": [{"name": player.login, "players": [player.login]} for player in seekers],
            "points": [point],
        }
    )
    cup = organiser.set_status(organiser.create({"kind": "tournament", "title": "Cup"}), "WAITING_ACTIVE")
    for rival in rivals:
        rival.send(cup, "join")
    organiser.set_status(cup, "ACTIVE")
    table = {"kind": "boom", "title": "Quiz", "questions": questions(str), "names": ["A", "B"]}
    work = [
        *((player, wrong_codes(player, quest)) for player in seekers),
        *((player, reports(player, cup)) for player in rivals),
        *((host, quiz_moves(host, host.launch(table | {"settings": {"prepare_s": 0}}))) for host in hosts),
    ]
    links = (OverHttp, OverSocket)
    return quest, [Client(who, links[n % 2](server, who), moves) for n, (who, moves) in enumerate(work)]
