import re
from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.dozor.quests import quest_file
from tests.support.api import PASSWORD
from tests.support.browser import first_load_bytes, fits_the_screen, follow, press
from tests.support.server import eventually


def send_code(page, code):
    page.fill("#code", code)
    page.press("#code", "Enter")


def picture():
    content = BytesIO()
    Image.new("RGB", (64, 48), "navy").save(content, "PNG")
    return {"name": "hint.png", "mimeType": "image/png", "buffer": content.getvalue()}


def write_quest(console):
    follow(console, "Dozor")
    follow(console, "New quest")
    console.fill("#title", "Ночной <b>дозор</b>")
    console.get_by_text("More rules").click()
    console.get_by_label("We are here").check()
    press(console, "Save")
    press(console, "Announce")
    expect(console.locator("main")).to_contain_text("The game is not ready.")
    expect(console.locator("main")).to_contain_text("Add at least one point.")

    follow(console, "Add a point")
    console.fill("#title", "Дуб")
    console.fill("#transit_s", "0")
    console.fill("#point_hint", "Под корнями")
    console.fill("#codes-0-value", "ЛУНА5 ")
    press(console, "Save and add another")
    expect(console.locator("#title")).to_have_value("")
    console.fill("#title", "Маяк")
    console.fill("#transit_hint", "Идите на свет")
    console.fill("#transit_s", "5")
    console.fill("#point_hint", "Коды синего цвета")
    console.set_input_files("#point_image", picture())
    console.fill("#wrong_penalty", "1")
    console.fill("#codes-0-value", "ЁЛКА7")
    press(console, "Add a code")
    console.fill("#codes-1-value", "елка-7")
    press(console, "Save")
    expect(console.locator("main")).to_contain_text("reads the same as “ЁЛКА7”")
    console.fill("#codes-1-value", "D12R3")
    press(console, "Save")
    console.get_by_role("button", name="Move up").last.click()
    expect(console.locator("li[id^=point-]").first).to_contain_text("Маяк")

    follow(console, "Choose teams")
    console.fill("#new_teams", "Ёжики\nСовы")
    press(console, "Save")
    invitations = {}
    for team in ("Ёжики", "Совы"):
        follow(console, team)
        invitations[team] = console.locator("figcaption a").inner_text()
        console.go_back()
    return invitations


def register_by_invitation(phone, invitation, login):
    phone.goto(invitation)
    follow(phone, "Register")
    phone.fill("#login", login)
    phone.fill("#password", PASSWORD)
    press(phone, "Register")
    press(phone, "Join the team")
    expect(phone.locator("main")).to_contain_text("You are in the team")
    return phone


def test_an_organiser_writes_a_quest_and_three_phones_play_it_to_the_end(server, devices):
    console = devices.desktop("admin", server.printed_password("admin"))
    invitations = write_quest(console)
    anya = register_by_invitation(devices.phone(), invitations["Ёжики"], "Аня")
    borya = register_by_invitation(devices.phone(), invitations["Ёжики"], "Боря")
    press(console, "Announce")
    expect(console.locator("#heading")).to_contain_text("Announced")
    vera = register_by_invitation(devices.phone(), invitations["Совы"], "Вера")
    assert anya.evaluate("isSecureContext") is False

    phones = (anya, borya, vera)
    for phone in phones:
        follow(phone, "Open the game")
        expect(phone.locator("#waiting")).to_contain_text("Ночной <b>дозор</b>")
    expect(anya.locator("#team")).to_contain_text("Боря")
    press(console, "Start")
    for phone in phones:
        expect(phone.locator("#hints")).to_have_text("Идите на свет")

    press(anya, "We are here")
    expect(borya.locator("#hints")).to_contain_text("Коды синего цвета")
    expect(borya.locator("#hints img")).to_have_js_property("naturalWidth", 64)
    assert "синего" not in vera.content()

    borya.fill("#code", "d12-r")
    send_code(anya, "D99R9")
    expect(anya.locator("#verdict")).to_contain_text("Wrong code")
    send_code(anya, "елка7")
    expect(borya.locator("#found")).to_have_text("Found 1 of 2")
    expect(borya.locator("#attempts li").first).to_contain_text("Аня")
    expect(borya.locator("#code")).to_have_value("d12-r")
    expect(borya.locator("#code")).to_be_focused()
    expect(console.locator("#board li").first).to_contain_text("елка7")

    console.fill("#message-text", "Совы, не спите!")
    console.select_option("#message-team", "Совы")
    press(console, "Send")
    expect(vera.locator("#messages")).to_contain_text("Совы, не спите!")
    vera.reload()
    expect(vera.locator("#messages")).to_contain_text("Совы, не спите!")
    expect(anya.locator("#messages")).to_be_empty()

    send_code(borya, "d12-r3.")
    expect(anya.locator("#hints")).to_have_text("Под корнями")
    assert all(fits_the_screen(phone) for phone in phones)
    send_code(anya, "луна5")
    expect(borya.locator("#ending")).to_contain_text("Your route is done")

    press(vera, "We are here")
    expect(vera.locator("#found")).to_be_visible()
    for code in ("ЁЛКА7", "D12R3"):
        send_code(vera, code)
    expect(vera.locator("#hints")).to_have_text("Под корнями")
    send_code(vera, "ЛУНА5")
    expect(vera.locator("#ending-place")).to_have_text("Place 1")
    expect(anya.locator("#ending-place")).to_have_text("Place 2")
    expect(anya.locator("#standings li")).to_have_text(["1Совы30", "2Ёжики You29"])
    expect(console.locator("#heading")).to_contain_text("Finished")


@pytest.fixture
def game(server):
    server.players(3)
    return server.organiser.launch(quest_file())


@pytest.fixture
def phone(devices, game):
    page = devices.phone("player1")
    page.get_by_role("link", name="Play", exact=True).click()
    expect(page.locator("#hints")).to_have_text("Коды синего цвета")
    return page


def seconds_shown(page):
    minutes, seconds = page.inner_text("#timer").split(":")
    return int(minutes) * 60 + int(seconds)


def test_a_code_typed_with_no_signal_survives_a_closed_tab_and_scores_once(server, devices, game, phone):
    phone.context.set_offline(True)
    send_code(phone, "сова17")
    expect(phone.locator("#attempts")).to_contain_text("Queued")
    expect(phone.locator("#offline")).to_be_visible()
    context = phone.context
    phone.close()
    context.set_offline(False)
    again = context.new_page()
    again.goto(f"/games/{game}")
    expect(again.locator("#attempts li")).to_have_count(1)
    expect(again.locator("#attempts")).to_contain_text("Accepted +10")
    assert server.sign_in("player2").view(game)["me"]["score"] == 10


def test_a_phone_that_lost_its_signal_on_the_way_can_still_queue_a_code(server, devices):
    teammate = server.players(3)[1]
    game = server.organiser.launch(quest_file(transit_s=600, settings={"early_arrival": True}))
    phone = devices.phone("player1")
    phone.goto(f"/games/{game}")
    expect(phone.locator("#hints")).to_have_text("Идите на свет")
    phone.context.set_offline(True)
    expect(phone.locator("#offline")).to_be_visible()
    press(phone, "We are here")
    expect(phone.locator("#arriving")).to_be_visible()
    teammate.send(game, "arrive", point=1)
    send_code(phone, "сова17")
    phone.context.set_offline(False)
    expect(phone.locator("#score")).to_have_text("10")


def test_an_open_page_recovers_from_a_killed_server_by_itself(server, game, phone):
    send_code(phone, "мимо")
    expect(phone.locator("#verdict")).to_contain_text("Wrong code")
    phone.evaluate("window.neverReloaded = true")
    server.kill()
    expect(phone.locator("#offline")).to_be_visible()
    send_code(phone, "сова17")
    expect(phone.locator("#attempts li").first).to_contain_text("Queued")
    server.start()
    expect(phone.locator("#hints")).to_have_text("Под корнями")
    expect(phone.locator("#score")).to_have_text("9")
    expect(phone.locator("#offline")).to_be_hidden()
    server.organiser.send(game, "message", text="Снова в эфире")
    expect(phone.locator("#messages")).to_contain_text("Снова в эфире")
    assert phone.evaluate("window.neverReloaded")


def test_a_phone_that_slept_through_a_change_of_point_is_right_on_waking(server, game, phone):
    phone.context.set_offline(True)
    server.sign_in("player2").ok("POST", "/dozor/code/save", {"code": "СОВА17"})
    phone.context.set_offline(False)
    expect(phone.locator("#hints")).to_have_text("Под корнями")


def test_a_phone_with_a_wrong_clock_shows_the_same_countdown(server, devices, game, phone):
    fast = devices.phone("player2")
    fast.add_init_script("{const real = Date.now; window.ahead = 420000; Date.now = () => real() + window.ahead}")
    fast.goto(f"/games/{game}")
    expect(fast.locator("#timer")).to_contain_text("14:")
    fast.evaluate("window.ahead += 600000")
    fast.wait_for_timeout(500)
    expect(fast.locator("#timer")).to_contain_text("14:")
    server.organiser.send(game, "pause")
    for page in (phone, fast):
        expect(page.locator("#paused")).to_be_visible()
    stopped = seconds_shown(phone)
    for _ in range(3):
        fast.reload()
        expect(fast.locator("#timer")).to_be_visible()
        assert seconds_shown(fast) == stopped


def test_player_pages_are_light(devices, game):
    phone = devices.phone("player1", locale="ru")
    for path in ("/", "/profile", "/signal", f"/games/{game}"):
        assert 3_000 < first_load_bytes(phone, path) <= 60_000, path


def test_the_signal_check_notices_a_dead_spot(devices):
    phone = devices.phone()
    phone.goto("/signal")
    expect(phone.locator("#delay")).to_contain_text("Answered in")
    phone.context.set_offline(True)
    expect(phone.locator("#verdict")).to_have_text("No signal")


def test_the_camp_protocols_test_page_lists_messages(server, game, phone):
    phone.goto("/test/socket")
    expect(phone.locator("#log")).to_contain_text("ROUND_TIME")
    expect(phone.locator("#log")).to_contain_text("/dozor/directlyTeam/Ёжики")


def test_a_phone_in_a_gap_says_what_is_queued_and_afterwards_gets_its_picture_and_its_verdicts(server, devices):
    teammate = server.players(3)[1]
    file = quest_file()
    file["teams"][0]["name"], file["points"][0]["point_hint"] = "1", "Длинная загадка. " * 60
    game = server.organiser.create(file)
    console = devices.desktop("admin", server.printed_password("admin"))
    console.goto("/admin/dozor/points/edit/?id=1")
    console.set_input_files("#point_image", picture())
    press(console, "Save")
    expect(console.locator("#points")).to_be_visible()
    server.organiser.set_status(game, "WAITING_ACTIVE", "ACTIVE")
    phone = devices.phone("player1")
    phone.route("**/media/**", lambda route: route.abort())
    phone.goto(f"/games/{game}")
    expect(phone.locator("#playing-for")).to_have_text("Team 1")
    expect(phone.locator("#hints img")).to_have_js_property("complete", True)
    phone.context.set_offline(True)
    phone.unroute("**/media/**")
    send_code(phone, "луна5")
    expect(phone.locator("#queued")).to_contain_text("луна5")
    expect(phone.locator("#queued")).to_be_in_viewport()
    phone.context.set_offline(False)
    expect(phone.locator("#hints img")).to_have_js_property("naturalWidth", 64)
    expect(phone.locator("#attempts")).to_contain_text("Not counted")

    phone.reload()
    expect(phone.locator("#attempts")).to_contain_text("Not counted")
    server.organiser.send(game, "accept_code", point=1, code="ЛУНА5", points=10)
    expect(phone.locator("#attempts li")).to_have_text([re.compile("Bonus")])
    server.sign_in("player3").send(game, "enter_code", point=1, code="ЛУНА5")
    expect(phone.locator("#standings .tie")).to_have_count(2)
    expect(phone.locator("#tie-rule")).to_be_visible()
    assert teammate.view(game)["me"]["score"] == 10


def test_a_verdict_is_shown_when_its_view_comes_after_the_reply(server, devices):
    server.players(3)
    game, phone, held = server.organiser.launch(quest_file()), devices.phone("player1"), []

    def hold_views(line):
        def pass_on(frame):
            if frame.startswith('42["view"'):
                held.append(lambda: line.send(frame))
            else:
                line.send(frame)

        line.connect_to_server().on_message(pass_on)

    phone.route_web_socket("**/socket.io/**", hold_views)
    phone.goto(f"/games/{game}")
    send_code(phone, "мимо")
    eventually(lambda: not phone.evaluate("JSON.stringify(localStorage).includes('enter_code')") and held)
    expect(phone.locator("#verdict")).to_be_hidden()
    for release in held:
        release()
    expect(phone.locator("#verdict")).to_contain_text("мимо")
