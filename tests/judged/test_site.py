"""A judged event through the API, with its tables."""

import pytest

from models import Result, Side
from runtime.database.transactions import connection
from tests.judged.contests import judged_file


@pytest.fixture
def players(site):
    return site.players(4)


def standings(caller, game):
    return [tuple(line.values()) for line in caller.view(game)["public"]["standings"]]


@pytest.mark.storage
def test_marks_with_decimals_are_stored_and_a_correction_changes_the_places(site, players):
    game = site.organiser.launch(judged_file())
    for team, station, value in (("Ёжики", 1, "7,5"), ("Ёжики", 2, 0.1), ("Совы", 1, 7)):
        site.organiser.send(game, "mark", team=team, station=station, value=value)
    site.organiser.set_status(game, "FINISHED")
    site.restart()
    assert standings(site.anonymous, game) == [("Ёжики", 7.7, 1), ("Совы", 7, 2)]
    site.organiser.send(game, "mark", team="Совы", station=2, value=1, reason="The sheet was found")
    with connection():
        assert [(side.name, repr(side.score)) for side in Side.select().order_by(Side.place)] == [
            ("Совы", "9"),
            ("Ёжики", "7.7"),
        ]


def test_a_team_with_several_acts_gives_its_players_its_best(site, players):
    acts = [
        {"title": "Song", "team": "Ёжики"},
        {"title": "Dance", "team": "Совы"},
        {"title": "Sketch", "team": "Ёжики"},
    ]
    game = site.organiser.launch(judged_file(acts=acts, settings={"preset": "jury"}))
    for act, value in zip(acts, (3, 5, 9), strict=True):
        site.organiser.send(game, "mark", team=act["title"], station=1, value=value)
    assert [side["team"] for side in players[0].view(game)["me"]["sides"]] == ["Song", "Sketch"]
    site.organiser.send(game, "message", team="Ёжики", text="On stage")
    assert [message["text"] for message in players[0].view(game)["me"]["messages"]] == ["On stage"]
    site.organiser.set_status(game, "FINISHED")
    with connection():
        results = {(row.account.login, row.team, row.place) for row in Result.select()}
    assert results == {
        ("player1", "Sketch", 1),
        ("player2", "Sketch", 1),
        ("player3", "Dance", 2),
        ("player4", "Dance", 2),
    }


def test_single_people_and_bare_names_race(site, players):
    file = judged_file(teams=[{"name": "A guest"}], people=["player1"], settings={"preset": "race"})
    game = site.organiser.launch(file | {"stations": [{"title": "First"}, {"title": "Second"}]})
    for team, station, value in (("player1", 1, "1:07.4"), ("player1", 2, "1:09"), ("A guest", 2, 68)):
        site.organiser.send(game, "mark", team=team, station=station, value=value)
    assert standings(site.anonymous, game) == [("player1", 67.4, 1), ("A guest", 68, 2)]
    site.organiser.send(game, "freeze")
    assert standings(site.anonymous, game) == [("player1", 67.4, 1), ("A guest", 68, 2)]


@pytest.mark.parametrize(
    "station",
    [{"max": 0}, {"min": 5, "max": 2}, {"max": 1.234}, {"weight": -1}, {"weight": 101}, {"max": 1e30}, {"max": "ten"}],
)
def test_a_station_that_makes_no_sense_is_refused(site, players, station):
    status, reply = site.organiser.call("POST", "games", judged_file(stations=[{"title": "Knots"} | station]))
    assert (status, reply["ok"]) == (400, False)


def test_staff_read_a_cells_history(site, players):
    game = site.organiser.launch(judged_file())
    site.organiser.send(game, "mark", team="Совы", station=1, value=4)
    site.organiser.send(game, "mark", team="Совы", station=1, value=6, reason="Recounted")
    path = f"games/{game}/marks?station=1&side={site.organiser.view(game)['public']['sides'][1]['id']}"
    changes = site.organiser.ok("GET", path)["changes"]
    assert [(each["value"], each["by"], each["reason"]) for each in changes] == [
        (6, "boss", "Recounted"),
        (4, "boss", None),
    ]
    assert players[0].call("GET", path)[0] == 403
