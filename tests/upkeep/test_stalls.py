"""The log says when the event loop was held, and by what."""

import re
import signal
import time
from contextlib import closing

import pytest
import requests

from runtime.server import stalls
from tests.support.server import Server, eventually
from tests.upkeep import stalling


@pytest.fixture(scope="module")
def held(tmp_path_factory):
    with closing(Server(tmp_path_factory.mktemp("held"), command=stalling.COMMAND)) as server:
        yield server


def logged(server, path, pattern):
    requests.get(server.url + path, timeout=60).raise_for_status()
    return eventually(lambda: re.search(pattern, server.output))


def test_a_request_is_named_by_its_route_without_what_was_typed(held):
    line = logged(held, "/hold/anya?code=SECRET", r"WARNING .* waited (\d+) ms for GET /hold/<name>: .*stalling.py:\d+")
    assert int(line[1]) >= stalls.STALL_S * 1000
    assert "anya" not in held.output
    assert "SECRET" not in held.output


def test_a_job_is_named_with_its_frames(held):
    assert logged(held, "/job", r"for the job Engine.tidy: .*runtime/engine/scheduler.py:\d+ Scheduler.tick > ")


def test_a_sockets_event_is_named_by_its_handler(held):
    held.socket(held.organiser).client.emit("command", {"game": 1, "id": "1", "type": "join"})
    assert eventually(lambda: re.search(r"for the handler \w*command: .*player/sockets.py", held.output))


def test_a_call_that_keeps_the_interpreter_is_noticed(held):
    before = held.output.count("Every game waited")
    requests.get(f"{held.url}/compute", timeout=60)
    assert eventually(lambda: held.output.count("Every game waited") > before)


def test_a_hang_is_told_while_it_lasts(held):
    assert logged(held, "/hang", r"stood still for 1 s, and still does, in GET /hang")


def test_a_computers_sleep_is_no_stall(held):
    before = len(held.output)
    held.process.send_signal(signal.SIGSTOP)
    time.sleep(2)
    held.process.send_signal(signal.SIGCONT)
    logged(held, "/job", rf"(?s).{{{before}}}.*the job Engine.tidy")
    waits = re.findall(r"waited (\d+) ms for (?!the job Engine.tidy)", held.output[before:])
    assert all(int(wait) < 1900 for wait in waits)


def test_stalls_in_a_row_share_a_line_that_tells_the_longest(caplog):
    log = stalls.StallLog()
    log.note(stalls.Stall(0.3, stalls.Sighting("first", "")), now=100)
    log.note(stalls.Stall(0.9, stalls.Sighting("longest", "")), now=101)
    log.note(stalls.Stall(0.4, stalls.Sighting("last", "")), now=102)
    log.note(None, now=100 + stalls.LINES_APART_S)
    assert caplog.messages == [
        "Every game waited 300 ms for first: ",
        "Every game waited 900 ms (and 1 shorter since the last such line) for longest: ",
    ]
