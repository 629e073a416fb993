"""The projector's link, and that frozen standings stay secret."""

import pytest

from models import Result
from player.kinds import GAMES
from player.plugin import PlayerGame
from player.projector.shapes import GameScene
from runtime.kinds.registry import KINDS
from scenarios.state import Role
from tests.dozor.quests import quest_file
from tests.results import camp
from tests.tournament.cups import cup_file, open_cup


def scene(site, console, game):
    link = camp.projector_link(console, f"/admin/results/{game}")
    return site.browser().get(f"{link}/scene").json


def rows(site, console, game):
    return [row and (row["place"], row["name"], row["score"]) for row in scene(site, console, game)["rows"]]


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_is_projected_frozen_and_revealed(site, console, players, kind):
    game = camp.running(kind, site.organiser, players)
    link = camp.projector_link(console, f"/admin/results/{game}")
    assert site.browser().get(link).status_code == 200
    site.organiser.send(game, "freeze")
    site.organiser.set_status(game, "FINISHED")
    site.restart()
    hidden = site.browser().get(f"{link}/scene").json
    assert hidden["rows"]
    assert set(hidden["rows"]) == {None}
    assert not hidden["public"].get("standings")
    assert players[0].ok("GET", "me/history")["games"] == []
    site.organiser.send(game, "reveal")
    assert all(site.browser().get(f"{link}/scene").json["rows"])
    assert len(players[0].ok("GET", "me/history")["games"]) == 1


def test_the_link_opens_a_game_that_is_closed_to_visitors_until_it_is_renewed(site, console, players):
    game = camp.put_in(camp.add_shift(site), camp.running_quest(site.organiser), roster_only=True)
    camp.score(players[0], game, "СОВА17")
    visitor, link = site.browser(), camp.projector_link(console, f"/admin/games/{game}")
    assert site.anonymous.call("GET", f"games/{game}")[0] == 401
    for browser in (visitor, console):
        page = browser.get(link).text
        assert "Ёжики" in page
        assert not any(secret in page for secret in ("СОВА17", "ЛУНА5", "Под корнями", "Маяк"))
    console.post(f"/admin/results/{game}/link")
    assert [visitor.get(path).status_code for path in (link, f"{link}/scene", "/projector/%00")] == [404] * 3
    assert visitor.get(camp.projector_link(console, f"/admin/games/{game}")).status_code == 200


def test_a_draft_shows_only_its_title(site, console, players):
    shown = scene(site, console, site.organiser.create(quest_file()))
    assert (shown["title"], shown["public"], shown["rows"]) == ("Ночной дозор", {}, [])


def test_the_qr_code_names_an_address_that_phones_can_reach(site, console, players, monkeypatch):
    game = camp.running_quest(site.organiser)
    monkeypatch.setattr("runtime.addresses.lan_hosts", lambda: ["192.168.1.5"])
    assert scene(site, console, game)["join"]["url"] == f"http://192.168.1.5/games/{game}"
    monkeypatch.setattr("runtime.addresses.lan_hosts", list)
    assert scene(site, console, game)["join"] is None


def test_an_unchanged_game_costs_only_the_time(site, console, players):
    game = camp.running_quest(site.organiser)
    ask = f"{camp.projector_link(console, f'/admin/games/{game}')}/scene?seq={site.anonymous.view(game)['seq']}"
    assert site.browser().get(ask).json == {"now": site.now}
    camp.score(players[0], game, "СОВА17")
    assert site.browser().get(ask).json["rows"][0]["score"] == 10


def test_frozen_standings_reach_only_staff_and_are_revealed_from_the_last_place(site, console, players):
    game = camp.running_quest(site.organiser)
    camp.score(players[0], game, "СОВА17")
    before = site.anonymous.view(game)["public"]["standings"]
    site.organiser.send(game, "freeze")
    camp.score(players[2], game, "СОВА17", "ЛУНА5")
    site.organiser.send(game, "freeze")  # a second tap must not take a fresh picture
    site.restart()
    console = site.browser("boss")
    for caller in (site.anonymous, players[0], players[2]):
        assert caller.view(game)["public"]["standings"] == before
    assert players[2].view(game)["me"]["score"] == 30
    assert "place" not in players[2].view(game)["me"]
    assert site.organiser.view(game)["staff"]["teams"][0]["team"] == "Совы"
    assert rows(site, console, game)[0] == (1, "Ёжики", 10)
    assert site.organiser.refused(game, "reveal", from_place=3) == (409, "not_finished")

    site.organiser.set_status(game, "FINISHED")
    assert (players[0].view(game)["public"]["standings"], Result.select().count()) == ([], 0)
    assert "Совы" in console.get(f"/admin/results/{game}/export.csv").text.splitlines()[1]
    for _ in range(2):
        assert "Reveal place 2" in console.post(f"/admin/results/{game}/reveal", from_place=3).text
    assert console.post(f"/admin/results/{game}/reveal", from_place="x").status_code == 400
    assert rows(site, console, game) == [None, None, (3, "Лисы", 0)]
    console.post(f"/admin/results/{game}/reveal", from_place=1)
    assert rows(site, console, game) == [(1, "Совы", 30), (2, "Ёжики", 10), (3, "Лисы", 0)]
    assert players[0].view(game)["public"]["standings"][0]["team"] == "Совы"
    assert Result.select().count() == 4


def test_a_frozen_knockout_does_not_name_its_winner(site, players):
    game = camp.running("knockout", site.organiser, players)
    site.organiser.send(game, "freeze")
    site.wait(200)
    view = site.anonymous.view(game)
    assert (view["status"], view["public"]["winner"], view["public"]["pairs"]) == ("FINISHED", None, [])


def test_only_an_organiser_freezes_and_a_reset_thaws(site, players):
    game = site.organiser.set_status(site.organiser.create(quest_file()), "WAITING_ACTIVE")
    assert site.organiser.refused(game, "freeze") == (409, "no_standings")
    site.organiser.set_status(game, "ACTIVE")
    site.organiser.send(game, "freeze")
    for caller in (players[0], site.account("mod", Role.MODERATOR)):
        assert caller.refused(game, "freeze") == caller.refused(game, "reveal") == (403, "forbidden")
    site.organiser.send(game, "set_status", status="WAITING_ACTIVE", reset=True)
    assert "frozen" not in site.anonymous.view(game)["public"]


def test_an_organiser_who_plays_gets_the_frozen_standings(site, console, players):
    teams = [{"name": "Вожатые", "players": ["boss"]}, {"name": "Совы", "players": ["player3"]}]
    game = site.organiser.launch(quest_file(teams=teams))
    site.organiser.send(game, "freeze")
    camp.score(players[2], game, "СОВА17")
    assert '"Совы",0' in console.get(f"/admin/results/{game}/export.csv").text


@pytest.mark.parametrize("kind", KINDS)
def test_a_scene_has_the_same_fields_in_every_game(site, console, players, kind):
    shown = scene(site, console, camp.running(kind, site.organiser, players))
    released = """game kind seq title status reason paused practice run now starts_at auto_start timezone
        public rows more deadline matches playing join roster_only"""
    assert set(shown) >= GameScene.__required_keys__ >= set(released.split())
    assert (shown["deadline"] is not None) == (kind in ("duel", "knockout"))
    assert (shown["rows"] == []) == (kind in ("knockout", "quiz"))


def test_a_game_that_declares_nothing_shows_its_standings(site, console, players, monkeypatch):
    monkeypatch.setattr("player.projector.scenes.GAMES", [PlayerGame(kind=game.kind) for game in GAMES])
    game = camp.running("knockout", site.organiser, players)
    assert len(rows(site, console, game)) == len(players)
    page = site.browser().get(camp.projector_link(console, f"/admin/results/{game}")).text
    assert ("js/projector/standings.js" in page, "js/knockout/" in page) == (True, False)


def test_with_no_link_a_projector_admits_only_those_who_may_watch_a_game_that_offers_it(site, players):
    cup, quest = open_cup(site.organiser, players), camp.running_quest(site.organiser)
    draft, visitor = site.organiser.create(cup_file()), site.browser()

    def statuses(browser, game):
        return {browser.get(f"/games/{game}/projector{end}").status_code for end in ("", "/scene")}

    assert [statuses(visitor, game) for game in (cup, quest, draft, 999)] == [{200}, {404}, {404}, {404}]
    camp.put_in(camp.add_shift(site), cup, roster_only=True)
    browsers = (visitor, site.browser("stranger"), site.browser("player1"))
    assert [statuses(browser, cup) for browser in browsers] == [{302}, {403}, {200}]


def test_all_matches_stay_on_after_the_finish_unless_the_places_are_held_back(site, players):
    game = camp.play_cup(site.organiser, open_cup(site.organiser, players))

    def matches(screen):
        return site.browser().get(f"/games/{game}/projector/scene?screen={screen}").json["matches"]

    assert (len(matches("matches")), matches("unknown")) == (3, [])
    site.organiser.send(game, "freeze")
    assert matches("matches") == []
