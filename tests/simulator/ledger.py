"""Holds the replies that clients got against the journal."""

from tests.simulator.promises import Broken, Promise, require_equal

NO_VERDICT = ("try_again", "server_error")


class Ledger:
    def __init__(self):
        self.entries = {}  # by (game, account, command id)

    def record(self, entry):
        if entry.command_id is not None:
            first = self.entries.setdefault((entry.game_id, entry.actor, entry.command_id), entry)
            if first is not entry:
                raise Broken(Promise.COMMANDS, f"Applied twice:\n{first}\n{entry}")

    def find(self, account, command):
        return self.entries.get((command["game"], account, command["id"]))

    def check(self, account, command, reply):
        entry = self.find(account, command)
        if reply["ok"] and entry is None:
            raise Broken(Promise.COMMANDS, f"Acknowledged, but not in the journal: {command}")
        if reply["ok"]:
            said = (reply["seq"], reply.get("outcome"))
            require_equal(Promise.COMMANDS, f"The reply to {command}", said, (entry.seq, entry.outcome))
        elif entry is not None and reply["error"]["code"] not in NO_VERDICT:
            raise Broken(Promise.COMMANDS, f"Carried out at seq {entry.seq}, but refused: {command} got {reply}")
