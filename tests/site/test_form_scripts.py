"""Second taps, questions and a lost signal, in a browser."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import press, wait_until_sent
from tests.tournament.cups import open_cup


@pytest.fixture
def console(server, devices):
    return devices.desktop("admin", server.printed_password("admin"))


def test_a_form_keeps_its_typing_with_no_server_or_sign_in_and_a_double_click_sends_it_once(server, console):
    console.goto("/admin/tournament/new/")
    console.fill("#title", "Кубок")
    console.context.set_offline(True)
    press(console, "Save")
    expect(console.get_by_role("alert")).to_contain_text("nothing was sent")
    expect(console.locator("#title")).to_have_value("Кубок")
    console.context.set_offline(False)
    cookies = console.context.cookies()
    console.context.clear_cookies()
    press(console, "Save")
    expect(console.get_by_role("alert")).to_contain_text("Your sign-in has ended")
    console.context.add_cookies(cookies)
    console.get_by_role("button", name="Save").dblclick()
    expect(console.locator("h1")).to_have_text("Кубок")
    assert len(server.organiser.ok("GET", "games")["games"]) == 1


def test_a_question_is_read_at_the_tap_and_a_double_click_does_not_answer_it(server, console):
    console.goto("/admin/teams/new/")
    console.fill("#name", "Совы")
    press(console, "Save")
    other = console.context.new_page()
    other.goto(console.url)
    other.fill("#name", "Лисы")
    press(other, "Save")
    console.get_by_role("button", name="Delete").dblclick()
    expect(console.get_by_role("dialog")).to_have_count(1)
    expect(console.get_by_role("dialog")).to_contain_text("Лисы")
    console.get_by_role("dialog").get_by_role("button", name="Delete").click()
    expect(console.get_by_role("status")).to_have_text("Deleted.")


def test_a_script_sends_a_double_tap_once_and_retries_a_lost_reply_under_its_id(server, console):
    game = open_cup(server.organiser, [], start=False)
    console.goto(f"/admin/games/{game}")
    replies = console.evaluate(
        """async (game) => {
          const { sendCommand } = await import(new URL("js/api.js", document.querySelector("[rel=icon]").href));
          const write = (text) => sendCommand(game, { type: "message", text });
          await Promise.all([write("раз"), write("раз")]);
          const real = fetch;
          window.fetch = (...request) => real(...request).then(() => Promise.reject());
          const lost = await write("два");
          window.fetch = real;
          return [lost.ok, (await write("два")).ok];
        }""",
        game,
    )
    assert replies == [False, True]
    assert [message["text"] for message in server.organiser.view(game)["public"]["messages"]] == ["раз", "два"]


def test_the_second_half_of_a_double_tap_does_not_press_what_the_first_has_brought(server, devices):
    game = open_cup(server.organiser, server.players(2))
    phone = devices.phone("admin", server.printed_password("admin"))
    phone.goto(f"/admin/games/{game}")
    phone.add_init_script(stop_the_clock := "Date.now = () => 1e12")  # so that a slow machine's taps are one double tap
    phone.evaluate(stop_the_clock)
    box = phone.locator(".next-moves").get_by_role("button", name="Pause").bounding_box()
    with phone.expect_navigation():
        phone.touchscreen.tap(box["x"] + 20, box["y"] + 20)
    phone.touchscreen.tap(box["x"] + 20, box["y"] + 20)
    phone.wait_for_timeout(300)
    wait_until_sent(phone)
    assert server.organiser.view(game)["paused"]
