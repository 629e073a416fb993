"""A real server, killed with SIGKILL again and again while clients play over HTTP and WebSockets."""

import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from random import Random
from threading import Event

from runtime.settings import Settings
from tests.simulator.ledger import Ledger
from tests.simulator.load import set_up
from tests.simulator.promises import Broken, Promise, require_equal
from tests.simulator.replay import read_journal
from tests.simulator.runs import open_directly
from tests.support.server import eventually

REPLIES_BETWEEN_KILLS = 5  # for each client, at least
KILLS_BETWEEN_NOTES = 5


@dataclass
class Report:
    kills: int
    acknowledged: int
    repeats: int
    cut_off: int

    def __str__(self):
        return (
            f"Killed the server {self.kills} times under load.\n"
            f"Each of {self.acknowledged} acknowledged commands is in the journal once.\n"
            f"{self.cut_off} of them were committed before a kill and answered after it.\n"
            f"{self.repeats} were sent again after their reply, and got the same one."
        )


def kill_under_load(server, kills, database_url=None):
    quest, clients = set_up(server)
    rng, stop, killed_at = Random(kills), Event(), []
    with ThreadPoolExecutor(len(clients)) as pool:
        playing = [pool.submit(client.play, stop) for client in clients]
        try:
            for number in range(1, kills + 1):
                _wait_for_load(clients, playing)
                time.sleep(rng.uniform(0, 0.3))
                server.kill()
                killed_at.append(time.time() * 1000)
                server.start()
                if number % KILLS_BETWEEN_NOTES == 0:
                    print(f"{number} of {kills} kills", flush=True)
            _wait_for_load(clients, playing)
        finally:
            stop.set()
    for each in playing:
        each.result()
    with open_directly(Settings(server.data, database_url=database_url)) as database:
        report = _check_journal(database, clients, killed_at)
    _check_scores(server, quest, clients)
    if "Traceback" in server.output:
        raise Broken(Promise.ERRORS, server.output)
    return report


def _wait_for_load(clients, playing):
    enough = {client: len(client.replies) + REPLIES_BETWEEN_KILLS for client in clients}
    eventually(
        lambda: any(each.done() for each in playing) or all(len(client.replies) >= enough[client] for client in clients)
    )


def _check_journal(database, clients, killed_at):
    ledger, accounts = Ledger(), dict(database.execute_sql("SELECT login, id FROM account"))
    for entry in read_journal(database):
        ledger.record(entry)
    seen, repeats, cut_off = set(), 0, 0
    for client in clients:
        for command, reply, came_at in client.replies:
            ledger.check(account := accounts[client.login], command, reply)
            if (key := (command["game"], account, command["id"])) in seen:
                repeats += 1
            elif reply["ok"]:
                seen.add(key)
                # A reply that was already on its way arrives well before the next server is up.
                cut_off += any(ledger.entries[key].at < at < came_at - 200 for at in killed_at)
    return Report(len(killed_at), len(seen), repeats, cut_off)


def _check_scores(server, quest, clients):
    """Each wrong code costs a point, so the standings count the commands without the journal's help."""
    scores = {row["team"]: row["score"] for row in server.anonymous.view(quest)["public"]["standings"]}
    expected = {
        client.login: -len({command["id"] for command, reply, _ in client.replies if reply["ok"]})
        for client in clients
        if client.login in scores
    }
    require_equal(Promise.COMMANDS, "The quest's standings", scores, expected)
