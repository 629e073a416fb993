"""Duels on a real server, over sockets and in a browser."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from playwright.sync_api import expect

from tests.support.browser import first_load_bytes, fits_the_screen, follow, press
from tests.support.server import eventually


def test_a_hundred_simultaneous_searches_make_exactly_fifty_duels(server):
    with ThreadPoolExecutor(100) as pool:
        players = list(pool.map(server.account, (f"player{n}" for n in range(100))))
        socket = server.socket(players[0])
        list(pool.map(lambda player: player.ok("POST", "duel-queue"), players))
        games = list(pool.map(lambda player: player.ok("GET", "duel-queue")["game"], players))
    assert list(Counter(games).values()) == [2] * 50
    assert len(server.organiser.ok("GET", "games?kind=duel&per_page=200")["games"]) == 50
    assert eventually(lambda: [data for event, data in socket.received if event == "matched"]) == [{"game": games[0]}]


def guess(phone, value):
    phone.fill("#guess", str(value))
    press(phone, "Guess")


def test_two_phones_find_each_other_play_five_turns_and_leave_the_next_duel(server, devices):
    first, second = phones = [devices.phone(player.login) for player in server.players(2)]
    press(first, "Find a game")
    press(first, "Cancel the search")
    press(first, "Find a game")
    expect(first.locator("#state")).to_have_text("Looking for an opponent…")
    press(second, "Find a game")
    for phone in phones:
        expect(phone.locator("#state")).to_have_text("Your turn to guess")

    guess(first, 21)
    expect(first.locator("#error")).to_have_text("Type a whole number from 1 to 20.")
    for turn in range(1, 6):
        guess(first, 10)
        expect(first.locator("#state")).to_have_text("Waiting for the opponent")
        if turn == 2:
            first.reload()
            expect(first.locator("#detail")).to_have_text("Your answer: 10")
        guess(second, 10)
        for phone in phones:
            expect(phone.locator("#turns tr")).to_have_count(turn)
    expect(first.locator("#state")).to_have_text("A draw")
    assert fits_the_screen(first)

    for phone in phones:
        press(phone, "Find a new game")
    press(first, "Leave the game")
    first.locator("dialog").get_by_role("button", name="Leave the game").click()
    expect(second.locator("#state")).to_have_text("You won")
    follow(second, "Match log")
    expect(second.locator("main .badge")).to_have_text(["A win", "A draw"])
    follow(second, "A draw")
    expect(second.locator("#turns tr")).to_have_count(5)
    assert first_load_bytes(second, "/games/1") <= 60_000


def test_a_reload_keeps_the_search_and_back_ends_it_at_once(server, devices):
    leaver, rival = server.players(2)
    phone = devices.phone(leaver.login)
    press(phone, "Find a game")
    expect(phone.locator("#cancel")).to_be_visible()
    phone.reload()
    eventually(lambda: leaver.ok("GET", "duel-queue")["searching"])
    expect(phone.locator("#cancel")).to_be_visible()
    phone.go_back()
    phone.wait_for_timeout(500)
    assert rival.ok("POST", "duel-queue") == {"searching": True, "game": None}
