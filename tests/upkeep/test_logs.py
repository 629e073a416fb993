"""A real server's log: it tells what happened, and holds no secret even when things fail."""

import re
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

from tests.dozor.quests import quest_file
from tests.support.api import PASSWORD
from tests.support.server import ROOT, Server

CODE = "СОВА17"


def change(server, sql):
    with closing(sqlite3.connect(server.data / "smena.db", timeout=30)) as database, database:
        database.execute(sql)


def test_an_evening_that_goes_wrong_is_told_without_its_secrets(tmp_path):
    with closing(Server(tmp_path)) as server:
        player = server.players(3)[0]
        game = server.organiser.launch(quest_file())
        point = player.view(game)["me"]["point"]
        for _ in range(13):
            server.anonymous.call("POST", "tokens", {"login": "typed-a-password-here", "password": PASSWORD})

        # The database's own message quotes the code, as PostgreSQL's does with a row that it refuses.
        change(server, f"CREATE TRIGGER broken BEFORE INSERT ON journal_entry BEGIN SELECT RAISE(FAIL, '{CODE}'); END")
        assert player.attempt(game, "enter_code", point=point, code=CODE)[1]["ok"] is False
        command = {"game": game, "id": "1", "type": "enter_code", "point": point, "code": CODE}
        assert server.socket(player).ask("command", command)["ok"] is False
        change(server, "DROP TRIGGER broken")

        server.kill()
        change(server, "UPDATE journal_entry SET at = at - 60000")
        change(server, f"UPDATE option SET value = {int(time.time() - 60) * 1000} WHERE key = 'heartbeat'")
        server.start()
        player.view(game)

        # pydantic's message quotes what it could not read.
        server.kill()
        change(server, f"UPDATE journal_entry SET data = '\"{CODE}\"'")
        server.start()
        assert player.call("GET", f"games/{game}")[1]["error"]["code"] == "suspended"

    log = server.output
    for line in (
        r"INFO \[\d+\] Game 1 \(dozor\) is now ACTIVE",
        r"IntegrityError: SQLITE_CONSTRAINT_TRIGGER",
        r"WARNING .* Game 1 \(dozor\) stood still for \d+ s; its clocks got \d+ s back",
        r"(?s)ERROR \[\d+\] Game 1 is suspended\nTraceback.*journal.py.*ValidationError\n",
    ):
        assert re.search(line, log), log
    assert log.count("Too many tries from 127.0.0.1 at POST /api/v1/tokens") == 1
    for secret in (CODE, PASSWORD, "typed-a-password-here", player.token, server.organiser.token):
        assert secret not in log


SCRIPT = """
import logging, sys, threading, traceback
from runtime import logs

def fail():
    try:
        {}[sys.argv[1]]
    except KeyError as error:
        raise ValueError(sys.argv[1]) from error

logs.configure()
ours = logging.getLogger("runtime.example")
logging.getLogger("library").error("Received %s", sys.argv[1])
ours.info("One %s", "line\\nonly")
for _ in range(3):
    ours.warning("Away: %s", ConnectionError(111, sys.argv[1]))
logs.REPEAT_AFTER_S = 0
ours.warning("Away: %s", ConnectionError(111, sys.argv[1]))
threading.Thread(target=fail).start()
try:
    fail()
except ValueError:
    traceback.print_exc()
    sys.stderr.write(traceback.format_exc())
    raise
"""


def test_no_way_out_of_the_process_carries_an_exceptions_message():
    log = subprocess.run([sys.executable, "-c", SCRIPT, CODE], capture_output=True, text=True, cwd=ROOT).stderr
    assert CODE not in log
    assert log.count("KeyError\nThat led to:") == 4
    assert "] One line only\n" in log
    assert [line.count("and 2 more like it") for line in log.splitlines() if "Away: ConnectionError" in line] == [0, 1]
