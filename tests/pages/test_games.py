"""Each game is played to its end by keyboard on a Russian phone, and each of its screens is inspected."""

import re

import pytest
from playwright.sync_api import expect

from tests.boom.quizzes import choose, quiz_file
from tests.dozor.quests import quest_file
from tests.pages.keyboard import enter, tab_to
from tests.tournament.cups import open_cup


@pytest.fixture
def phone_of(devices):
    def phone_of(player, game=None):
        page = devices.phone(player and player.login, locale="ru")
        if game:
            page.goto(f"/games/{game}")
        return page

    return phone_of


def see(page, selector):
    expect(page.locator(selector).first).to_be_visible()


def test_dozor(server, newcomers, phone_of, look):
    organiser, (player, rival) = server.organiser, newcomers(2)
    teams = [{"name": "Ёжики", "players": [player.login]}, {"name": "Совы", "players": [rival.login]}]
    file = quest_file(transit_s=600, teams=teams, settings={"early_arrival": True})
    game = organiser.set_status(organiser.create(file), "WAITING_ACTIVE")
    phone = phone_of(player, game)
    see(phone, "#waiting")
    look(phone, "dozor-1-waiting")
    organiser.set_status(game, "ACTIVE")
    organiser.send(game, "message", text="Не бегайте по лестницам!")
    see(phone, "#messages .message")
    look(phone, "dozor-2-on-the-way")
    enter(phone, "#messages button")
    enter(phone, "#arrive")
    see(phone, "#found")
    enter(phone, "#help-box summary")
    enter(phone, "#help-text", "Сел фонарик")
    see(phone, "#calls li")
    enter(phone, "#code", "мимо")
    see(phone, "#verdict")
    look(phone, "dozor-3-at-a-point")
    organiser.send(game, "freeze")
    enter(phone, "#code", "сова17")
    enter(phone, "#arrive")
    see(phone, "#found")
    enter(phone, "#code", "луна5")
    see(phone, "#ending")
    look(phone, "dozor-4-route-done")
    organiser.set_status(game, "FINISHED")
    expect(phone.locator("#standings-card")).to_be_hidden()
    look(phone, "dozor-5-frozen")
    organiser.send(game, "reveal")
    expect(phone.locator("#ending-place")).to_contain_text("1")
    look(phone, "dozor-6-over")


def test_knockout(server, newcomers, phone_of, look):
    organiser, players = server.organiser, newcomers(2)
    settings = {"turn_s": 10, "draw_s": 1, "break_s": 1}
    game = organiser.create({"kind": "knockout", "title": "На вылет", "prize": "Торт", "settings": settings})
    organiser.set_status(game, "WAITING_ACTIVE")
    phones = [phone_of(player, game) for player in players]
    look(phones[0], "knockout-1-joining")
    for phone in phones:
        enter(phone, "#join")
    expect(phones[0].locator("#join-note")).to_contain_text("2")
    organiser.set_status(game, "ACTIVE")
    expect(phones[0].locator("#my-role")).not_to_be_empty()
    hider, guesser = phones if players[0].view(game)["me"]["role"] == "hider" else phones[::-1]
    enter(hider, ".key[data-value='1']")
    expect(hider.locator("#choice")).to_have_value("1")
    see(guesser, ".my-turn")
    enter(guesser, "#choice", "1")
    look(guesser, "knockout-2-round")
    expect(guesser.locator("#their-choice")).to_have_text("1")
    assert [player.view(game)["me"]["choice"] for player in players] == [1, 1]
    see(hider, "#headline.bad")
    look(guesser, "knockout-3-won")
    look(hider, "knockout-4-lost")


def test_quiz(newcomers, phone_of, look):
    host, guest = newcomers(2)
    game = host.create(quiz_file(seats=2, target=2, penalty_s=60))
    phone = phone_of(host, game)
    enter(phone, "#join")
    see(phone, "#leave")
    look(phone, "quiz-1-waiting")
    guest.send(game, "join")
    enter(phone, "#start")
    see(phone, "#question")
    look(phone, "quiz-2-question")
    enter(phone, "#answers button:has-text('yes')")
    see(phone, "#last")
    look(phone, "quiz-3-their-turn")
    guest.send(game, "answer", **choose(guest.view(game)["public"]["question"]))
    see(phone, "#special")
    look(phone, "quiz-4-penalties")
    phone.wait_for_timeout(400)  # a quicker answer is taken for a double tap
    enter(phone, "#answers button:has-text('never')")
    see(phone, "#ending[data-result=won]")
    look(phone, "quiz-5-won")

    lost = host.create(quiz_file(seats=1))
    host.send(lost, "join")
    phone.goto(f"/games/{host.set_status(lost, 'ACTIVE')}")
    enter(phone, "#end")
    enter(phone, "dialog .danger")
    see(phone, "#ending[data-result=lost]")
    look(phone, "quiz-6-lost")
    phone.goto("/profile")
    expect(phone.locator("#history .badge")).to_have_text(["Поражение", "Поражение"])


def test_duel(newcomers, phone_of, look):
    player, rival = newcomers(2)
    phone = phone_of(player)
    enter(phone, "form[action='/duel'] button")
    see(phone, "#cancel")
    look(phone, "duel-1-searching")
    rival.ok("POST", "duel-queue")
    phone.wait_for_url(re.compile("/games/"))
    game = rival.ok("GET", "duel-queue")["game"]
    for turn in range(1, 6):
        enter(phone, "#guess", "10")
        rival.send(game, "guess", turn=turn, value=10)
        expect(phone.locator("#turns tr")).to_have_count(turn)
        if turn == 2:
            enter(phone, "#guess", "21")
            look(phone, "duel-2-turn")
            phone.keyboard.press("Control+a")
    see(phone, "#again")
    look(phone, "duel-3-over")
    enter(phone, "#again a")
    see(phone, "main .badge")
    look(phone, "duel-4-log")
    phone.goto("/profile")
    expect(phone.locator("#history .badge")).to_have_text("Ничья")
    look(phone, "duel-5-profile")


def test_tournament(server, newcomers, phone_of, look):
    organiser, (player, *rivals) = server.organiser, newcomers(4)
    game = open_cup(organiser, rivals, "Кубок лагеря", start=False)
    phone = phone_of(player, game)
    look(phone, "cup-1-waiting")
    enter(phone, "#join")
    see(phone, "dialog")
    phone.keyboard.press("Escape")
    organiser.set_status(game, "ACTIVE")
    see(phone, ".match")
    look(phone, "cup-2-my-match")
    enter(phone, "#my-match button")
    tab_to(phone, "dialog [name=winner]")
    phone.keyboard.press("ArrowDown")
    look(phone, "cup-3-report")
    enter(phone, "dialog form button")
    expect(phone.locator("dialog")).to_have_count(0)
    rivals[0].send(game, "report", match=1, winner=rivals[0].login)
    see(phone, ".match.disputed")
    look(phone, "cup-4-dispute")

    moderator = phone_of(server.account("Судья", "moderator"), game)
    see(moderator, "#waiting li")
    look(moderator, "cup-5-moderator")
    enter(moderator, "#waiting button")
    tab_to(moderator, "dialog [name=winner]")
    moderator.keyboard.press("Space")
    look(moderator, "cup-6-ruling")
    enter(moderator, "dialog form button")
    see(phone, "#out")
    expect(phone.locator("#announcer")).to_be_empty()
    organiser.send(game, "confirm", match=2, winner=rivals[1].login)
    organiser.send(game, "confirm", match=3, winner=rivals[1].login)
    expect(phone.locator("#champion")).to_have_text(rivals[1].login)
    look(phone, "cup-7-over")
