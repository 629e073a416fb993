"""A knockout on a real server, over sockets and in a browser."""

import sqlite3
from contextlib import closing

from playwright.sync_api import expect

from tests.support.browser import first_load_bytes, fits_the_screen, follow, press
from tests.support.server import eventually


def test_of_nineteen_sockets_sixteen_play_and_one_winner_is_stored(server):
    file = {"kind": "knockout", "title": "На вылет", "settings": {"turn_s": 1, "break_s": 1}}
    game = server.organiser.set_status(server.organiser.create(file), "WAITING_ACTIVE")
    sockets = [server.socket(player) for player in server.players(19)]
    for socket in sockets:
        socket.watch(game)
        assert socket.ask("command", {"game": game, "id": "join", "type": "join"})["ok"]
        socket.wait_for("me", lambda me: me["standing"] == "joined")
    server.organiser.set_status(game, "ACTIVE")
    sockets[0].wait_for("public", lambda public: public["round"])

    def play():
        public = sockets[0].parts("public")[-1]
        for socket in sockets:
            me = socket.parts("me")[-1]
            turn = {"hiding": "hider", "guessing": "guesser"}.get(public["phase"], "nobody")
            if (me["standing"], me["role"], me["choice"]) == ("playing", turn, None):
                socket.ask(
                    "command",
                    {"game": game, "id": f"r{me['round']}", "type": "choose", "round": me["round"], "value": 1},
                )
        return public["winner"]

    winner = eventually(play)
    for socket in sockets:
        socket.wait_for("me", lambda me: me["standing"] in ("champion", "lost", "left_out"))
    standings = [socket.parts("me")[-1]["standing"] for socket in sockets]
    assert (sorted(standings[:16]), standings[16:]) == (["champion"] + ["lost"] * 15, ["left_out"] * 3)
    received = [me for socket in sockets for me in socket.parts("me") if me["opponent"]]
    assert all((me["opponent"]["choice"] is None) == (me["result"] is None) for me in received)
    with closing(sqlite3.connect(server.data / "smena.db")) as database:
        stored = database.execute("SELECT login FROM winner JOIN account ON account.id = account_id").fetchall()
    assert stored == [(winner.removesuffix("_Bot"),)]


def test_an_organiser_sets_a_knockout_up_and_two_phones_play_it(server, devices):
    console = devices.desktop("admin", server.printed_password("admin"))
    follow(console, "Create a game")
    follow(console, "Knockout")
    console.fill("#title", "На вылет")
    console.fill("#start", "2099-07-01T21:00")
    console.select_option("#timezone", "GMT+3")
    console.fill("#settings-prize", "Торт")
    expect(console.locator("#settings-require_phone")).to_be_checked()
    console.fill("#settings-turn_s", "15")
    press(console, "Save")
    expect(console.locator("main")).to_contain_text("Videos that are not uploaded")
    press(console, "Announce")

    phones = [devices.phone(player.login) for player in server.players(2)]
    assert first_load_bytes(phones[0], "/games/1") <= 60_000
    phones[1].goto("/games/1")
    expect(phones[1].locator("#start-time")).to_contain_text("21:00 (GMT+3)")
    expect(phones[1].locator("#join")).to_be_disabled()
    press(console, "Open joining now")
    for number, phone in enumerate(phones):
        press(phone, "Take part")
        phone.fill("#phone", f"+7 916 123-45-6{number}")
        press(phone, "Save and take part")
        expect(phone.locator("#join")).to_have_text("You are taking part")

    server.organiser.set_status(1, "ACTIVE")
    expect(phones[0].locator("#my-role")).not_to_be_empty()
    hider, guesser = phones if phones[0].inner_text("#my-role") == "Hider" else phones[::-1]
    hider.fill("#choice", "7")
    expect(hider.locator("#error")).to_have_text("Only 0 or 1 can be chosen.")
    press(hider, "1")
    expect(hider.locator("#headline")).to_have_text("Your choice is made")
    guesser.reload()
    expect(guesser.locator("#their-choice")).to_have_text("?")
    expect(guesser.locator("#choice")).to_be_editable()
    guesser.type("#choice", "1")  # with no Enter
    expect(guesser.locator("#headline")).to_have_text("Your choice is made")
    expect(guesser.locator("#headline")).to_have_text("You have won the game and get the prize")
    expect(guesser.locator("#their-choice")).to_have_text("1")
    expect(hider.locator("#headline")).to_have_text("You lost")
    assert fits_the_screen(hider)

    follow(console, "Knockout")
    follow(console, "Prize winners")
    follow(console, guesser.inner_text("#my-name"))
    press(console, "Mark as handed over")
    expect(console.locator(".stage .badge")).to_have_text("Handed over")
