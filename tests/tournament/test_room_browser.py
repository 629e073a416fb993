"""A match's room, and the moderators' queue, in a browser."""

import re

from playwright.sync_api import expect

from tests.phones.media import sample
from tests.support.browser import fits_the_screen, follow, press
from tests.support.server import eventually
from tests.tournament.cups import matches_of, open_cup, picture
from tests.tournament.rooms import ONLINE

# A headless tab is never in the background, and makes no sound.
AWAY = """
    window.away = false;
    window.tones = 0;
    document.hasFocus = () => !window.away;
    const { start } = OscillatorNode.prototype;
    OscillatorNode.prototype.start = function (...at) { window.tones += 1; start.apply(this, at); };
"""


def team_cup(server, names, **settings):
    """Teams of two: player1 and player2 are the first."""
    players = server.players(2 * len(names))
    file = {"kind": "tournament", "title": "Weekly", "settings": ONLINE | {"seeding": "join_order", "team_size": 2}}
    file["settings"] |= {"ban_s": 600} | settings
    game = server.organiser.set_status(server.organiser.create(file), "WAITING_ACTIVE")
    for name, captain, mate in zip(names, players[::2], players[1::2], strict=True):
        captain.send(game, "join", team=name)
        mate.send(game, "join", invitation=captain.view(game)["me"]["invitation"])
    return game, players


def at(page, path):
    page.add_init_script(AWAY)
    page.goto(path)
    return page


def say(page, text):
    page.fill("#chat-text", text)
    page.press("#chat-text", "Enter")


def report_map(page, title, score, shot=None):
    form = page.locator(".map-form", has_text=title)
    for field, points in zip(form.locator("[type=number]").all(), score, strict=True):
        field.fill(str(points))
    if shot:
        name, content = shot
        form.locator("[type=file]").set_input_files({"name": name, "mimeType": "", "buffer": content})
    press(form, "Send the score")
    expect(form.locator("form")).to_be_hidden()


def test_a_whole_match_between_two_teams_with_a_moderator_called_in(server, devices):
    game, players = team_cup(server, ["Owls", "<b>Foxes</b>", "Wolves"], best_of=3)
    players[4].ok("PATCH", "me/game-id", {"game_name": "xX_Wolf_Xx", "game_uid": "6742001337"})
    server.account("mod", "moderator")
    fox, wolf = (at(devices.phone(login), f"/games/{game}") for login in ("player3", "player5"))
    desk = at(devices.desktop("mod"), "/admin/queue/")
    server.organiser.set_status(game, "ACTIVE")

    for page in (fox, wolf):
        expect(page.locator("#my-match")).to_contain_text(re.compile(r"Confirm that you are ready0[45]:\d\d"))
        follow(page, "Go to the match")
    press(fox, "In-game ID 6742001337")
    fox.press("#chat-text", "Control+v")
    expect(fox.locator("#chat-text")).to_have_value("6742001337")
    press(wolf, "We are ready")
    expect(wolf.locator("#task")).to_have_text("Waiting for the opponent to be ready")
    expect(fox.locator(".rival", has_text="Wolves")).to_contain_text("Ready")
    press(fox, "We are ready")

    expect(wolf.locator("#task")).to_have_text("The opponent is banning a map")
    press(fox, "Crash Ban it")
    press(wolf, "Summit Ban it")
    expect(fox.locator(".map.chosen strong")).to_have_text(["Raid", "Standoff", "Firing Range"])
    expect(fox.locator("#chat-text")).to_have_value("6742001337")

    expect(wolf.locator("#lobby-maker")).to_have_text("The lobby is made by <b>Foxes</b>.")
    expect(fox.locator("#advice")).to_contain_text("Make the lobby in the game")
    fox.get_by_label("Room ID").fill("550-123")
    press(fox, "Save")
    expect(wolf.get_by_role("button", name="Room ID 550-123")).to_be_visible()
    report_map(fox, "Map 1 · Raid", (150, 90), ("IMG_0001.HEIC", sample("sideways.heic")))
    expect(wolf.locator(".tally")).to_have_text("1 : 0")
    report_map(wolf, "Map 1 · Raid", (150, 90))
    fox.locator(".map-form", has_text="Map 2").locator("[type=number]").first.fill("6")
    say(wolf, "<i>you cheat</i>")
    expect(fox.locator(".said")).to_have_text(["<i>you cheat</i>"])
    expect(fox.locator(".map-form", has_text="Map 2").locator("[type=number]").first).to_have_value("6")
    report_map(fox, "Map 2 · Standoff", (6, 4), ("shot.png", picture()))
    expect(wolf.locator("#task")).to_have_text("Check the opponent’s report")
    report_map(wolf, "Map 2 · Standoff", (4, 6))
    report_map(wolf, "Map 3 · Firing Range", (20, 40))
    expect(fox.locator("#task")).to_have_text("A moderator will decide")
    expect(fox.locator(".tally")).to_have_text("1 : 0")
    expect(fox.locator(".map.chosen span")).to_have_text(["Map 1 · 150:90", "Map 2", "Map 3"])
    assert fox.locator("#evidence-card").bounding_box()["y"] < fox.locator("#veto-card").bounding_box()["y"]
    press(fox, "Call a moderator")
    fox.get_by_label("What is wrong?").fill("We won Standoff")
    press(fox, "Call them")
    expect(fox.locator("#called")).to_be_in_viewport()

    line = desk.locator(".queue-line")
    expect(line).to_contain_text("DisputeCallWe won Standoff")
    expect(wolf.locator("main")).not_to_contain_text("We won Standoff")
    press(line, "Take it")
    expect(wolf.locator("#called")).to_have_text("Moderator mod is looking at your match.")
    follow(desk, "To the match")
    expect(desk.locator(".map-result", has_text="The scores differ")).to_contain_text("Standoff")
    shot = desk.locator(".map-result img").first
    shot.scroll_into_view_if_needed()
    eventually(lambda: shot.evaluate("(picture) => picture.naturalWidth"))
    for action in ("Mute player5", "Remove the line"):
        press(desk, "Moderate the line of player5")
        press(desk, action)
    say(desk, "The screenshot is clear")
    expect(fox.locator(".said")).to_have_text(["The screenshot is clear"])
    expect(wolf.locator("#chat-muted")).to_be_visible()
    press(desk.locator(".reports .report", has_text="Winner: <b>Foxes</b>"), "Confirm this")

    expect(wolf.locator("#task")).to_have_text("You have lost this match")
    expect(fox.locator(".tally")).to_have_text("2 : 0")
    wolf.locator("#rulings-card summary").click()
    expect(wolf.locator("#rulings")).to_contain_text("Confirmed. Winner: <b>Foxes</b> 2:0mod")
    assert all(fits_the_screen(page) for page in (fox, wolf, desk))
    expect(fox.locator("#next")).to_contain_text(re.compile(r"0[45]:\d\d.*Your next match. Confirm that", re.DOTALL))
    follow(fox, "Go to your next match")
    expect(fox.locator("#versus")).to_contain_text("Owls")
    expect(fox.locator("#task")).to_have_text("Confirm that you are ready")


def test_ready_is_on_a_small_phones_first_screen_and_the_dock_leads_to_the_task(server, devices):
    game, players = team_cup(server, ["Ночные волки", "Очень длинное имя из Тулы"], best_of=3)
    server.organiser.set_status(game, "ACTIVE")
    server.organiser.send(game, "message", text="Добро пожаловать! Не опаздывайте и сохраняйте скриншоты каждой карты.")
    phone = devices.phone("player1", locale="ru", viewport={"width": 360, "height": 640})
    phone.goto(f"/games/{game}/matches/1")
    expect(phone.get_by_role("button", name="Мы готовы")).to_be_in_viewport(ratio=1)
    expect(phone.locator("#dock-next")).to_be_hidden()
    for side in players[::2]:
        side.send(game, "ready", match=1)
    expect(phone.locator("#task")).to_contain_text("уберите карту")
    phone.locator("#line-ups li").last.scroll_into_view_if_needed()
    phone.click("#dock-next")
    expect(phone.locator(".map").last).to_be_in_viewport()

    follow(phone, "Укажите свой ник и ID в игре")
    phone.get_by_label("ID в игре").fill("6742001337")
    press(phone.locator("#game-id"), "Сохранить")
    expect(phone.locator("#line-ups")).to_contain_text("6742001337")
    server.organiser.send(game, "no_show", match=1, winner="Ночные волки")
    expect(phone.locator("#veto-card")).to_be_hidden()


def test_a_notice_about_the_line_up_goes_once_it_is_no_longer_true_or_news(server, devices):
    captain, mate, *others = server.players(6)
    settings = ONLINE | {"team_size": 2, "min_team_size": 2, "max_entrants": 2, "waiting_list": True}
    game = server.organiser.create({"kind": "tournament", "title": "Weekly", "settings": settings})
    server.organiser.set_status(game, "WAITING_ACTIVE")
    for name, first, second in (("Owls", *others[:2]), ("Foxes", *others[2:])):
        first.send(game, "join", team=name)
        second.send(game, "join", invitation=first.view(game)["me"]["invitation"])
    captain.send(game, "join", team="Wolves")
    pinned = at(devices.phone(captain.login), f"/games/{game}").locator(".notice.message")
    expect(pinned).to_contain_text("the team is left out")
    mate.send(game, "join", invitation=captain.view(game)["me"]["invitation"])
    expect(pinned).to_have_count(0)
    others[0].send(game, "withdraw")
    expect(pinned).to_contain_text("A place has freed")
    server.organiser.set_status(game, "ACTIVE")
    expect(pinned).to_have_count(0)


def test_staff_hear_a_call_on_the_tournaments_page_and_substitute_in_the_room(server, devices):
    game, players = team_cup(server, ["Owls", "Foxes"])
    server.account("spare")
    server.account("mod", "moderator")
    server.organiser.set_status(game, "ACTIVE")
    page, desk = (at(devices.desktop("mod"), path) for path in (f"/games/{game}", "/admin/queue/"))
    for each in (page, desk):
        each.locator("h1").click()
        each.evaluate("away = true")
    players[0].send(game, "call_moderator", match=1, text="Our second has no signal")
    expect(page).to_have_title(re.compile(r"^\(1\) A moderator is needed"))
    eventually(lambda: desk.evaluate("tones") == 2)
    press(desk, "Take it")
    expect(page.locator("#stuck")).to_have_text("Owls — FoxesCallMatch 1 · Taken by you")

    follow(page, "Owls — Foxes")
    press(page, "Substitution: Owls")
    page.get_by_label("Login").fill("spare")
    page.get_by_label("In place of").select_option("player2")
    press(page, "Let them in")
    expect(page.locator(".line-up li", has_text="Substitute")).to_contain_text("player2")
    assert players[0].view(game)["me"]["players"] == ["player1", "spare"]
    assert "stuck" not in str(players[2].view(game))
    press(page, "Close the call")
    eventually(lambda: server.organiser.view(game)["staff"]["stuck"] == [])


def test_a_refused_line_stays_in_the_field_and_one_press_agrees_to_a_result(server, devices):
    first, _ = players = server.players(2)
    game = open_cup(server.organiser, players, chat=True, auto_confirm=True)
    phone = at(devices.phone("player2"), f"/games/{game}/matches/1")
    say(phone, "a" * 501)
    expect(phone.locator("#chat-refusal")).to_contain_text("501 characters")
    expect(phone.locator("#chat-text")).to_have_value("a" * 501)
    phone.fill("#chat-text", "g")
    expect(phone.locator("#chat-refusal")).to_be_hidden()
    say(phone, "gg")
    expect(phone.locator(".said")).to_have_text(["gg"])
    first.send(game, "report_map", match=1, number=1, score=[13, 7])
    press(phone, "That is right")
    expect(phone.locator("#task")).to_have_text("You have lost this match")
    assert matches_of(first, game)[0]["score"] == [13, 7]

    server.organiser.send(game, "set_status", status="WAITING_ACTIVE", reset=True)
    phone.wait_for_url(f"**/games/{game}")


def test_a_report_that_the_other_sides_maps_rule_out_is_shown_as_opposed(server, devices):
    first, _ = players = server.players(2)
    game = open_cup(server.organiser, players, chat=True, auto_confirm=True, best_of=3)
    for number in (1, 2):
        first.send(game, "report_map", match=1, number=number, score=[6, 3])
    server.account("mod", "moderator")
    phone, desk = at(devices.phone("player2"), f"/games/{game}/matches/1"), at(devices.desktop("mod"), "/admin/queue/")
    one_press = desk.get_by_role("button", name="Confirm: player1 2:0")
    expect(one_press).to_be_visible()
    expect(phone.locator("#clock")).to_be_visible()

    phone.get_by_role("link", name="Report another score").click()
    expect(phone.locator("#report-card")).to_be_in_viewport()
    report_map(phone, "Map 1", [3, 6])
    expect(phone.locator("#advice")).to_contain_text("it will not confirm itself")
    expect(phone.locator("#clock")).to_be_hidden()
    expect(desk.locator(".queue-cause")).to_contain_text("The scores differ")
    expect(desk.locator(".map-result .report-score")).to_have_text(["6:3", "3:6", "6:3"])
    expect(one_press).to_be_hidden()


def test_a_page_in_the_background_calls_by_its_title_and_a_sound(server, devices):
    first, second = players = server.players(2)
    game = open_cup(server.organiser, players, start=False, **ONLINE)
    page = at(devices.desktop("player2"), f"/games/{game}")
    page.locator("h1").click()
    page.evaluate("away = true")
    server.organiser.set_status(game, "ACTIVE")
    expect(page).to_have_title(re.compile(r"^\(1\) Your match is ready · Cup"))
    assert page.evaluate("tones") == 3

    follow(page, "Go to the match")
    press(page, "We are ready")
    page.evaluate("away = true")
    first.send(game, "say", match=1, text="hi")
    expect(page).to_have_title(re.compile(r"^\(1\) A new line in the chat · Match 1"))
    first.send(game, "ready", match=1)
    first.send(game, "ban_map", match=1, map="Raid")
    expect(page).to_have_title(re.compile(r"^\(2\) Your turn: ban a map"))
    assert page.evaluate("tones") == 4
    press(page, "Sound is on")
    second.send(game, "say", match=1, text="my own line calls nobody")
    expect(page.locator(".said")).to_have_count(2)
    first.send(game, "say", match=1, text="well?")
    expect(page).to_have_title(re.compile(r"^\(3\) Your turn"))
    assert page.evaluate("tones") == 4
    for side, name in ((second, "Crash"), (first, "Summit"), (second, "Standoff")):
        side.send(game, "ban_map", match=1, map=name)
    expect(page).to_have_title(re.compile("Play, then report"))
    first.send(game, "set_room", match=1, room_id="550-123")
    expect(page).to_have_title(re.compile("The lobby is ready"))
    page.evaluate("away = false; dispatchEvent(new Event('focus'))")
    expect(page).to_have_title(re.compile("^Match 1 · Cup"))


def test_a_stranger_gets_the_public_facts_and_a_camps_cup_has_no_room(server, devices):
    first, *_ = players = server.players(4)
    game, camp = open_cup(server.organiser, players, **ONLINE), open_cup(server.organiser, players)
    first.send(game, "say", match=1, text="secret plan")
    first.send(game, "set_room", match=1, room_id="550-123")
    for page in (devices.phone(), devices.phone("player2")):
        page.goto(f"/games/{game}")
        page.locator('[data-match="1"]').click()
        expect(page.locator("#next")).to_contain_text("only for this match’s sides")
        expect(page.locator(".rival strong")).to_have_text(["player1", "player4"])
        assert not re.search("secret plan|550-123", page.content())
    server.organiser.send(game, "confirm", match=1, winner="player4", score=[0, 1])
    expect(page.locator("#task")).to_have_text("Winner: player4")
    assert page.goto(f"/games/{game}/matches/99").status == 404
    expect(page.locator("h1")).to_have_text("There is no such match in this tournament.")

    page.goto(f"/games/{camp}/matches/2")
    expect(page.locator("#my-match").get_by_role("button", name="Report the result")).to_be_visible()
    expect(page.locator("#sound, a[href*='/matches/']")).to_have_count(0)


def test_a_battle_royale_is_reported_in_its_room(server, devices):
    game = open_cup(server.organiser, server.players(3), format="royale", chat=True)
    phone = at(devices.phone("player2"), f"/games/{game}")
    follow(phone, "Go to the match")
    phone.get_by_label("Your place").fill("2")
    press(phone, "Report the result")
    expect(phone.locator("#evidence tr.mine .place")).to_have_text("2")
    expect(phone.locator("#versus")).to_be_hidden()


def test_the_queue_shows_a_dozen_matches_on_a_laptop_and_who_has_taken_each(server, devices):
    players = [server.account(f"Александра_Преображенская_{number}") for number in range(24)]
    colleague = server.account("mod", "moderator")
    game = open_cup(server.organiser, players, format="swiss", **ONLINE | {"auto_confirm": False})
    stalled = open_cup(server.organiser, players[:2], ready_s=1)
    by_login = {player.login: player for player in players}
    for match in matches_of(colleague, game)[:11]:
        one, other = (by_login[side] for side in match["sides"])
        if match["id"] % 3 == 1:
            one.send(game, "call_moderator", match=match["id"], text="They are not in the lobby. " * 10)
            continue
        for side in (one, other)[: match["id"] % 3 + 1]:
            side.send(game, "report", match=match["id"], winner=side.login)
    colleague.send(game, "take_match", match=1)
    # What a browser's own bars and the taskbar leave of 1366×768.
    desk = devices.desktop("admin", server.printed_password("admin"), viewport={"width": 1366, "height": 640})
    desk.goto("/admin/queue/")
    lines = desk.locator(".queue-line")
    expect(lines).to_have_count(12)
    expect(lines.last).to_be_in_viewport(ratio=1)
    reasons = ["Dispute"] * 4 + ["Call"] * 4 + ["Nobody is ready"] + ["Reported"] * 3
    expect(lines.locator(".badge")).to_have_text(reasons)
    expect(lines.locator(".queue-wait")).to_have_text([re.compile(r"Waits \d min")] * 12)
    assert fits_the_screen(desk)

    taken = desk.locator(f'[data-key="{game}:1"]')
    expect(taken.locator(".queue-line")).to_contain_text(re.compile("They are not in the lobby.*Taken by mod"))
    press(taken, "Take over")
    press(desk.get_by_role("dialog"), "Take over")
    expect(taken).to_contain_text("Taken by you")
    expect(taken.locator(".queue-body")).to_be_visible()
    assert colleague.refused(game, "no_show", match=1, winner=None) == (409, "match_taken")
    press(taken, "Release")
    expect(taken.locator(".queue-taker")).to_have_count(0)
    press(taken, "Close the call")
    expect(lines).to_have_count(11)
    follow(desk.locator(f'[data-key="{stalled}:1"]'), "To the match")
    expect(desk.locator("#advice")).to_have_text("The time has run out, so the match is in the queue.")
