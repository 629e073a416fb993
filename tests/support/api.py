"""A caller of the JSON API, over Flask's test client or real HTTP."""

from itertools import count

PASSWORD = "correct horse"
_command_ids = count()


class Caller:
    """`transport(method, path, body, headers)` returns (status, JSON)."""

    def __init__(self, transport, login=None, token=None):
        self.transport, self.login, self.token = transport, login, token

    def call(self, method, path, body=None, **headers):
        if self.token:
            headers["Authorization"] = f"Bearer {self.token}"
        path = path if path.startswith("/") else f"/api/v1/{path}"
        return self.transport(method, path, body, {"Accept-Language": "en"} | headers)

    def ok(self, method, path, body=None):
        status, reply = self.call(method, path, body)
        assert status in (200, 201), reply
        return reply

    def view(self, game):
        return self.ok("GET", f"games/{game}")

    def create(self, file):
        return self.ok("POST", "games", file)["game"]

    def attempt(self, game, kind, **fields):
        """(status, reply) of a command."""
        return self.call("POST", f"games/{game}/commands", {"id": f"c{next(_command_ids)}", "type": kind} | fields)

    def send(self, game, kind, **fields):
        status, reply = self.attempt(game, kind, **fields)
        assert status == 200, reply
        return reply

    def refused(self, game, kind, **fields):
        """(status, code) of a command that must be refused."""
        status, reply = self.attempt(game, kind, **fields)
        assert reply["ok"] is False
        return status, reply["error"]["code"]

    def set_status(self, game, *statuses):
        for status in statuses:
            self.send(game, "set_status", status=status)
        return game

    def launch(self, file):
        return self.set_status(self.create(file), "WAITING_ACTIVE", "ACTIVE")
