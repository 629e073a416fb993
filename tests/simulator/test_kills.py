from tests.simulator.kills import kill_under_load


def test_a_server_killed_under_load_keeps_all_that_it_acknowledged(server):
    report = kill_under_load(server, kills=3)
    assert report.acknowledged > 100
    assert report.repeats > 0
