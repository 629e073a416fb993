"""A projector is told of each change, for as long as its link holds."""

import pytest

from runtime.kinds.registry import KINDS
from runtime.sockets.broadcast import CROWD_SEATS
from tests.dozor.quests import quest_file
from tests.results import camp, week
from tests.support.kits import FILES
from tests.tournament.cups import cup_file, open_cup


class Screen:
    def __init__(self, site, language="en", token=None, **wish):
        self.socket = site.app.extensions["socketio"].test_client(
            site.app, auth={"token": token}, headers={"Accept-Language": language}
        )
        self.reply = self.socket.emit("project", wish, callback=True)

    def heard(self):
        return [(each["name"], each["args"][0]) for each in self.socket.get_received()]

    def scenes(self):
        return [data for event, data in self.heard() if event == "scene"]


def key_of(console, game):
    return camp.projector_link(console, f"/admin/results/{game}").rpartition("/")[2]


@pytest.mark.parametrize("kind", KINDS)
def test_a_change_is_pushed_at_once_as_the_route_would_give_it(site, console, players, kind):
    game = camp.running(kind, site.organiser, players)
    key = key_of(console, game)
    screen = Screen(site, key=key)
    assert (screen.reply["role"], screen.reply["scene"]["paused"]) == (None, False)
    site.organiser.send(game, "pause")
    asked = site.browser().get(f"/projector/{key}/scene").json
    del asked["join"]
    assert screen.scenes() == [asked]


def test_a_link_opens_a_game_of_a_roster_until_it_is_renewed(site, console, players):
    game = camp.put_in(camp.add_shift(site), camp.running_quest(site.organiser), roster_only=True)
    key = key_of(console, game)
    screen = Screen(site, key=key)
    camp.score(players[0], game, "СОВА17")
    site.wait(1)
    assert screen.scenes()[-1]["rows"][0]["score"] == 10
    console.post(f"/admin/results/{game}/link")
    site.organiser.send(game, "pause")
    assert screen.heard() == [("scene_changed", {})]
    assert Screen(site, key=key).reply["error"]["code"] == "bad_link"

    idle = Screen(site, key=key_of(console, game))
    console.post(f"/admin/results/{game}/link")
    site.wait(1)
    assert idle.heard() == [("scene_changed", {})]


def test_with_no_link_it_admits_only_spectators_and_drops_those_whom_a_roster_shuts_out(site, players):
    cup, quest = open_cup(site.organiser, players), camp.running_quest(site.organiser)
    for game in (quest, site.organiser.create(cup_file()), 999, 10**30):
        assert Screen(site, game=game).reply["error"]["code"] == "game_not_found"
    assert Screen(site).reply["error"]["code"] == Screen(site, game=cup, key="a").reply["error"]["code"] == "invalid"
    visitor, member = Screen(site, game=cup), Screen(site, game=cup, token=players[0].token, screen="matches")
    camp.put_in(camp.add_shift(site), cup, roster_only=True)
    site.organiser.send(cup, "pause")
    assert (visitor.scenes(), [scene["screen"] for scene in member.scenes()]) == ([], ["matches"])


def test_each_screen_reads_its_own_language(site, console, players):
    game = site.organiser.launch(quest_file(teams=[{"name": "7", "players": ["player1"]}]))
    screens = [Screen(site, language, key=key_of(console, game)) for language in ("en", "ru")]
    site.organiser.send(game, "pause")
    assert [screen.scenes()[0]["rows"][0]["name"] for screen in screens] == ["Team 7", "Отряд 7"]


def test_a_crowds_joining_is_sent_once_a_second(site, console, players):
    game = site.organiser.set_status(site.organiser.create(FILES["knockout"]), "WAITING_ACTIVE")
    crowd = site.players(CROWD_SEATS + 6)
    for player in crowd[:-5]:
        player.send(game, "join")
    screen = Screen(site, key=key_of(console, game))
    for player in crowd[-5:]:
        player.send(game, "join")
    site.wait(0.5)
    assert screen.scenes() == []
    site.wait(0.5)
    assert [scene["seq"] for scene in screen.scenes()] == [site.anonymous.view(game)["seq"]]


def test_a_shifts_projector_is_told_when_to_ask(site, console, players):
    shift = camp.add_shift(site)
    camp.put_in(shift, camp.finished_quest(site, players))
    screen = Screen(site, key=camp.projector_link(console, f"/admin/standings/{shift.id}").rpartition("/")[2])
    site.wait(1)
    screen.heard()
    site.wait(2)
    assert screen.heard() == []
    week.award(console, "Совы", "3")
    site.wait(1)
    assert screen.heard() == [("scene_changed", {})]
