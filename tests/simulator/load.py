"""Clients that play on a real server, and outlast its deaths."""

import json
import time
from contextlib import closing, suppress

import requests
import websocket

from tests.simulator.promises import Broken, Promise
from tests.support.server import PATIENCE_S

NO_CONNECTION = (OSError, requests.RequestException, websocket.WebSocketException)
RETRY_S = 0.25
IDLE_S = 0.05


class OverHttp:
    def __init__(self, server, caller):
        self._caller = caller

    def send(self, command):
        return self._caller.call("POST", f"games/{command['game']}/commands", command)[1]

    def close(self):
        pass


class OverSocket:
    """By hand, since the Socket.IO client would wait out its timeout for a reply from a dead server."""

    def __init__(self, server, caller):
        self._url = f"ws://127.0.0.1:{server.port}/socket.io/?EIO=4&transport=websocket"
        self._token, self._socket, self._game = caller.token, None, None

    def send(self, command):
        try:
            if self._socket is None or self._game != command["game"]:
                self.close()
                self._game = command["game"]
                self._socket = websocket.create_connection(self._url, PATIENCE_S, suppress_origin=True)
                self._exchange("40", {"token": self._token}, "40")
                self._exchange("421", ["watch", {"game": command["game"]}], "431")
            return self._exchange("422", ["command", command], "432")[0]
        except NO_CONNECTION:
            self.close()
            raise

    def close(self):
        if self._socket:
            self._socket.shutdown()
        self._socket = None

    def _exchange(self, prefix, data, reply_prefix):
        self._socket.send(prefix + json.dumps(data))
        while not (text := self._socket.recv()).startswith(reply_prefix):
            if text == "2":
                self._socket.send("3")
        return json.loads(text.removeprefix(reply_prefix))


class Client:
    """Sends each command until it is judged. After a lost connection it also repeats its last acknowledged one."""

    def __init__(self, caller, link, next_move):
        """`next_move(caller)` gives a command's fields, or None while there is nothing to do."""
        self.caller = caller
        self.replies = []  # (command, reply, when it came)
        self._link, self._next_move = link, next_move

    def play(self, stop):
        acknowledged = None
        with closing(self._link):
            while command := self._next_command(stop):
                reply, interrupted = self._insist(command)
                if interrupted and acknowledged:
                    self._insist(acknowledged)
                if reply["ok"]:
                    acknowledged = command

    @property
    def acknowledged(self):
        """Each command once, oldest first."""
        return list({command["id"]: command for command, reply, _ in self.replies if reply["ok"]}.values())

    def _next_command(self, stop):
        while not stop.is_set():
            try:
                if fields := self._next_move(self.caller):
                    return {"id": f"{id(self)}-{len(self.replies)}"} | fields
                time.sleep(IDLE_S)
            except NO_CONNECTION:
                time.sleep(RETRY_S)
        return None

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
