from functools import partial

import pytest

from tests.simulator import runs


@pytest.fixture(scope="session")
def blank():
    with runs.blank_folder() as folder:
        yield folder


@pytest.fixture(scope="session")
def play(blank):
    """Plays one seed's evening on SQLite."""
    return partial(runs.play_on_sqlite, blank)
