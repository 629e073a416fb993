"""Staff mend a running quest from their phones."""

from playwright.sync_api import expect

from tests.dozor.quests import misprinted_quest, quest_file
from tests.dozor.test_browser import send_code
from tests.support.browser import fits_the_screen, follow, press

LAPTOP_WINDOW = {"width": 1366, "height": 650}  # what a browser leaves of 1366×768


def open_page(page, path):
    page.goto(path)
    return page


def test_an_organiser_mends_a_running_quest_from_a_phone(server, devices):
    _, owl, fox = server.players(3)
    game = server.organiser.launch(misprinted_quest())
    phone = open_page(devices.phone("player1"), f"/games/{game}")
    console = open_page(devices.phone("admin", server.printed_password("admin")), f"/admin/games/{game}")
    expect(console.locator("#board li", has_text="Ёжики")).to_contain_text("Online: 1 of 1")

    send_code(phone, "4827")
    expect(phone.locator("#score")).to_have_text("−1")
    for player in (owl, fox):
        player.send(game, "enter_code", point=1, code="4827")
    expect(console.locator("#suspects")).to_contain_text("3 teams sent the same wrong code")
    assert fits_the_screen(console)
    press(console, "Accept “4827” as well as “4821” (+10)")
    expect(phone.locator("#score")).to_have_text("10")
    expect(phone.locator("#hints")).to_have_text("Под корнями")
    expect(console.locator("#alerts")).to_be_hidden()
    expect(console.locator("#points")).to_contain_text("4827")

    console.locator("#points").get_by_role("link", name="Дуб").click()
    console.fill("#point_hint", "Под скамейкой")
    press(console, "Save")
    expect(console.locator("ins")).to_have_text("скамейкой")
    expect(phone.locator("#hints")).to_have_text("Под корнями")
    press(console, "Publish")
    expect(console.locator("#outcome")).to_have_text("The edits are published.")
    expect(phone.locator("#hints")).to_have_text("Под скамейкой")

    follow(console, "Time, codes and points of “Ёжики”")
    press(console, "+15 min")
    expect(phone.locator("#timer")).to_contain_text("29:")
    console.fill("#points", "0")
    console.fill("#reason", "Код сорвали")
    press(console, "Change the score")
    expect(console.locator("#outcome")).to_contain_text("other than 0")
    console.fill("#points", "5")
    press(console, "Change the score")
    expect(phone.locator("#changes")).to_contain_text("Код сорвали")
    expect(phone.locator("#score")).to_have_text("15")
    press(console, "Take back")
    expect(phone.locator("#score")).to_have_text("10")
    console.fill("#radio-code", "луна 5")
    press(console, "Enter for the team")
    expect(phone.locator("#ending")).to_contain_text("30 points")
    assert fits_the_screen(console)

    console.goto(f"/admin/games/{game}")
    console.locator("#point-2").get_by_role("link", name="Withdraw the point").click()
    expect(console.locator("#effects")).to_contain_text("30 → 10")
    press(console, "Withdraw with its scores")
    expect(phone.locator("#ending-place")).to_have_text("Place 1")
    follow(console, "Chart")
    expect(console.locator(".chart .trace")).to_have_count(3)


def test_a_moderator_answers_a_paused_team_whose_code_is_still_queued(server, devices):
    owl = server.players(3)[1]
    server.account("mod", "moderator")
    game = server.organiser.launch(misprinted_quest())
    phone = open_page(devices.phone("player1"), f"/games/{game}")
    board = open_page(devices.phone("mod"), f"/admin/games/{game}")
    server.organiser.send(game, "pause", team="Ёжики")
    send_code(phone, "4821")
    phone.get_by_text("Call for help").click()
    phone.fill("#help-text", "Мы <заблудились>")
    press(phone, "Call the staff")
    expect(board.locator("#calls")).to_contain_text("Мы <заблудились>")

    board.get_by_label("Your answer").fill("Стойте на месте")
    owl.send(game, "enter_code", point=1, code="4827")
    expect(board.locator("#wrong-codes")).to_contain_text("Совы")
    assert "4827" not in board.content()
    press(board, "Reply")
    expect(phone.locator("#answer")).to_contain_text("Стойте на месте")
    expect(board.locator("#alerts")).to_be_hidden()


def test_twelve_teams_fit_a_small_laptop_and_a_teams_page_follows_it_and_takes_a_double_click_once(server, devices):
    players = server.players(24)[:12]
    teams = [{"name": f"Отряд {n} «Весёлые ёжики»", "players": [f"player{n}", f"player{n + 12}"]} for n in range(1, 13)]
    game = server.organiser.launch(quest_file(teams=teams))
    for number, player in enumerate(players):
        for code in ("мимо", "КМТ-479"):
            player.send(game, "enter_code", point=1, code=f"{code}{number}")
    console = devices.desktop("admin", server.printed_password("admin"), viewport=LAPTOP_WINDOW, locale="ru")
    console.goto(f"/admin/games/{game}")
    expect(console.locator("#board .contact .badge")).to_have_count(24)
    expect(console.locator("#board > li").nth(11)).to_be_in_viewport(ratio=1)
    players[1].send(game, "call_for_help", text="Темно")
    for player in players[1:4]:
        player.send(game, "enter_code", point=1, code="СОВА71")
    expect(console.locator("#suspects .primary")).to_be_in_viewport(ratio=1)
    expect(console.locator("#calls .card")).to_be_in_viewport(ratio=1)
    expect(console.locator("#board > li").nth(11)).to_be_in_viewport(ratio=1)

    console.goto(f"/admin/dozor/live/team/?id={game}&team=1")
    deadline = players[0].view(game)["me"]["deadline"]
    console.get_by_role("button", name="+1 мин", exact=True).dblclick(delay=150)
    expect(console.locator("#outcome")).to_be_visible()
    assert players[0].view(game)["me"]["deadline"] == deadline + 60_000

    players[0].send(game, "enter_code", point=1, code="СОВА17")
    console.fill("#radio-code", "луна5")
    console.press("#radio-code", "Enter")
    expect(console.locator("#state .team-score")).to_have_text("28")
