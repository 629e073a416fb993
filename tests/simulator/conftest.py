from functools import partial

import pytest

from tests.simulator import runs


@pytest.fixture(scope="session")
def play():
    """Plays one seed's evening on SQLite."""
    with runs.blank_folder() as blank:
        yield partial(runs.play_on_sqlite, blank)
