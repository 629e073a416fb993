import logging

import pytest

from tests.limits.world import World


@pytest.fixture
def world(site, caplog):
    """Fails a test after which a game is suspended, or an error is in the log."""
    world = World(site)
    yield world
    assert world.suspended() == []
    assert [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR] == []
