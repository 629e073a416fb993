from contextlib import closing

import pytest

from tests.simulator.kills import kill_under_load
from tests.support.server import Server


@pytest.mark.parametrize("database", ["sqlite", "postgres"])
def test_a_server_killed_under_load_keeps_all_that_it_acknowledged(request, tmp_path, database):
    url = request.getfixturevalue("postgres").new_database() if database == "postgres" else None
    with closing(Server(tmp_path, **({"SMENA_DATABASE_URL": url} if url else {}))) as server:
        report = kill_under_load(server, kills=3, database_url=url)
    assert report.acknowledged > 100
    assert report.repeats > 0
    assert report.games["duel"] > 6
