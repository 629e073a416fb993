"""A judge's page in a browser, behind a Wi-Fi that comes and goes."""

import time

import pytest
from playwright.sync_api import expect

from runtime.kinds.judged.days import day_titles
from tests.judged.contests import judged_file
from tests.pages.inspector import AXE, Inspector
from tests.pages.routes import projector_path
from tests.support.browser import confirm, first_load_bytes, fits_the_screen, follow
from tests.support.forest import Forest
from tests.support.server import eventually

TEAMS = [{"name": name} for name in ("Owls", "Foxes", "Bears")]
KNOTS = {"title": "Knots", "max": 10, "task": "Tie a bowline"}


@pytest.fixture
def forest(chromium, server):
    forest = Forest(chromium, server, secure=False)
    yield forest
    forest.close()
    assert forest.faults == []


def announce(server, stations=(KNOTS,), **settings):
    game = server.organiser.create(judged_file(teams=TEAMS, stations=list(stations), settings=settings))
    return server.organiser.set_status(game, "WAITING_ACTIVE")


def card_for(server, game, *stations):
    """The address in its QR code."""
    card = server.organiser.ok("POST", f"games/{game}/judges", {"name": "Ann", "stations": stations or [1]})["card"]
    return f"/games/{game}/card#{card}"


def scan(phone, card):
    """Returns once the phone has kept the page."""
    with phone.expect_request_finished(lambda request: "x-keep" in request.headers):
        phone.goto(card, wait_until="commit")
    return phone


def tap(scope, name):
    # By key: a second touch on the same spot within half a second is taken for a double tap.
    scope.get_by_role("button", name=name, exact=True).press("Enter")


def choose(phone, team):
    phone.locator("#sides button", has_text=team).press("Enter")
    expect(phone.locator("#side")).to_have_text(team)


def type_mark(phone, text):
    phone.fill("#controls input", text)
    phone.press("#controls input", "Enter")


def staff(server, game):
    return server.organiser.view(game)["staff"]


def grid(server, game):
    return [row["cells"] for row in staff(server, game)["rows"]]


def test_a_phone_is_offline_for_a_whole_race_and_the_winner_is_on_the_projector_when_it_returns(
    server, forest, devices
):
    game = announce(server, [KNOTS, {"title": "Fire", "max": 5}], routes="rotated")
    card = card_for(server, game)
    phone = scan(forest.phone(), card)
    expect(phone.locator("#early")).to_be_visible()
    forest.lose_signal(phone)
    server.organiser.set_status(game, "ACTIVE")
    for team, mark in (("Owls", 5), ("Foxes", 4), ("Bears", 3)):
        server.organiser.send(game, "mark", station=2, team=team, value=mark)
    hall = devices.desktop("admin", server.printed_password("admin"))
    hall.goto(projector_path(hall, game))

    expect(phone.locator("#task")).to_contain_text("Tie a bowline")
    expect(phone.locator("#side")).to_have_text("Owls")
    tap(phone, "9")
    tap(phone, "2")
    tap(phone, "Next: Bears")
    phone.locator(".choices .button", has_text="10").tap()
    expect(phone.locator("#delivery")).to_have_text("Marks waiting on this phone: 3")

    tab = phone.context.new_page()
    phone.close()
    tab.goto(card, wait_until="commit")
    expect(tab.locator("#side")).to_have_text("Foxes")
    tap(tab, "Another mark")
    type_mark(tab, "10,5")
    expect(tab.locator("#controls .error")).to_have_text("The mark must be from 0 to 10.")
    type_mark(tab, "7,5")
    expect(tab.locator("#sides .badge")).to_have_count(3)
    assert grid(server, game) == [[None, 5], [None, 4], [None, 3]]
    expect(hall.locator(".podium-top")).to_have_count(0)

    server.organiser.send(game, "pause")
    forest.find_signal(tab)
    expect(tab.locator("#delivery")).to_have_text("All your marks have arrived.")
    assert grid(server, game) == [[2, 5], [7.5, 4], [10, 3]]
    arrived = [change["value"] for change in reversed(staff(server, game)["latest"]) if change["by"] == "Ann"]
    assert arrived == [9, 2, 10, 7.5]
    server.organiser.send(game, "resume")
    expect(hall.locator(".podium .place-1")).to_contain_text("Bears")


def test_marks_wait_for_the_start_and_those_that_do_not_count_are_explained(server, forest):
    game = announce(server)
    phone = scan(forest.phone(), card_for(server, game))
    expect(phone.locator("#side")).to_have_text("Who has come?")
    choose(phone, "Foxes")
    tap(phone, "6")
    expect(phone.locator("#delivery")).to_have_text("Marks waiting on this phone: 1")
    server.organiser.set_status(game, "ACTIVE")
    expect(phone.locator(".cell-state")).to_contain_text("6 is saved.")

    forest.lose_signal(phone)
    tap(phone, "8")
    choose(phone, "Owls")
    tap(phone, "3")
    server.organiser.send(game, "mark", station=1, team="Foxes", value=1, reason="They were late")
    server.organiser.set_status(game, "FINISHED")
    forest.find_signal(phone)
    expect(phone.locator("#uncounted .notice")).to_have_count(2)
    phone.reload()
    expect(phone.locator("#uncounted .notice")).to_contain_text(["The organiser has set this mark", "already over"])
    choose(phone, "Foxes")
    expect(phone.locator(".cell-state")).to_contain_text("The organiser has set 1. Reason: They were late")
    assert grid(server, game) == [[None], [1], [None]]
    assert [(each["value"], each["what"]) for each in staff(server, game)["disputes"]] == [
        (8, "overruled"),
        (3, "late"),
    ]


@pytest.mark.parametrize("limited", [False, True])
def test_marks_outlast_the_replacing_of_their_card(server, forest, devices, limited):
    server.organiser.ok("POST", "roster", {"players": [{"login": "petya"}]})
    file = judged_file(teams=TEAMS, stations=[KNOTS])
    game = server.organiser.ok("POST", f"games?roster_only={limited}", file)["game"]
    server.organiser.set_status(game, "WAITING_ACTIVE", "ACTIVE")
    phone = scan(forest.phone(), card_for(server, game))
    forest.lose_signal(phone)
    choose(phone, "Bears")
    tap(phone, "4")

    console = devices.desktop("admin", server.printed_password("admin"))
    console.goto(f"/admin/judged/judges/?id={game}")
    confirm(console, "Replace the card")
    code = console.locator(".login-card .code").inner_text()
    forest.wifi.reaches = True
    expect(phone.locator("#stranded")).to_be_visible()
    phone.wait_for_timeout(1500)  # the page finds that it can no longer be fetched, and must stay
    expect(phone.locator("#stranded")).to_be_visible()
    scan(phone, f"/games/{game}/card#{code}")
    eventually(lambda: grid(server, game) == [[None], [None], [4]])


def test_a_jury_member_has_every_criterion_of_one_act_on_a_light_page(server, forest):
    game = announce(server, [{"title": "Voice", "max": 5}, {"title": "Costume", "max": 100}], preset="jury")
    server.organiser.set_status(game, "ACTIVE")
    phone = scan(forest.phone(locale="en"), card_for(server, game, 1, 2))
    tap(phone.get_by_role("group", name="Voice"), "4")
    field = phone.get_by_label("Costume: Mark")
    field.fill("8o")
    tap(phone, "Next: Foxes")
    expect(phone.get_by_text("“8o” is not a number.")).to_be_visible()
    field.fill("80")
    server.organiser.send(game, "message", text="Five more minutes")
    expect(phone.locator("#messages")).to_contain_text("Five more minutes")
    tap(phone, "Next: Foxes")
    eventually(lambda: grid(server, game)[0] == [4, 80])
    choose(phone, "Owls")
    tap(phone.get_by_role("group", name="Voice"), "Clear")
    eventually(lambda: grid(server, game)[0] == [None, 80])
    assert fits_the_screen(phone)
    assert first_load_bytes(phone, f"/games/{game}") <= 60_000


def test_daily_marks_open_on_the_first_day_that_is_not_full(server, forest):
    game = announce(server, [{"title": day, "min": 2, "max": 5} for day in ("Mon", "Tue", "Wed")], preset="daily")
    server.organiser.set_status(game, "ACTIVE")
    cells = [(1, "Owls"), (1, "Foxes"), (1, "Bears"), (2, "Owls"), (3, "Bears")]
    server.organiser.send(game, "mark_cells", cells=[{"station": n, "team": team, "value": 5} for n, team in cells])
    phone = scan(forest.phone(), card_for(server, game, 1, 2, 3))
    expect(phone.locator("#station-choice")).to_have_value("2")
    expect(phone.locator("#side")).to_have_text("Foxes")
    phone.select_option("#station-choice", label="Wed")
    tap(phone, "3")
    eventually(lambda: grid(server, game)[0] == [5, 5, 3])


@pytest.mark.parametrize("language", ["en", "ru", "uk"])
def test_daily_marks_open_on_today_though_yesterday_is_not_full(server, forest, language):
    days = day_titles(None, int(time.time() - 24 * 3600) * 1000, "UTC", language)
    game = server.organiser.set_status(announce(server, [{"title": day} for day in days], preset="daily"), "ACTIVE")
    phone = forest.phone()
    phone.context.new_cdp_session(phone).send("Emulation.setTimezoneOverride", {"timezoneId": "UTC"})
    scan(phone, card_for(server, game, 1, 2, 3))
    expect(phone.locator("#station-choice")).to_have_value("2")


def test_a_timekeeper_has_a_stopwatch_that_outlasts_a_reload(server, forest):
    game = server.organiser.set_status(announce(server, [{"title": "Relay"}], preset="race"), "ACTIVE")
    phone = scan(forest.phone(), card_for(server, game))
    phone.clock.set_fixed_time(1_800_000_000)
    tap(phone, "Start the stopwatch")
    phone.clock.set_fixed_time(1_800_000_067.5)
    phone.reload()
    tap(phone, "Stop at 1:07")
    tap(phone, "Next: Foxes")
    type_mark(phone, "1:75")
    expect(phone.locator("#controls .error")).to_contain_text("is not a time")
    type_mark(phone, "1:02,35")
    eventually(lambda: grid(server, game) == [[67.5], [62.35], [None]])


def test_another_card_warns_before_it_discards_marks_that_wait(server, forest):
    game = announce(server)
    phone = scan(forest.phone(), card_for(server, game))
    choose(phone, "Owls")
    tap(phone, "5")
    phone.goto(card_for(server, game), wait_until="commit")
    expect(phone.get_by_text("This phone is signed in as Ann")).to_be_visible()
    expect(phone.locator("#unsent")).to_be_visible()
    follow(phone, "Stay as Ann")
    server.organiser.set_status(game, "ACTIVE")
    eventually(lambda: grid(server, game)[0] == [5])


def test_the_page_turns_with_the_timetable_but_not_past_a_side_with_no_mark(server, forest):
    stations = [KNOTS, {"title": "Fire"}, {"title": "Maps"}]
    game = server.organiser.set_status(announce(server, stations, routes="rotated"), "ACTIVE")
    phone = scan(forest.phone(), card_for(server, game))
    forest.lose_signal(phone)
    tap(phone, "5")
    for minutes in (8, 18):
        phone.clock.set_fixed_time(time.time() + 60 * minutes)
        expect(phone.locator("#timetable")).to_contain_text("Bears" if minutes == 8 else "Foxes")
        expect(phone.locator("#side")).to_have_text("Bears")


@pytest.mark.skipif(not AXE.exists(), reason="axe-core is not installed")
def test_the_page_fits_a_phone_and_passes_axe(server, forest):
    inspector = Inspector()
    for preset in ("daily", "jury", "race"):
        game = server.organiser.set_status(announce(server, [KNOTS, {"title": "Fire"}], preset=preset), "ACTIVE")
        phone = scan(forest.phone(locale="ru"), card_for(server, game, 1, 2))
        if preset != "race":
            tap(phone, "5")
        inspector.look(phone, f"judge-{preset}")
    assert inspector.faults == []
