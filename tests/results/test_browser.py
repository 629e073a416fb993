"""The projector in a browser: a freeze, a restart of the server, and the reveal."""

import json

from playwright.sync_api import expect

from tests.dozor.quests import quest_file
from tests.results import camp, week
from tests.support.browser import first_load_bytes, follow, press
from tests.tournament.cups import open_cup

SCREENS = [{"width": 1920, "height": 1080}, {"width": 1024, "height": 768}]
PAGE_BYTES = 60_000


def open_console(devices, server, game):
    console = devices.desktop("admin", server.printed_password("admin"))
    console.goto(f"/admin/games/{game}")
    return console, console.get_by_role("link", name="Open the projector page").get_attribute("href")


def test_a_quest_is_frozen_survives_a_restart_and_is_revealed_place_by_place(server, devices):
    players = server.players(4)
    game = camp.running_quest(server.organiser)
    console, link = open_console(devices, server, game)
    screen, phone, listener = devices.desktop(), devices.phone("player1"), server.socket(players[0])
    assert first_load_bytes(screen, link) <= PAGE_BYTES
    phone.goto(f"/games/{game}")
    listener.watch(game)
    names, scores = screen.locator(".podium .who"), screen.locator(".ranks .score")
    expect(screen.locator("#address")).to_contain_text("camp.test")
    camp.score(players[0], game, "СОВА17")
    expect(scores).to_have_text(["10", "0", "0"])

    press(console, "Freeze the standings")
    expect(screen.locator("#state")).to_contain_text("Frozen at")
    camp.score(players[2], game, "СОВА17", "ЛУНА5")
    server.organiser.set_status(game, "FINISHED")
    listener.wait_for("public", lambda public: public["standings"] == [])
    assert '"score": 30' not in json.dumps(listener.received)
    expect(phone.locator("#ending-place")).to_have_text("The results are coming")

    server.kill()
    expect(screen.locator("#offline")).to_be_visible()
    server.start()
    expect(screen.locator("#offline")).to_be_hidden()
    expect(screen.locator(".podium .veiled")).to_have_count(3)
    console.reload()
    for place, shown in ((3, ["Лисы"]), (2, ["Ёжики", "Лисы"]), (1, ["Совы", "Ёжики", "Лисы"])):
        expect(phone.locator("#ending-place")).to_have_text("The results are coming")
        press(console, f"Reveal place {place}")
        expect(screen.locator(f".podium .place-{place} .who")).to_have_text(shown[0])
        expect(names).to_have_text(shown)
    expect(phone.locator("#ending-place")).to_have_text("Place 2")


def test_thirty_long_names_fit_both_screens_in_large_letters(server, devices):
    names = ["Неуловимые мстители из пятого корпуса", "Достопримечательности", "Совы"]
    teams = [{"name": f"{names[n % 3]} {n}", "players": [each.login]} for n, each in enumerate(server.players(30))]
    _, link = open_console(devices, server, server.organiser.launch(quest_file(teams=teams)))
    for size in SCREENS:
        screen = devices.desktop(viewport=size)
        screen.goto(link)
        rows = screen.locator(".ranks li")
        expect(rows).to_have_count(30)
        expect(rows.first).to_be_in_viewport(ratio=1)
        expect(rows.last).to_be_in_viewport(ratio=1)
        font = rows.first.evaluate("row => getComputedStyle(row).fontSize")
        assert float(font.removesuffix("px")) >= size["height"] / 50


def test_a_shifts_ceremony_is_led_from_the_keyboard(server, devices):
    console = devices.desktop("admin", server.printed_password("admin"))
    players = server.players(4)
    console.goto("/admin/shifts/new/")
    console.fill("#name", "Лето")
    console.press("#name", "Enter")
    console.wait_for_url(lambda url: "/new" not in url)
    game = server.organiser.ok("POST", "games?shift=1", quest_file(teams=camp.QUEST_TEAMS))["game"]
    server.organiser.set_status(game, "WAITING_ACTIVE", "ACTIVE")
    camp.score(players[2], game, "СОВА17")
    server.organiser.set_status(game, "FINISHED")
    console.goto("/admin/standings/1")
    if not console.locator("#points").is_visible():
        console.click("summary")
    console.get_by_label("Ночной дозор").check()
    press(console, "Save")
    screen = devices.desktop()
    screen.goto(console.get_by_role("link", name="Open it with the places hidden").get_attribute("href"))
    scores = screen.locator(".podium .score")
    expect(screen.locator(".veiled")).to_have_count(3)
    for key, shown in (("Space", ["8"]), ("PageDown", ["10", "8"]), ("ArrowLeft", ["8"])):
        screen.keyboard.press(key)
        expect(scores).to_have_text(shown)


def test_teams_in_no_division_open_the_ceremony(server, devices):
    week.enrol(server.organiser, {"Ёжики": "Младшие", "Совы": "Младшие", "Лисы": "Младшие"})
    week.played(server.organiser, {"Ёжики": 5, "Волки": 4})
    screen = devices.desktop("admin", server.printed_password("admin"))
    screen.goto(week.PAGE)
    screen.goto(screen.get_by_role("link", name="Open it with the places hidden").get_attribute("href"))
    expect(screen.locator(".podium-heading")).to_have_text("In no division")
    for _ in range(2):
        screen.keyboard.press("Space")
    expect(screen.locator(".podium-heading")).to_have_text("Младшие")


def test_a_tournaments_page_leads_to_its_projector_which_follows_it_on_both_screens(server, devices):
    game = open_cup(server.organiser, server.players(4))
    screen = devices.desktop()
    screen.goto(f"/games/{game}")
    press(screen, "Full screen")
    expect(screen.locator(".all-matches .match.ready")).to_have_count(2)
    camp.play_cup(server.organiser, game)
    expect(screen.locator(".all-matches .match.confirmed")).to_have_count(3)
    follow(screen, "Overview")
    expect(screen.locator(".podium .place-1 .who")).to_have_text("player1")
    follow(screen, "Back")
    expect(screen.locator("#champion")).to_have_text("player1")
