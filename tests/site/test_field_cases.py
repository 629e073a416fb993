"""What goes wrong at real events and belongs to no one game's rules."""

import re

import requests
from playwright.sync_api import expect

from tests.boom.quizzes import quiz_file
from tests.dozor.quests import misprinted_quest, quest_file
from tests.shifts.camp import enrol
from tests.support.api import PASSWORD
from tests.support.server import eventually

HIDE_FOR_TEN_MINUTES = """() => {
    const steady = performance.now.bind(performance);
    const wall = Date.now;
    performance.now = () => steady() + 600000;
    Date.now = () => wall() + 600000;
}"""


def test_three_reloads_in_a_question_keep_the_seat_the_question_and_the_time_left(site):
    ann, bob = site.players(2)
    game = ann.create(quiz_file())
    for player in (ann, bob):
        player.send(game, "join")
    ann.set_status(game, "ACTIVE")
    before = ann.view(game)
    for _ in range(3):
        site.wait(7)
        assert site.browser("player1").get(f"/games/{game}").status_code == 200
        after = ann.view(game)
        assert (after["me"], after["public"]) == (before["me"], before["public"])
    assert after["public"]["deadline"] - after["now"] == 99_000


def test_a_phone_locked_for_three_minutes_finds_the_next_point_with_its_clock_running(site):
    sleeper, teammate, _ = site.players(3)
    game = site.organiser.launch(quest_file())
    site.wait(60)
    teammate.send(game, "enter_code", point=1, code="СОВА17")
    site.wait(120)
    me = sleeper.view(game)["me"]
    assert (me["hint"], me["score"], me["deadline"] - site.now) == ("Под корнями", 10, 780_000)


def test_disconnecting_forfeits_nothing(server):
    first, second = server.players(2)
    first.ok("POST", "duel-queue")
    game = second.ok("POST", "duel-queue")["game"]
    socket = server.socket(first)
    socket.watch(game)
    socket.client.disconnect()
    eventually(lambda: not socket.client.connected)
    view = server.socket(first).watch(game)
    assert (view["status"], view["me"]["result"], view["me"]["waiting_for"]) == ("ACTIVE", None, "me")


def test_the_organiser_on_localhost_and_a_phone_on_the_lan_address_both_work(server):
    server.players(3)
    game = server.organiser.launch(quest_file())
    logins = {"localhost": ("admin", server.printed_password("admin")), "192.0.2.7": ("player1", PASSWORD)}
    for host, (login, password) in logins.items():
        # Only the headers name the address: every request goes to the loopback server.
        headers = {"Host": f"{host}:{server.port}", "Origin": f"http://{host}:{server.port}"}
        form = requests.get(f"{server.url}/login", headers=headers)
        fields = {"csrf_token": re.search(r'name="csrf_token" value="([^"]+)"', form.text)[1]}
        reply = requests.post(
            f"{server.url}/login",
            fields | {"login": login, "password": password},
            headers=headers | {"Cookie": cookies_of(form)},
            allow_redirects=False,
        )
        assert reply.status_code in (302, 303)
        polling = {"Cookie": cookies_of(reply), **headers}
        view = server.socket(headers=polling, transports=("polling",)).watch(game)
        assert view["role"] == ("organiser" if login == "admin" else "player")


def cookies_of(response):
    return "; ".join(f"{name}={value}" for name, value in response.cookies.items())


def test_a_login_card_says_what_to_do_when_a_phone_avoids_wifi_with_no_internet(site, monkeypatch):
    monkeypatch.setattr("runtime.addresses.lan_hosts", lambda: ["192.0.2.7"])
    cards = enrol(site)
    page = site.browser("boss").get("/admin/shifts/cards/?shift=1").text
    assert page.count("turn mobile data off") == len(cards)


def test_a_tab_that_was_hidden_asks_the_server_for_the_time_when_it_is_shown(server, devices):
    server.players(3)
    game = server.organiser.launch(quest_file())
    phone = devices.phone("player1")
    phone.goto(f"/games/{game}")
    expect(phone.locator("#timer")).to_contain_text("14:")
    phone.evaluate(HIDE_FOR_TEN_MINUTES)
    expect(phone.locator("#timer")).to_contain_text("04:")
    # The server's clock has not moved with the page's, which shows whose time the page takes.
    phone.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(phone.locator("#timer")).to_contain_text(re.compile("1[34]:"))


def test_a_misprinted_code_is_corrected_through_the_api_ten_minutes_later(site):
    early, late, _ = site.players(3)
    game = site.organiser.launch(misprinted_quest())
    point, sent_at = early.view(game)["me"]["point"], site.now
    assert early.send(game, "enter_code", point=point, code="4827")["outcome"] == "wrong"
    site.wait(300)
    late.send(game, "enter_code", point=point, code="4821")
    ahead = late.view(game)["me"]
    site.wait(300)
    site.organiser.send(game, "accept_code", point=point, code="4827", points=10, instead_of="4821")
    site.restart()
    view = early.view(game)
    assert [tuple(row.values()) for row in view["public"]["standings"]][:2] == [("Ёжики", 10, 1), ("Совы", 10, 2)]
    assert (view["me"]["attempts"][0]["at"], view["me"]["point"]) == (sent_at, ahead["point"])
    assert late.view(game)["me"] == ahead


def test_a_code_queued_with_no_signal_does_not_score_after_a_reset(server, devices):
    teammate = server.players(3)[1]
    game = server.organiser.launch(quest_file())
    phone = devices.phone("player1")
    phone.goto(f"/games/{game}")
    phone.context.set_offline(True)
    expect(phone.locator("#offline")).to_be_visible()
    phone.fill("#code", "сова17")
    phone.press("#code", "Enter")
    server.organiser.send(game, "set_status", status="WAITING_ACTIVE", reset=True)
    server.organiser.set_status(game, "ACTIVE")
    phone.context.set_offline(False)
    expect(phone.locator("#attempts")).to_contain_text("before the reset")
    phone.reload()
    expect(phone.locator("#attempts")).to_contain_text("before the reset")
    assert teammate.view(game)["me"]["score"] == 0
