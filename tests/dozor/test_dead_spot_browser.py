"""A phone that plays on with no signal, and the staff who wait for it."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.dozor.quests import quest_file
from tests.dozor.test_browser import send_code
from tests.dozor.test_editor_browser import open_console
from tests.support.browser import fits_the_screen, follow
from tests.support.forest import Forest
from tests.support.server import eventually


@pytest.fixture
def forest(chromium, server):
    server.players(3)
    forest = Forest(chromium, server, secure=True)
    yield forest
    forest.close()
    assert forest.faults == []


def line_of(server, game, team="Ёжики"):
    return next(line for line in server.organiser.view(game)["staff"]["teams"] if line["team"] == team)


def run_out(server, game, team="Ёжики"):
    """Leaves the team two seconds of its present time, and waits for them to pass."""
    line = line_of(server, game, team)
    seconds = (line["deadline"] - server.organiser.view(game)["now"]) // 1000 - 2
    server.organiser.send(game, "take_time", team=team, point=line["point"], seconds=seconds)
    eventually(lambda: line_of(server, game, team)["deadline"] != line["deadline"] - seconds * 1000)


def test_a_phone_loses_its_signal_for_two_points_reloads_and_hands_everything_in(server, forest, devices):
    file = quest_file(settings={"credit_offline": True})
    file["points"].append(file["points"][0] | {"title": "Мост", "codes": [{"value": "РЕКА3", "points": 5}]})
    file["points"][1]["codes"].append({"value": "БЕЛКА", "points": 3, "bonus": True})
    game, phone = server.organiser.launch(file), forest.phone("player1")
    forest.open_game(phone, game)
    forest.lose_signal(phone)
    expect(phone.locator("#offline")).to_have_text("No signal. Go on typing codes: the right ones will count.")
    for code in ("СОВА17", "мимо"):
        send_code(phone, code)
    run_out(server, game)
    phone.reload()
    for code in ("ЛУНА5", "белка", "сова17"):
        send_code(phone, code)
    run_out(server, game)
    phone.reload()
    expect(phone.locator("#attempts .badge")).to_have_text(["Queued"] * 5)

    forest.find_signal(phone)
    expect(phone.locator("#score")).to_have_text("32")
    expect(phone.locator("#hint-title")).to_have_text("Мост")
    phone.reload()
    verdicts = ["Not counted", "Bonus +3", "Accepted +20", "Wrong code −1", "Accepted +10"]
    expect(phone.locator("#attempts .badge")).to_have_text(verdicts)

    console = devices.desktop("admin", server.printed_password("admin"))
    console.goto(f"/admin/games/{game}")
    console.get_by_role("link", name="Typed with no signal: 4").click()
    bonus = console.locator("#waited li", has_text="белка")
    bonus.get_by_role("button", name="Take back").click()
    console.get_by_role("dialog").get_by_role("button", name="Take back").click()
    expect(bonus).to_contain_text("Taken back")
    expect(phone.locator("#score")).to_have_text("29")
    expect(phone.get_by_text("“белка”, typed with no signal, was taken back (−3).").first).to_be_visible()


def test_codes_past_the_limit_on_guesses_are_handed_in_as_if_sent_again_later(server, forest):
    file = quest_file(settings={"credit_offline": True, "wrong_per_minute": 1})
    game, phone = server.organiser.launch(file), forest.phone("player1")
    forest.open_game(phone, game)
    forest.lose_signal(phone)
    for code in ("мимо", "СОВА17"):
        send_code(phone, code)
    forest.find_signal(phone)
    expect(phone.locator("#queued")).to_contain_text("Too many wrong codes")
    [waiting] = phone.evaluate(f"JSON.parse(localStorage['smena:outbox:{game}:player1'])")
    assert 60_000 <= waiting["typed_at"] - line_of(server, game)["attempts"][0]["at"] <= 61_000


def test_a_quest_in_free_order_is_played_with_no_signal_and_the_results_wait_for_it(server, forest, devices):
    file = quest_file(settings={"credit_offline": True, "order": "free", "duration_s": 600})
    game, phone = server.organiser.launch(file), forest.phone("player1")
    console = devices.desktop("admin", server.printed_password("admin"))
    console.goto(f"/admin/games/{game}")
    forest.open_game(phone, game)
    oak = phone.locator("#points > li", has_text="Дуб")
    oak.locator("summary").click()
    send_code(phone, "мимо")
    expect(phone.locator("#score")).to_have_text("−1")
    expect(oak.get_by_text("Под корнями")).to_be_visible()
    assert fits_the_screen(phone)

    forest.lose_signal(phone)
    phone.reload()
    expect(phone.locator("#points .name")).to_have_text(["Маяк", "Дуб"])
    send_code(phone, "ЛУНА5")
    for team in ("Совы", "Ёжики"):
        run_out(server, game, team)
    expect(console.locator("#roll-call li")).to_have_text(["Ёжикиplayer1"])

    forest.find_signal(phone)
    expect(phone.locator("#ending-place")).to_have_text("Place 1", timeout=20_000)
    expect(phone.locator("#ending-note")).to_contain_text("19 points")
    expect(console.locator("#roll-call")).to_be_hidden()


def test_with_no_signal_over_plain_http_the_hint_stays_clear_of_the_notices_and_the_field(chromium, server):
    server.players(3)
    game = server.organiser.launch(quest_file(settings={"credit_offline": True}))
    with closing(Forest(chromium, server, secure=False)) as forest:
        phone = forest.phone("player1", locale="ru")
        forest.open_game(phone, game)
        forest.lose_signal(phone)
        for code in ("мимо", "опять", "СОВА17"):
            send_code(phone, code)
        expect(phone.locator("#queued")).to_have_text("В очереди (3): … опять, СОВА17")
        phone.evaluate("scrollTo(0, 0)")
        hint, field = (phone.locator(part).bounding_box() for part in ("#hints", "#entry"))
        assert hint["y"] + hint["height"] <= field["y"]


def test_the_editor_shows_a_point_in_free_order_as_the_phones_list_will(server, devices):
    server.players(3)
    file = quest_file(settings={"order": "free", "duration_s": 2700})
    file["points"][0]["extra_hints"] = [{"after_s": 60, "text": "Выше"}]
    game, console = server.organiser.create(file), open_console(server, devices)
    console.goto(f"/admin/games/{game}")
    expect(console.get_by_role("link", name="Route plan")).to_have_count(0)
    follow(console, "Маяк")
    console.fill("#transit_hint", "За баней")
    phone, moments = console.locator("#phone"), console.locator(".moments button")
    expect(phone.locator(".open-point .written")).to_have_text(["За баней", "Коды синего цвета"])
    expect(phone.locator(".stage")).to_have_text("Any order45:00")
    expect(phone).to_contain_text("Next hint in 01:00")
    expect(moments).to_have_text(["At the start", "All opened"])
    moments.last.click()
    expect(phone.locator(".found .open-point")).to_contain_text("Выше")
