"""A game that is limited to the roster, by every way in."""

import pytest

from models import Game
from scenarios.state import Role
from tests.dozor.quests import quest_file
from tests.shifts.camp import SHIFT_TEAMS, by_card, enrol
from tests.support.server import eventually

FILES = {
    "dozor": quest_file(teams=SHIFT_TEAMS),
    "knockout": {"kind": "knockout", "starts_at": "2031-01-01T12:00:00Z"},
    "boom": {"kind": "boom", "question_set": 1},
    "tournament": {"kind": "tournament"},
}


def limited(site, kind):
    game = site.organiser.ok("POST", "games?roster_only=true", FILES[kind] | {"title": "Для своих"})["game"]
    return site.organiser.set_status(game, "WAITING_ACTIVE")


@pytest.mark.parametrize("kind", FILES)
def test_only_the_roster_and_staff_find_it_or_open_it(site, cards, kind):
    site.browser("boss").get("/admin/boom/sets/")
    game, outsider = limited(site, kind), site.account("outsider")
    for caller, status in (
        (site.anonymous, 401),
        (outsider, 403),
        (by_card(site, cards["yaga"]), 200),
        (site.account("mod", Role.MODERATOR), 200),
    ):
        assert caller.call("GET", f"games/{game}")[0] == status
        assert len(caller.ok("GET", "games")["games"]) == (status == 200)
    assert outsider.refused(game, "pause") == (403, "not_on_roster")
    insider = site.browser()
    assert "Для своих" in insider.post("/card", card=cards["yaga"]).text
    for stranger in (site.browser(), site.browser("outsider")):
        for path in ("/", f"/games/{game}", "/profile", f"/games/{game}/media/x.jpg"):
            assert "Для своих" not in stranger.get(path).text, path


def test_a_tournaments_own_routes_are_closed(site, cards):
    game, outsider = limited(site, "tournament"), site.account("outsider")
    assert [outsider.call("GET", f"games/{game}/{part}")[0] for part in ("entrants", "matches", "matches/1")] == [
        403
    ] * 3
    assert outsider.refused(game, "join") == (403, "not_on_roster")
    by_card(site, cards["yaga"]).send(game, "join")


def test_the_camp_protocol_does_not_offer_it(site, cards):
    game, outsider = limited(site, "dozor"), site.account("outsider")
    assert [outsider.call("GET", f"/dozor/connect{query}")[0] for query in ("", f"?game={game}")] == [404, 403]


def test_the_organiser_sees_who_is_shut_out_and_can_open_the_game(site, console, cards):
    outsider = site.players(3)[0]
    game = site.organiser.ok("POST", "games?roster_only=true", quest_file())["game"]
    site.organiser.set_status(game, "WAITING_ACTIVE")
    assert "so they cannot play: player1" in console.get(f"/admin/games/{game}").text
    console.post(f"/admin/shifts/roster/games/{game}/open?shift=1")
    assert outsider.view(game)["me"]["team"] == "Ёжики"


def test_a_limit_needs_a_shift_and_an_organiser(site):
    file = {"kind": "tournament", "title": "Кубок"}
    assert site.organiser.call("POST", "games?roster_only=true", file)[1]["error"]["code"] == "no_shift"
    enrol(site)
    assert (site.account("yaga").call("POST", "games?roster_only=true", file)[0], Game.select().count()) == (403, 0)


def test_sockets_outside_the_roster_hear_nothing(server):
    cards, outsider = enrol(server), server.account("outsider")
    game, yaga = limited(server, "dozor"), by_card(server, cards["yaga"])
    assert server.socket(outsider).watch(game)["error"]["code"] == "not_on_roster"
    inside, outside = (server.socket(caller, "/dozor", auth={"game": game}) for caller in (yaga, outsider))
    server.organiser.send(game, "message", text="Сбор у костра")
    server.organiser.set_status(game, "ACTIVE")
    eventually(lambda: "ROUND_TIME" in str(inside.received))
    assert outside.received == []
