"""A real server, killed with SIGKILL again and again while clients play over HTTP and WebSockets."""

import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from random import Random
from threading import Event

from runtime.settings import Settings
from tests.simulator.crowd import set_up
from tests.simulator.ledger import Ledger
from tests.simulator.promises import Broken, Promise, require_equal
from tests.simulator.replay import Replay, read_journal
from tests.simulator.runs import open_directly
from tests.support.server import eventually

REPLIES_BETWEEN_KILLS = 3  # for each client, at least
KILLS_BETWEEN_NOTES = 5


@dataclass
class Report:
    kills: int
    acknowledged: int
    repeats: int
    cut_off: int
    games: Counter  # by kind

    def __str__(self):
        games = ", ".join(f"{kind} {number}" for kind, number in sorted(self.games.items()))
        return (
            f"Killed the server {self.kills} times under load. Games: {games}.\n"
            f"Each of {self.acknowledged} acknowledged commands is in the journal once.\n"
            f"{self.cut_off} of them were committed before a kill and answered after it.\n"
            f"{self.repeats} were sent again after their reply, and got the same one."
        )


def kill_under_load(server, kills, database_url=None):
    loads = set_up(server)
    clients = [client for load in loads for client in load.clients]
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
    for load in loads:
        load.check()
    server.kill()  # or a deadline might fire between two of the queries
    with open_directly(Settings(server.data, database_url=database_url)) as database:
        report = _check_journal(database, clients, killed_at)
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
        if not client.acknowledged:
            raise Broken(Promise.ERRORS, f"{client.caller.login} was only refused: {client.replies[-1]}")
        for command, reply, came_at in client.replies:
            ledger.check(account := accounts[client.caller.login], command, reply)
            if (key := (command["game"], account, command["id"])) in seen:
                repeats += 1
            elif reply["ok"]:
                seen.add(key)
                # A reply that was already on its way arrives well before the next server is up.
                cut_off += any(ledger.entries[key].at < at < came_at - 200 for at in killed_at)
    return Report(len(killed_at), len(seen), repeats, cut_off, _check_games(database))


def _check_games(database):
    """A commit that many games shared must be whole in each: its events, and the row that is written beside them."""
    rows = database.execute_sql("SELECT id, kind, seq, status, due_at FROM game").fetchall()
    replays = {game: Replay(game, kind, str) for game, kind, *_ in rows}
    for entry in read_journal(database):
        replays[entry.game_id].unread.append(entry)
    for game, _, *stored in rows:
        (replay := replays[game]).advance()
        expected = [replay.seq, replay.game.status, replay.due_at]
        require_equal(Promise.REPLAY, f"The row of {replay.name}", stored, expected)
    return Counter(kind for _, kind, *_ in rows)
