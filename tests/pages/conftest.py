"""These tests share one server, and each has players of its own."""

from itertools import count

import pytest

from tests.pages.inspector import AXE, Inspector
from tests.support.server import Server

_numbers = count(1)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("pages"))
    yield server
    server.close()
    assert "Traceback" not in server.output, server.output


@pytest.fixture
def newcomers(server):
    return lambda number: [server.account(f"Игрок_{next(_numbers)}") for _ in range(number)]


@pytest.fixture
def look():
    if not AXE.exists():
        pytest.skip("axe-core is not installed; run npm install")
    inspector = Inspector()
    yield inspector.look
    assert not inspector.faults, "\n".join(inspector.faults)
