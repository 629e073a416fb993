"""A WebSocket's life on the real server: frames as they may come, leaving polling, pings, and its end."""

import json
import time
from contextlib import ExitStack, closing
from pathlib import Path

import pytest
import requests
import websocket
from websocket import ABNF

from runtime.server import websockets
from tests.engine.test_limits import raw_websocket
from tests.laptop import injected
from tests.support.server import PATIENCE_S, eventually

ASK = '42{}["watch",{{"game":999}}]'


def frame(text, opcode=ABNF.OPCODE_TEXT, fin=1):
    return ABNF.create_frame(text, opcode, fin).format()


def opened(server, query=""):
    url = f"ws://127.0.0.1:{server.port}/socket.io/?EIO=4&transport=websocket{query}"
    return closing(websocket.create_connection(url, timeout=PATIENCE_S))


def open_files(server):
    return len([*Path(f"/proc/{server.process.pid}/fd").iterdir()])


@pytest.mark.parametrize("size", [0, 125, 126, 65_535, 65_536])
def test_a_frame_of_any_length_is_as_the_client_library_would_write_it(size):
    assert websockets._text_frame(b"a" * size) == ABNF(1, 0, 0, 0, ABNF.OPCODE_TEXT, 0, b"a" * size).format()


def test_messages_are_answered_in_order_however_the_network_cuts_them(server):
    whole = ASK.format(3)
    pieces = frame(whole[:5], fin=0) + frame("hi", ABNF.OPCODE_PING) + frame(whole[5:], ABNF.OPCODE_CONT)
    data = frame(ASK.format(1)) + frame("9") + frame(ASK.format(2)) + pieces
    with raw_websocket(server) as raw:
        for step in (len(data), 7):
            for at in range(0, len(data), step):
                raw.sock.sendall(data[at : at + step])
                time.sleep(0.005)
            assert [raw.recv()[:3] for _ in range(3)] == ["431", "432", "433"]


def test_half_a_frame_keeps_nobody_else_waiting(server):
    with raw_websocket(server) as slow, raw_websocket(server) as other:
        slow.sock.sendall((data := frame(ASK.format(1)))[:9])
        other.send(ASK.format(2))
        assert other.recv().startswith("432")
        slow.sock.sendall(data[9:])
        assert slow.recv().startswith("431")


def test_a_session_leaves_polling_with_what_waited_for_it_and_may_back_out_first(server):
    polling = f"{server.url}/socket.io/?EIO=4&transport=polling"
    sid = json.loads(requests.get(polling).text[1:])["sid"]
    with opened(server, f"&sid={sid}") as shy:
        shy.send("4hello")
        assert shy.recv_frame().opcode == ABNF.OPCODE_CLOSE
    assert requests.post(f"{polling}&sid={sid}", data="40").ok
    with opened(server, f"&sid={sid}") as raw:
        raw.send("2probe")
        assert raw.recv() == "3probe"
        raw.send("5")
        raw.send(ASK.format(1))
        assert [raw.recv()[:2] for _ in range(3)] == ["40", "6", "43"]


@pytest.mark.parametrize("leave", ["close", "shutdown", lambda raw: raw.send("1"), lambda raw: raw.send("x")])
def test_a_socket_gives_its_file_back_however_it_ends(server, leave):
    with raw_websocket(server) as staying, ExitStack() as stack:
        before = open_files(server)
        for raw in [stack.enter_context(raw_websocket(server)) for _ in range(20)]:
            getattr(raw, leave)() if isinstance(leave, str) else leave(raw)
        eventually(lambda: open_files(server) <= before)
        staying.send(ASK.format(1))
        assert staying.recv().startswith("431")
    assert "Traceback" not in server.output


def test_a_phone_that_answers_pings_stays_and_one_that_does_not_is_cut_off(server_with):
    server = server_with(injected.quick_pings)
    with raw_websocket(server) as raw:
        for _ in range(3):
            assert raw.recv() == "2"
            raw.send("3")
        assert raw.recv() == "2"
        assert raw.recv_frame().opcode == ABNF.OPCODE_CLOSE


def test_websockets_count_towards_the_limit_of_connections(server_with):
    server = server_with(injected.few_files)
    with ExitStack() as stack:
        first, *_ = [stack.enter_context(raw_websocket(server)) for _ in range(192)]
        with pytest.raises(requests.Timeout):
            requests.get(f"{server.url}/healthz", timeout=1)
        first.close()
        assert requests.get(f"{server.url}/healthz", timeout=PATIENCE_S).ok
