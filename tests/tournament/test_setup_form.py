"""The presets, and the form that the console and the players share."""

import re
from html import unescape

import pytest
from playwright.sync_api import expect

from models import Game
from runtime.kinds.registry import KINDS
from runtime.kinds.tournament.file import TournamentSettings
from runtime.kinds.tournament.form import SetupForm
from scenarios.tournament.presets import PRESETS
from tests.results import camp
from tests.support.browser import fits_the_screen, follow, press
from tests.tournament.cups import Cup, named

NEW = "/admin/tournament/new/"


def save(site, path=NEW, players=(), **settings):
    fields = {f"settings-{name}": value for name, value in settings.items()}
    shift = {"shift_id": 1} if players else {}
    return site.browser("boss").post(path, fields | shift, title="Кубок", timezone="UTC", players=list(players))


def stored():
    return KINDS["tournament"].export(Game.get())


def fault_beside(page, name):
    return unescape(re.search(rf'id="settings-{name}-notes".*?</div>', page.text, re.DOTALL)[0])


def test_the_form_asks_for_every_setting_of_the_file():
    assert {name for name in TournamentSettings.model_fields if not hasattr(SetupForm, name)} == {"auto_start"}


@pytest.mark.parametrize("size", [*range(2, 14), 17, 24, 33])
def test_football_suits_any_number_of_teams(size):
    cup = Cup(0, listed=named(*(f"p{seed}" for seed in range(1, size + 1))), **PRESETS["football"].filled_in(str))

    assert cup.play_out().places["p1"] == 1
    assert len(cup.places) == size


@pytest.mark.parametrize("preset", PRESETS)
def test_a_file_may_name_a_preset_and_override_it(site, preset):
    file = {"kind": "tournament", "title": "Кубок", "entrants": [{"name": "А"}, {"name": "Б"}]}
    game = site.organiser.launch(file | {"settings": {"preset": preset, "match_minutes": None}})

    public = site.organiser.view(game)["public"]
    assert (public["format"], public["has_rooms"]) == (PRESETS[preset].settings["format"], not PRESETS[preset].is_sport)
    assert stored()["settings"]["match_minutes"] is None
    assert site.organiser.ok("GET", f"games/{game}/matches/1")["may_set_room"] is public["has_rooms"]


@pytest.mark.parametrize(
    ("settings", "name", "cause"),
    [
        ({"format": "groups", "groups": 4}, "groups", "Too many groups: 4. Each needs at least two entrants"),
        ({"format": "groups", "advance": 4}, "advance", "If more will join, give the limit of entrants."),
        ({"format": "groups", "advance": ""}, "advance", "whole number"),
        ({"format": "swiss", "rounds": 4}, "rounds", "Too many rounds to avoid a rematch"),
        ({"format": "swiss", "points": ["1", "", "2"]}, "points", "A win must give more points than a loss"),
        ({"format": "swiss", "points": ["три", "", ""]}, "points", "whole or half numbers"),
        ({"format": "swiss", "tiebreaks": ["wins", "", "wins"]}, "tiebreaks", "listed only once"),
        ({"format": "swiss", "tiebreaks": ["luck"]}, "tiebreaks", "from the list"),
        ({"format": "royale", "place_points": "1 2 3"}, "place_points", "a lower place cannot give more"),
        ({"format": "royale", "place_points": ""}, "place_points", "whole or half numbers"),
        ({"format": "royale", "place_points": "1 " * 300}, "place_points", "at most"),
        ({"format": "royale", "kill_points": "nan"}, "kill_points", "whole or half numbers"),
        ({"max_entrants": 2}, "entrants", "3 entrants, and the limit is 2"),
    ],
)
def test_bad_input_is_refused_beside_its_field_and_the_typing_stays(site, settings, name, cause):
    page = save(site, entrants="1. Совы\n2. Лисы\n3. Ёжики", **settings)

    assert (page.status_code, Game.select().count()) == (400, 0)
    assert cause in fault_beside(page, name)
    assert "1. Совы" in page.text


def test_numbers_are_read_as_people_type_them_and_hidden_fields_are_ignored(site):
    save(site, preset="chess", format="swiss", points=["1", "0,5", ""], groups="many", room_link="http://old")
    assert {"points": {"win": 1, "draw": 0.5, "loss": 0}, "groups": None}.items() <= stored()["settings"].items()
    assert "room_link" not in stored()

    for typed in ("10, 6, 0,5", "10 6 0.5", "10,6,0.5,"):
        save(site, "/admin/tournament/edit/?id=1", format="royale", place_points=typed)
        assert (stored()["settings"]["place_points"], stored()["settings"]["points"]) == ([10, 6, 0.5], None)


def test_editing_a_list_keeps_the_players_of_a_name_and_tells_of_repeats(site):
    site.players(5)
    camp.add_shift(site)
    team = {"name": "1. Сборная", "players": ["player5"]}
    site.organiser.create({"kind": "tournament", "title": "Кубок", "entrants": [team, {"name": "Ушли"}]})

    page = save(site, "/admin/tournament/edit/?id=1", ["player3"], entrants="1. Сборная\n- Саша\n- саша")

    assert stored()["entrants"] == [team, {"name": "Саша"}, {"name": "player3", "players": ["player3"]}]
    assert "Listed only once: саша" in page.text


def test_a_preset_fills_the_players_form_which_shows_only_what_its_format_needs(server, devices):
    server.players(1)
    host = devices.phone("player1")
    follow(host, "Create a tournament")
    host.get_by_text("Format, teams and other rules").click()
    host.get_by_label("Battle royale", exact=True).check()
    expect(host.get_by_label("Number of matches")).to_be_visible()
    host.get_by_label("Number of matches").fill("0")

    host.get_by_label("Chess").check()

    expect(host.locator("#title")).to_have_value("Chess")
    for label in ("Room link", "Number of matches", "Number of groups"):
        expect(host.get_by_label(label)).to_be_hidden()
    host.get_by_label("Entrants", exact=True).fill("Аня, Боря, Вера")
    host.get_by_label("Number of Swiss rounds").fill("9")
    press(host, "Create")
    expect(host.locator("#rounds-notes")).to_contain_text("the most rounds is 3")
    assert fits_the_screen(host)
    host.get_by_label("Number of Swiss rounds").fill("3")
    press(host, "Create")
    press(host, "Add by name")
    host.get_by_label("Names").fill("аня\nГлб")
    press(host, "Add")
    expect(host.locator("#entry-note")).to_contain_text("Repeats were left out")
    press(host, "Manage “Глб”")
    host.get_by_role("dialog").get_by_label("Entrant").fill("Глеб")
    press(host, "Rename")
    press(host, "Start")
    press(host, "Add a latecomer")
    host.get_by_role("dialog").get_by_label("Entrant").fill("Даша")
    press(host, "Add")
    expect(host.locator("#entrants strong")).to_have_count(5)
    expect(host.locator("#entrants")).to_contain_text("Глеб")
    assert "room" not in host.locator("main").inner_text().lower()
    public = server.organiser.view(1)["public"]
    assert (public["format"], public["draws"], public["tiebreaks"][0]) == ("swiss", True, "buchholz")


def test_a_host_keeps_a_player_out_and_lets_them_back(server, devices):
    owner, pest = server.players(2)
    game = owner.create({"kind": "tournament", "title": "Кубок"})
    pest.send(game, "join")
    host, phone = devices.phone("player1"), devices.phone("player2")
    for page in (host, phone):
        page.goto(f"/games/{game}")

    press(host, "Manage “player2”")
    host.get_by_label("Do not let them join again").check()
    press(host, "Take off the list")
    press(phone, "Take part")
    expect(phone.locator("#refusal")).to_contain_text("only they can let you back")
    press(host, "Let back")
    expect(host.locator("#kept-out li")).to_have_count(0)
    press(phone, "Take part")
    expect(host.locator("#entrants")).to_contain_text("player2")


def test_a_sites_owner_sets_who_plays_with_no_fold_to_open(server, devices):
    page = devices.desktop("admin", server.printed_password("admin"))
    page.get_by_role("button", name="A tournament site").click()
    expect(page.get_by_role("link", name="Seasons")).to_be_visible()
    page.goto("/admin/tournament/new/")
    page.get_by_label("Call of Duty online cup").check()
    page.get_by_label("Players in a team").fill("2")
    page.get_by_label("Check-in").check()
    expect(page.get_by_label("Players that a team needs")).to_have_value("2")
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#rules-card")).to_contain_text(re.compile(r"a team needs\s*2\s*Check-in\s*Yes"))
