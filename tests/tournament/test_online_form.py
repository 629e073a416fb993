"""The settings of a tournament that is played online, in the form that the console and the players share."""

import pytest
from playwright.sync_api import expect

from models import Game
from tests.support.browser import press
from tests.tournament.test_setup_form import fault_beside, save, stored

ROOM = "Match room: ready check, maps and chat"


def test_minutes_and_maps_are_read_as_typed_and_what_is_not_sent_is_off(site):
    save(site, ready_s="2:30", report_s="", maps="Raid,  Summit\r\nSlums,", ban_s="0,5", final_best_of=3, chat="y")
    typed = {"ready_s": 150, "report_s": None, "maps": ["Raid", "Summit", "Slums"], "ban_s": 30, "final_best_of": 3}
    assert typed.items() <= stored()["settings"].items()
    save(site, "/admin/tournament/edit/?id=1", team_size=5, min_team_size=5, ready_s=10, final_best_of=5)

    save(site, "/admin/tournament/edit/?id=1", preset="chess", team_size=1)

    off = {"ready_s": None, "maps": [], "ban_s": 60, "final_best_of": None, "chat": False, "min_team_size": 1}
    assert off.items() <= stored()["settings"].items()


@pytest.mark.parametrize(
    ("settings", "name", "cause"),
    [
        ({"ready_s": "soon"}, "ready_s", "Type minutes"),
        ({"report_s": "0"}, "report_s", "The time must be from"),
        ({"maps": "Raid, raid"}, "maps", "among the maps twice"),
        ({"maps": "Raid, Summit", "final_best_of": 3}, "maps", "needs at least that many maps"),
        ({"maps": "x" * 41}, "maps", "up to 40 characters"),
        ({"maps": ",".join(map(str, range(21)))}, "maps", "at most 20 maps"),
        ({"team_size": 3, "min_team_size": 4}, "min_team_size", "cannot need more"),
    ],
)
def test_a_bad_setting_is_refused_beside_its_field(site, settings, name, cause):
    page = save(site, **settings)

    assert (page.status_code, Game.select().count()) == (400, 0)
    assert cause in fault_beside(page, name)
    assert str(settings[name]) in page.text


def test_a_file_that_names_the_preset_means_what_it_did(site):
    site.organiser.create({"kind": "tournament", "title": "Cup", "settings": {"preset": "cod_multiplayer"}})

    as_before = {"ready_s": None, "maps": [], "chat": False, "min_team_size": 1, "auto_confirm": False}
    assert as_before.items() <= stored()["settings"].items()


def test_the_online_cups_preset_is_the_same_in_the_form_and_in_a_file(server, devices):
    page = devices.desktop("admin", server.printed_password("admin"))
    page.goto("/admin/")
    page.get_by_role("button", name="A tournament site").click()
    page.get_by_role("link", name="Create a game").click()
    expect(page.get_by_label("Call of Duty multiplayer")).to_have_count(0)
    page.get_by_label("Call of Duty online cup").check()
    page.get_by_label("Prize").fill("Skins")
    press(page, "Save")
    expect(page.locator(".settings-in-words")).to_contain_text("Summit, Raid")
    press(page, "Announce")
    file = {"kind": "tournament", "title": "Cup", "settings": {"preset": "cod_cup"}}
    server.organiser.set_status(server.organiser.create(file), "WAITING_ACTIVE")

    of_form, of_file = (server.organiser.view(game)["public"] for game in (1, 2))
    assert of_form | {"host": "admin"} == of_file
    assert {"ready_s": 600, "report_s": 3600, "chat": True}.items() <= of_form["online"].items()
    assert (of_form["auto_confirm"], of_form["capacity"], of_form["min_team_size"]) == (True, 64, 5)

    server.organiser.ok("POST", "roster", {"players": [{"login": "child"}]})
    page.goto("/admin/tournament/new/")
    page.get_by_label("Call of Duty online cup").check()
    page.get_by_text(ROOM).click()
    expect(page.get_by_label("A chat in each match")).not_to_be_checked()


def test_a_camp_is_offered_a_match_room_only_with_a_video_game(server, devices):
    page = devices.desktop("admin", server.printed_password("admin"))
    page.goto("/admin/tournament/new/")
    expect(page.get_by_text(ROOM)).to_be_hidden()
    expect(page.get_by_label("Call of Duty online cup")).to_have_count(0)
    page.get_by_label("Call of Duty multiplayer").check()
    page.get_by_text(ROOM).click()
    page.get_by_label("Map pool").fill("Raid, Summit, Slums")
    page.get_by_label("Football").check()
    page.get_by_text("Teams, seeding and other rules").click()
    for hidden in (
        page.get_by_text(ROOM),
        page.get_by_label("A waiting list"),
        page.get_by_label("Games in the final"),
    ):
        expect(hidden).to_be_hidden()
    press(page, "Save")
    press(page, "Announce")
    public = server.organiser.view(1)["public"]
    assert ("online" in public, public["auto_confirm"]) == (False, False)


def test_a_player_in_a_shift_is_offered_no_chat(site):
    player = site.browser("player1")
    assert 'name="chat"' in player.get("/tournaments/new").text
    site.organiser.ok("POST", "roster", {"players": [{"login": "player1"}]})

    assert 'name="chat"' not in player.get("/tournaments/new").text
    assert "only staff can turn the chat on" in player.post("/tournaments/new", title="Cup", chat="y").text
