"""Each private name of a library that the source uses, and what is expected of it.

After an upgrade, a failure here says which file to mend. A new use needs a test here, and its reason beside it.
"""

import argparse
import socket
import sys
import threading
from contextlib import suppress
from io import BytesIO
from types import SimpleNamespace

import engineio
import pytest
import socketio
from flask import Flask
from flask_admin import Admin, BaseView, expose
from greenlet import greenlet
from openpyxl import Workbook
from peewee import SqliteDatabase
from websocket import ABNF
from werkzeug.routing import Map, Rule
from wtforms import Form

from console.boom.quizzes import NamesField
from console.cli import parser_messages
from console.fields import MinutesField
from console.importing.workbooks import read_sheets
from console.menu import menu_groups
from models import Game
from runtime.database.statements import read_row
from runtime.database.transactions import connection
from runtime.kinds.tournament.scoring_fields import PointsField
from runtime.server import websockets
from runtime.server.connection_state import keep_in_context
from runtime.sockets.rooms import Rooms
from runtime.web.url_rules import LazyRule
from tests.results import camp
from tests.tournament.cups import cup_file
from tests.upgrades.finding import uses_in_python, uses_in_source, uses_in_template

COVERED = set()


def covers(file, *names):
    COVERED.update((file, name) for name in names)
    return lambda test: test


def test_every_private_name_in_the_source_has_a_test_here():
    assert uses_in_source() == COVERED


@pytest.mark.parametrize(
    "source",
    [
        "thing._name",
        "from library import _name",
        "import library._name",
        "make(_name=True)",
        "session['_name']",
        "getattr(thing, '_name')",
        "class Ours(Theirs):\n def _name(self): pass",
        "class Ours(Theirs):\n def go(self): return self._name",
        "class Ours(Theirs):\n def go(self): self._name = 1",
        "class Ours(Theirs):\n def _name(self): return super()._name()\n def go(self): self._name()",
    ],
)
def test_a_new_use_is_found(source):
    assert uses_in_python(source) == {"_name"}


def test_our_own_private_names_are_let_through_and_templates_are_read():
    assert not uses_in_python("class Ours:\n def _own(self): self._n = self._n.__class__\n def go(self): self._own()")
    assert uses_in_template('{{ line._view.icon }} {{ _("Text") }} <a target="_blank">') == {"_view"}


@covers("runtime/server/websockets.py", "_async")
def test_engineio_takes_its_websocket_class_from_its_table(monkeypatch):
    sessions = []

    def accept(_transport, handler, _server):
        sessions.append(handler.__self__)
        return lambda *_: []

    monkeypatch.setattr(websockets.Transport, "_accept", accept)
    server = engineio.Server(async_mode="threading", monitor_clients=False, ping_interval=0.01)
    websockets.Transport(server).install()
    upgrade = {"HTTP_CONNECTION": "Upgrade", "HTTP_UPGRADE": "websocket"}
    request = {"REQUEST_METHOD": "GET", "QUERY_STRING": "EIO=4&transport=websocket", **upgrade}
    server.handle_request(request, lambda *_: None)
    assert sessions == list(server.sockets.values()) != []


@pytest.fixture
def framed():
    """eventlet's WebSocket, and the client's end of its connection."""
    from eventlet.websocket import RFC6455WebSocket  # not before runtime.server has set eventlet up

    ours, theirs = socket.socketpair()
    with ours, theirs:
        yield RFC6455WebSocket(ours, {}), theirs


@covers("runtime/server/websockets.py", "_apply_mask")
def test_eventlet_unmasks_with_the_function_that_it_is_given(framed):
    (websocket, client), offsets, text = framed, [], "сова" * 9
    pieces = SimpleNamespace(recv=lambda most, whole=websocket.socket: whole.recv(min(most, 7)))

    def unmask(data, mask, length, offset):
        offsets.append(offset)
        return websockets._unmask(data, mask, length, offset)

    websocket.socket, websocket._apply_mask = pieces, unmask
    client.sendall(ABNF.create_frame(text, ABNF.OPCODE_TEXT).format())
    assert websocket.wait() == text
    assert offsets == list(range(0, len(text.encode()), 7))


@covers("runtime/server/connection_state.py", "_state", "_ConnectionState")
def test_peewee_keeps_each_threads_connection_and_transaction_where_we_tell_it():
    keep_in_context(database := SqliteDatabase(":memory:"))
    with database.atomic():
        mine = database.connection()
        assert greenlet(lambda: (database.is_closed(), database.in_transaction())).switch() == (True, False)
        assert greenlet(database.connection).switch() is not mine
        assert (database.in_transaction(), database.connection()) == (True, mine)
    assert database.close()


@covers("runtime/web/url_rules.py", "_compile_builder")
def test_werkzeug_builds_addresses_with_the_functions_that_we_compile_late(monkeypatch):
    compiled, compile_now = [], Rule._compile_builder
    monkeypatch.setattr(Rule, "_compile_builder", lambda *given: compiled.append(given) or compile_now(*given))
    routes = Map([LazyRule("/songs/<int:rule>/<name>", endpoint="song")]).bind("camp")
    assert compiled == []
    for _ in range(2):
        assert routes.build("song", {"rule": 7, "name": "а б", "page": 2}) == "/songs/7/%D0%B0%20%D0%B1?page=2"
    assert len(compiled) == 1


@covers("runtime/web/identity.py", "_user_id")
@pytest.mark.sqlite_only
def test_flask_login_keeps_our_token_in_the_session_where_a_socket_looks(site):
    with site.browser("boss").client.session_transaction() as session, connection():
        assert site.smena.accounts.resolve(session["_user_id"]).account.login == "boss"


@covers("runtime/sockets/rooms.py", "_send_eio_packet")
def test_socketio_sends_our_packet_as_it_sends_its_own():
    server, sent = socketio.Server(async_mode="threading", client_manager=(rooms := Rooms())), []
    server.eio.send_packet = lambda session, packet: sent.append((session, packet.encode()))
    sid = rooms.connect("session", "/")
    server.emit("view", {"seq": 1}, to=sid)
    rooms.send([sid], "view", '{"seq":1}')
    assert sent == [("session", '42["view",{"seq":1}]')] * 2


def test_our_rooms_forget_a_socket_wherever_socketios_own_do():
    """`Rooms` overrides methods that have no underscore, but are not documented either."""

    def left_after_a_visit(manager):
        server = socketio.Server(async_mode="threading", client_manager=manager)
        server.eio.send_packet = lambda *_: None
        sid = manager.connect("session", "/")
        server.enter_room(sid, "game")
        server.emit("ask", to=sid, callback=print)
        assert sid in repr(vars(manager))
        server.disconnect(sid)
        return [name for name, value in vars(manager).items() if sid in repr(value)]

    assert left_after_a_visit(Rooms()) == left_after_a_visit(socketio.Manager()) == []


@covers("runtime/database/statements.py", "__data__", "__no_default__")
@pytest.mark.sqlite_only
def test_a_row_that_is_read_by_hand_is_as_peewee_would_read_it(site):
    game = site.organiser.create(cup_file())
    with connection():
        ours, theirs = read_row(Game, game), Game.get_by_id(game)
    assert vars(ours) == vars(theirs)
    assert (ours.title, ours.is_dirty()) == ("Cup", False)


@covers("console/menu.py", "_view")
def test_an_item_of_flask_admins_menu_holds_its_view(site):
    class Songs(BaseView):
        icon = "book"
        index = expose("/")(lambda self: "")

    admin = Admin(app := Flask(__name__))
    admin.index_view.is_visible = lambda: False
    admin.add_view(Songs())
    with site.app.test_request_context():
        ((_, [line]),) = menu_groups(admin)
    with app.test_request_context():
        assert (line.name, line.endpoint, line.icon, line.get_url()) == ("Songs", "songs", "book", "/admin/songs/")


@covers("console/base.py", "_get_list_extra_args")
@pytest.mark.sqlite_only
def test_flask_admin_asks_us_for_a_lists_page_number(site):
    assert site.browser("boss").get(f"/admin/people/?page={10**30}").status_code == 200


@covers("console/shifts/page.py", "_run_view")
@pytest.mark.sqlite_only
def test_flask_admin_runs_a_route_through_our_hook(site):
    console = site.browser("boss")
    site.players(4)
    with connection():
        shift = camp.add_shift(site)
    assert [console.get(f"/admin/shifts/roster/?shift={each}").status_code for each in (shift.id, 99)] == [200, 404]


@covers("runtime/web/minutes_field.py", "_value")
@covers("console/dozor/editing/point_form.py", "_value")
@covers("runtime/kinds/tournament/room_form.py", "_value")
@covers("console/boom/quizzes.py", "_value")
@covers("console/judged/lines.py", "_value")
@covers("runtime/kinds/tournament/scoring_fields.py", "_value")
@covers("runtime/web/form_parts.py", "_value")
def test_wtforms_widgets_ask_our_fields_for_their_text():
    class Ours(Form):
        time = MinutesField("Time", 0, 600, default=150)
        names = NamesField(default=["Аня", "Боря"])
        points = PointsField(default=0.5)

    form = Ours()
    assert 'value="2:30"' in form.time()
    assert 'value="0.5"' in form.points()
    assert "Аня\nБоря</textarea>" in form.names()


@covers("console/importing/xlsx.py", "_get_source")
def test_openpyxl_gives_a_sheets_own_xml():
    workbook = Workbook()
    workbook.active.append(["Не та"])
    sheet = workbook.create_sheet("Отряды")
    for row in (["Совы", "Аня"], [None, "Боря"]):
        sheet.append(row)
    sheet.merge_cells("A1:A2")
    workbook.save(saved := BytesIO())
    assert [row.merged for row in read_sheets(saved.getvalue(), with_merged=True)["Отряды"]] == [{}, {0: "Совы"}]


@covers("runtime/server/stalls.py", "_current_frames")
def test_python_gives_each_threads_frame_by_its_id():
    assert sys._current_frames()[threading.get_ident()] is sys._getframe()


@covers("console/cli/parser_messages.py", "_")
def test_argparse_asks_its_underscore_for_each_message_that_we_translate(monkeypatch):
    asked = set()
    monkeypatch.setattr(argparse, "_", lambda message: asked.add((message or "").strip()) or message)
    parser = argparse.ArgumentParser()
    parser.add_argument("command", choices=["serve"])
    parser.add_argument("--port", type=int)
    for line in ("", "-h", "play", "serve more", "serve --port", "serve --port x"):
        with suppress(SystemExit):
            parser.parse_args(line.split())
    assert parser_messages.MESSAGES - asked == set()
