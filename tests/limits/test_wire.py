"""What only a real server sees: broken packets and odd HTTP. Its fixture fails a test on any traceback."""

import json
import socket
from contextlib import closing, contextmanager

import requests
import websocket

from tests.dozor.quests import quest_file
from tests.limits.odd import RAW_JSON

PACKETS = (
    *(f'421["{event}",{{"game":{raw}}}]' for event in ("watch", "command", "watch_queue") for raw in RAW_JSON),
    *(f'40/dozor,{{"{field}":{raw}}}' for field in ("token", "game") for raw in RAW_JSON),
    *("", "9", "x", "4", "4null", "4[1]", "49", "43[]", "431", "44", "b!", b"\xff"),
    *("42", "42[]", "42{}", "427", "42[[]]", "42[{}]", "42[null]", '42"watch"', "42" + "9" * 200 + "[]"),
    *('42["connect"]', '42["disconnect"]', '42["disconnect","x"]', '42["nothing"]', '42/dozor,["watch"]'),
    *("40/none,", "40/dozor,[1]", "40/dozor,7", '451-["watch",{"_placeholder":true,"num":0}]'),
)


@contextmanager
def raw_socket(server, caller):
    url = f"ws://127.0.0.1:{server.port}/socket.io/?EIO=4&transport=websocket"
    with closing(websocket.create_connection(url, timeout=30)) as raw:
        raw.recv()
        raw.send("40" + json.dumps({"token": caller.token}))
        raw.recv()
        yield raw


def test_no_packet_breaks_the_server(server):
    server.players(3)
    game = server.organiser.launch(quest_file())
    for packet in PACKETS:
        with raw_socket(server, server.organiser) as raw:
            raw.send(packet, websocket.ABNF.OPCODE_BINARY if isinstance(packet, bytes) else websocket.ABNF.OPCODE_TEXT)
    assert server.socket(server.organiser).watch(game)["status"] == "ACTIVE"


def test_a_command_with_half_an_emoji_is_refused_so_that_the_page_does_not_retry_it_for_ever(server):
    with raw_socket(server, server.organiser) as raw:
        raw.send('427["command",{"game":1,"id":"1","type":"message","text":"\\ud83d"}]')
        reply = raw.recv()
    assert (reply[:3], json.loads(reply[3:])[0]["error"]["code"]) == ("437", "invalid")


def test_a_socket_cannot_outlive_its_sign_in_by_saying_that_it_has_left(server):
    (player,) = server.players(1)
    with raw_socket(server, player) as raw:
        raw.send('421["disconnect","bye"]')
        raw.recv()
        player.ok("DELETE", "tokens/current")
        assert raw.recv() == "41"


def status_of(server, request):
    with socket.create_connection(("127.0.0.1", server.port), timeout=30) as connection:
        connection.sendall(request)
        return int(connection.makefile("rb").readline().split()[1])


def test_odd_http_is_refused(server):
    def post(header, body=b""):
        return b"POST /api/v1/tokens HTTP/1.1\r\nHost: a\r\n" + header + b"\r\n\r\n" + body

    refused = {
        b"GET /" + b"a" * 9000 + b" HTTP/1.1\r\n\r\n": 414,
        b"GET / HTTP/1.1\r\nX: " + b"a" * 9000 + b"\r\n\r\n": 400,
        b"GET /\xff%ff?\xff=%ff HTTP/1.1\r\nHost: a\r\n\r\n": 404,
        b"GET /admin/?\xff HTTP/1.1\r\nHost: a\r\n\r\n": 302,
        b"GET /socket.io/?EIO=4&transport=polling&sid=%00&j=x HTTP/1.1\r\nHost: a\r\n\r\n": 400,
        post(b"Content-Length: -1"): 400,
        post(b"Content-Length: x"): 400,
        post(b"Content-Length: 99999999999"): 413,
        post(b"Transfer-Encoding: chunked", b"zz\r\n"): 400,
    }
    assert [status_of(server, request) for request in refused] == list(refused.values())
    assert requests.get(f"{server.url}/healthz").ok
