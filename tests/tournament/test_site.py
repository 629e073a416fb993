"""The API, the home page and the console, inside one process."""

import json
import re
from io import BytesIO

import pytest
from PIL import Image

from console import demo
from scenarios.state import Role
from tests.tournament.cups import ROOM, cup_file, matches_of, open_cup, picture

OPTIONS = "/admin/tournament-options/"


def upload(site, caller, game, content, command_id="shot", **fields):
    command = {"id": command_id, "type": "report", "match": 1, "winner": caller.login} | fields
    form = {"command": json.dumps(command), "screenshot": (BytesIO(content), "shot.png")}
    headers = {"Authorization": f"Bearer {caller.token}"}
    return site.app.test_client().post(f"/api/v1/games/{game}/reports", data=form, headers=headers)


def download(site, caller, url):
    return site.app.test_client().get(url, headers={"Authorization": f"Bearer {caller.token}"} if caller else {})


def stored_files(site):
    return list((site.settings.data / "media").rglob("*.*"))


def listed(browser, query=""):
    page = browser.get(f"/?{query}").text
    return re.findall(r"<strong>(.*?)</strong>", page[page.index('id="tournaments"') :])


def test_a_cup_is_played_corrected_and_remembered_across_restarts(site):
    players, moderator = site.players(3), site.account("mod", Role.MODERATOR)
    game = open_cup(site.organiser, players)
    fields = ("bracket", "round", "sides", "state", "winner")
    assert [[match[name] for name in fields] for match in matches_of(site.anonymous, game)] == [
        ["winners", 1, ["player1", None], "bye", "player1"],
        ["winners", 1, ["player2", "player3"], "ready", None],
        ["winners", 2, ["player1", None], "pending", None],
    ]
    moderator.send(game, "confirm", match=2, winner="player2")
    moderator.send(game, "confirm", match=3, winner="player2")
    site.restart()
    assert site.anonymous.view(game)["public"]["standings"][0] == {"name": "player2", "place": 1}
    profile = site.browser("player2")
    assert "Place 1" in profile.get("/profile").text

    status, reply = moderator.attempt(game, "correct", match=2, winner="player3", reason="Backwards", void=[])
    assert (status, reply["error"]["void"]) == (409, [3])
    moderator.send(game, "correct", match=2, winner="player3", reason="Backwards", void=[3])
    assert "Place 1" not in profile.get("/profile").text
    assert "Начат" in profile.get("/profile", headers={"Accept-Language": "ru"}).text


def test_a_players_game_finishes_with_no_staff_at_hand(site):
    host, guest = site.players(2)
    game = host.create(cup_file(format="one_game"))
    for player in (host, guest):
        player.send(game, "join")
    host.set_status(game, "ACTIVE")
    assert host.refused(game, "confirm", match=1, winner="player1") == (403, "own_match")
    host.send(game, "report", match=1, winner="player1")
    site.wait(15 * 60)
    assert guest.view(game)["public"]["champion"] == "player1"


def test_the_room_reaches_only_entrants_and_staff(site):
    *entrants, outsider = site.players(3)
    game = open_cup(site.organiser, entrants)
    assert entrants[0].view(game)["me"]["room_link"] == site.organiser.view(game)["staff"]["room_link"] == ROOM
    for caller in (outsider, site.anonymous):
        for path in ("games", *(f"games/{game}{tail}" for tail in ("", "/matches", "/matches/1", "/entrants"))):
            assert "rooms.example" not in str(caller.ok("GET", path))
    for path in ("/", f"/games/{game}"):
        assert "rooms.example" not in site.browser("player3").get(path).text


@pytest.mark.parametrize(
    "link",
    ["http://a.example", "javascript:alert(1)", "a.example", "https://", "https://a b", "https://[", "https://x@y.z"],
)
def test_a_room_link_that_is_not_https_is_refused_with_the_reason(site, link):
    status, reply = site.organiser.call("POST", "games", cup_file() | {"room_link": link})
    assert (status, reply["error"]["code"]) == (400, "bad_room_link")
    assert "https://" in reply["error"]["message"]
    assert site.organiser.ok("GET", "games")["games"] == []
    game = open_cup(site.organiser, [], start=False)
    assert site.organiser.refused(game, "set_room", room_link=link) == (400, "bad_room_link")


def test_a_changed_room_survives_going_back_to_a_draft(site):
    game = open_cup(site.organiser, [], start=False)
    site.organiser.send(game, "set_room", room_id="4821")
    site.organiser.set_status(game, "DEVELOP")
    assert site.anonymous.call("GET", f"games/{game}/matches")[0] == 404
    site.organiser.set_status(game, "WAITING_ACTIVE")
    assert site.organiser.view(game)["staff"]["room_id"] == "4821"


def test_a_screenshot_is_re_encoded_and_served_only_to_the_sides_and_staff(site):
    first, other, _, opponent, outsider = players = site.players(5)
    game = open_cup(site.organiser, players[:4])
    original = picture("JPEG", comment=b"secret place")
    assert [upload(site, first, game, original).json["outcome"] for _ in range(2)] == ["reported"] * 2
    assert len(stored_files(site)) == 1
    url = opponent.view(game)["me"]["match"]["reports"][0]["screenshot"]
    for caller in (first, opponent, site.organiser, site.account("mod", Role.MODERATOR)):
        served = download(site, caller, url).data
        assert b"secret place" not in served
        assert Image.open(BytesIO(served)).size == (256, 256)
    assert [download(site, caller, url).status_code for caller in (other, outsider, None)] == [404, 404, 302]
    assert other.ok("GET", f"games/{game}/matches/1")["reports"] == []

    other.send(game, "report", match=2, winner=other.login, screenshot=url.rpartition("/")[2])
    assert download(site, other, url).status_code == 404


@pytest.mark.parametrize(
    ("size_mb", "fields", "status", "code"),
    [(1, {}, 400, "bad_image"), (30.1, {}, 413, "too_large"), (0, {"match": 2}, 403, "not_your_match")],
)
def test_a_refused_screenshot_leaves_no_report_and_no_file(site, size_mb, fields, status, code):
    players = site.players(4)
    game = open_cup(site.organiser, players)
    response = upload(site, players[0], game, b"x" * int(size_mb * 2**20) or picture(), **fields)
    assert (response.status_code, response.json["error"]["code"]) == (status, code)
    assert (matches_of(site.anonymous, game)[0]["state"], stored_files(site)) == ("ready", [])


def test_a_screenshot_may_be_30_mb(site):
    players = site.players(2)
    assert upload(site, players[0], open_cup(site.organiser, players), picture().ljust(30 * 2**20)).json["ok"]


def test_a_player_has_only_so_many_open_games_and_organisers_can_turn_creation_off(site):
    (host,), console = site.players(1), site.browser("boss")
    console.post(OPTIONS, players_may_create="y", open_games=1)
    first = host.create(cup_file())
    assert host.call("POST", "games", cup_file())[1]["error"]["code"] == "too_many_open_games"
    host.set_status(first, "CANCELLED")
    host.create(cup_file())
    assert host.refused(first, "set_status", status="WAITING_ACTIVE", reset=True) == (409, "too_many_open_games")

    console.post(OPTIONS, open_games=5)
    assert host.call("POST", "games", cup_file())[0] == 403
    browser = site.browser("player1")
    assert browser.get("/tournaments/new").status_code == 403
    assert "Create a tournament" not in browser.get("/").text


def test_the_creation_form_keeps_what_was_typed_and_names_the_fault(site):
    form = {"title": "Мой кубок", "format": "round_robin", "seeding": "random", "best_of": 1, "team_size": 1}
    page = site.browser("player1").post("/tournaments/new", form, room_link="http://a.example", max_entrants=33)
    assert page.status_code == 400
    for text in ("Мой кубок", "begins with https://", "at most 32 entrants"):
        assert text in page.text


def test_the_home_page_lists_filters_and_pages(site):
    players, visitor = site.players(2), site.browser()
    open_cup(site.organiser, players, "Летний кубок", format="double")
    open_cup(site.organiser, players, "Полный", start=False, max_entrants=2)
    open_cup(site.organiser, [], "Дуэль 100%", start=False, format="one_game")
    site.organiser.set_status(open_cup(site.organiser, [], "Снятый", start=False), "CANCELLED")
    site.organiser.create(cup_file("Черновик"))
    assert (
        listed(visitor)
        == listed(visitor, "status=x&format=y&tournaments=z")
        == ["Полный", "Летний кубок", "Дуэль 100%"]
    )
    assert listed(visitor, "name=ЛЕТНИЙ") == listed(visitor, "format=double") == ["Летний кубок"]
    assert listed(visitor, "status=CANCELLED") == ["Снятый"]
    assert listed(visitor, "free=1") == listed(visitor, "name=%25") == ["Дуэль 100%"]
    for number in range(11):
        open_cup(site.organiser, [], f"Этап {number}", start=False)
    assert "name=%D0%AD&amp;tournaments=2" in visitor.get("/?name=Э").text
    assert listed(visitor, "name=Этап&tournaments=2") == ["Этап 0"]


def test_a_moderator_hides_a_game_but_cannot_touch_the_banner(site):
    (host,) = site.players(1)
    game = host.create(cup_file("Rude"))
    site.account("mod", Role.MODERATOR)
    moderator, player = site.browser("mod"), site.browser("player1")
    assert player.post("/admin/queue/listed", id=game).status_code == 403
    assert moderator.get(OPTIONS).status_code == player.get("/admin/queue/").status_code == 403
    moderator.post("/admin/queue/listed", id=game)
    assert (listed(site.browser()), site.anonymous.ok("GET", "games")["games"]) == ([], [])
    moderator.post("/admin/queue/listed", id=game, listed="yes")
    assert listed(site.browser()) == ["Rude"]


def test_organisers_manage_the_banner(site):
    console = site.browser("boss")
    form = {"banner_text": "Финал <в субботу>", "open_games": 5}
    assert "whole web address" in console.post(OPTIONS, form, banner_link="javascript:alert(1)").text
    console.post(OPTIONS, form | {"banner_image-upload": (BytesIO(picture()), "b.png")}, banner_link="/games/7")
    home = site.browser().get("/").text
    assert 'href="/games/7"' in home
    assert "Финал &lt;в субботу&gt;" in home
    assert site.browser().get(re.search(r'src="(/banner/[^"]+)"', home)[1]).mimetype == "image/png"


def queue(browser):
    return json.loads(re.search(r'id="first-queue">(.*?)</script>', browser.get("/admin/queue/").text)[1])["items"]


def test_the_queue_puts_disputes_first_and_leaves_out_a_moderators_own_match(site):
    players = [site.account("mod", Role.MODERATOR), *site.players(3)]
    early, late = (open_cup(site.organiser, players) for _ in range(2))
    for game, seed, match in [(early, 2, 2), (early, 1, 1), (late, 2, 2), (late, 3, 2)]:
        site.wait(1)
        players[seed - 1].send(game, "report", match=match, winner=players[seed - 1].login)
    order = [[(item["game"], item["match"]["id"]) for item in queue(site.browser(login))] for login in ("boss", "mod")]
    assert order == [[(late, 2), (early, 2), (early, 1)], [(late, 2), (early, 2)]]
    assert "Match results that wait for a decision: 2." in site.browser("mod").get("/admin/").text
    site.organiser.set_status(late, "CANCELLED")
    assert {item["game"] for item in queue(site.browser("boss"))} == {early}


def test_the_demo_has_a_cup_in_mid_play_with_one_dispute(site):
    with site.app.app_context():
        demo.add_once()
    (item,) = queue(site.browser("boss"))
    assert item["match"]["state"] == "disputed"
    assert all(report["screenshot"] for report in item["match"]["reports"])
    assert {"confirmed", "ready", "pending"} < {match["state"] for match in matches_of(site.anonymous, item["game"])}


def test_a_host_who_plays_cannot_undo_a_ruling_by_ending_or_resetting_the_cup(site):
    host, rival = site.players(2)
    game = host.create(cup_file())
    for player in (host, rival):
        player.send(game, "join")
    host.set_status(game, "ACTIVE")
    assert host.refused(game, "set_status", status="FINISHED") == (403, "own_match")
    site.organiser.send(game, "confirm", match=1, winner=rival.login)
    assert host.refused(game, "set_status", status="WAITING_ACTIVE", reset=True) == (403, "own_match")


def test_a_final_that_was_reported_before_the_finish_waits_in_the_queue_and_its_places_follow(site):
    players = site.players(2)
    game = open_cup(site.organiser, players)
    for player in players:
        player.send(game, "report", match=1, winner="player2")
    site.organiser.set_status(game, "FINISHED")
    assert [item["match"]["may_confirm"] for item in queue(site.browser("boss"))] == [True]
    site.organiser.send(game, "confirm", match=1, winner="player2")
    assert "Place 1" in site.browser("player2").get("/profile").text
    assert queue(site.browser("boss")) == []


@pytest.mark.parametrize(("ticked", "entrants"), [({"plays": "y"}, 1), ({}, 0), ({"plays": "y", "team_size": 2}, 0)])
def test_whoever_creates_a_single_game_plays_in_it_unless_they_untick_that(site, ticked, entrants):
    (host,), browser = site.players(1), site.browser("player1")
    assert re.search(r'checked[^>]*name="plays"', browser.get("/tournaments/new?format=one_game").text)
    form = {"title": "Катка", "format": "one_game", "seeding": "random", "best_of": 1, "team_size": 1}
    browser.post("/tournaments/new", form | ticked)
    assert host.view(1)["public"]["entrant_count"] == entrants


def test_the_results_the_export_and_the_projector_mark_a_disqualified_leader(site):
    game, console = open_cup(site.organiser, site.players(2), format="round_robin"), site.browser("boss")
    site.organiser.send(game, "confirm", match=1, winner="player1")
    site.organiser.send(game, "disqualify", entrant="player1", reason="Cheating")
    page = console.get(f"/admin/results/{game}").text
    assert re.findall(r"<strong>(player\d)|(Disqualified)<", page) == [
        ("player2", ""),
        ("player1", ""),
        ("", "Disqualified"),
    ]
    last_line = console.get(re.search(r'href="([^"]+csv)"', page)[1]).text.splitlines()[-1]
    assert last_line == '2,"player1","","player1","","Disqualification"'
    assert [row.get("disqualified") for row in console.get(f"/games/{game}/projector/scene").json["rows"]] == [
        None,
        True,
    ]
