import re

from models import DuelTicket, Game, Result

IDLE = {"searching": False, "game": None}
SEARCHING = {"searching": True, "game": None}


def search(caller):
    return caller.ok("POST", "duel-queue")


def look(caller):
    return caller.ok("GET", "duel-queue")


def test_one_account_on_two_devices_has_one_ticket_and_one_duel(site):
    phone, laptop, rival, third = (site.account(login) for login in ("me", "me", "rival", "third"))
    assert search(phone) == search(laptop) == SEARCHING
    assert DuelTicket.select().count() == 1
    paired = search(rival)
    assert (search(third), search(laptop), Game.select().count()) == (SEARCHING, paired, 1)
    assert phone.view(paired["game"])["me"]["opponent"] == "rival"


def test_a_cancel_comes_either_before_the_pairing_or_too_late(site):
    first, second = site.players(2)
    search(first)
    assert (first.ok("DELETE", "duel-queue"), search(second)) == (IDLE, SEARCHING)
    paired = search(first)
    assert second.ok("DELETE", "duel-queue") == paired != IDLE


def test_a_ticket_lapses_thirty_seconds_after_its_owners_last_request(site):
    first, second = site.players(2)
    search(first)
    site.wait(29)
    assert look(first) == SEARCHING
    site.wait(29)
    first.ok("GET", "games")
    site.wait(29)
    assert look(first) == SEARCHING
    site.wait(31)
    assert (search(second), look(first)) == (SEARCHING, IDLE)


def test_a_ticket_is_cancelled_when_its_owners_knockout_starts(site):
    players = site.players(2)
    game = site.organiser.set_status(site.organiser.create({"kind": "knockout", "title": "На вылет"}), "WAITING_ACTIVE")
    for player in players:
        player.send(game, "join")
    search(players[0])
    site.organiser.set_status(game, "ACTIVE")
    assert look(players[0]) == IDLE


def test_organisers_close_the_queue_and_set_the_turn_time(site):
    first, second = site.players(2)
    console = site.browser("boss")
    search(first)
    console.post("/admin/duel/", turn_seconds="7")
    assert (look(first), second.call("POST", "duel-queue")[1]["error"]["code"]) == (IDLE, "queue_closed")
    console.post("/admin/duel/", turn_seconds="7", queue_open="y")
    search(first)
    assert first.view(search(second)["game"])["me"]["deadline"] == site.now + 7000


def test_a_duel_carries_on_after_a_restart_and_ends_in_the_match_log(site):
    first, second = site.players(2)
    search(first)
    game = search(second)["game"]
    first.send(game, "guess", turn=1, value=5)
    site.wait(8)
    site.restart(after_s=600)
    me = first.view(game)["me"]
    assert (look(first)["game"], me["waiting_for"], me["deadline"] - site.now) == (game, "opponent", 22_000)
    second.send(game, "leave")
    site.wait(1)
    search(first)
    drawn = search(second)["game"]
    site.wait(100)
    history = first.ok("GET", "me/history?kind=duel")["games"]
    assert [(row["game"], row["opponent"], row["result"]) for row in history] == [
        (drawn, "player2", "draw"),
        (game, "player2", "won"),
    ]
    assert second.ok("GET", "me/history?kind=duel&per_page=1&page=2")["games"][0]["result"] == "lost"
    assert site.anonymous.ok("GET", "games")["games"] == first.ok("GET", "me/history?kind=dozor")["games"] == []


def test_practice_stays_out_of_the_log(site):
    site.browser("player1").post("/duel/practice")
    site.wait(100)
    assert (Game.get().status, Result.select().count()) == ("FINISHED", 0)


def test_whoever_is_still_in_a_knockout_cannot_search_until_they_are_out(site):
    players = site.players(5)
    game = site.organiser.set_status(site.organiser.create({"kind": "knockout", "title": "На вылет"}), "WAITING_ACTIVE")
    for player in players:
        player.send(game, "join")
    site.organiser.set_status(game, "ACTIVE")
    status, reply = players[0].call("POST", "duel-queue")
    assert (status, reply["error"]["code"], reply["error"]["game"]) == (409, "in_another_game", game)
    assert "still playing in “На вылет”" in site.browser("player1").post("/duel").text
    assert (look(players[0]), search(players[4])) == (IDLE, SEARCHING)
    site.wait(60)
    replies = {player.view(game)["me"]["standing"]: player.call("POST", "duel-queue")[0] for player in players[:4]}
    assert replies == {"playing": 409, "lost": 200}


def test_a_search_from_the_page_ends_when_the_page_is_left_though_its_owner_is_still_about(site):
    leaver, rival = site.players(2)
    phone = site.browser(leaver.login)
    phone.post("/duel")
    for _ in range(2):
        site.wait(5)
        phone.get("/")
    assert (search(rival), look(leaver)) == (SEARCHING, IDLE)
    site.wait(22)
    assert leaver.ok("PUT", "duel-queue/hold") == IDLE


def test_a_held_search_lasts_and_one_that_was_let_go_is_paired_only_if_a_page_takes_it_up(site):
    waiter, rival = site.players(2)
    waiter.ok("POST", "duel-queue/hold")
    site.wait(9)
    assert look(waiter) == IDLE
    for _ in range(8):
        assert waiter.ok("PUT", "duel-queue/hold") == SEARCHING
        site.wait(6)
    assert (waiter.ok("DELETE", "duel-queue/hold"), search(rival)) == (IDLE, SEARCHING)
    assert waiter.ok("PUT", "duel-queue/hold") == look(rival) == {"searching": False, "game": Game.get().id}


def test_the_page_hears_why_the_server_stopped_its_search(site):
    player = site.account("player1")
    socket = site.app.extensions["socketio"].test_client(site.app, auth={"token": player.token})
    search(player)
    site.browser("boss").post("/admin/duel/", turn_seconds="7")
    assert socket.get_received()[-1]["args"] == [IDLE | {"reason": "queue_closed"}]


def test_a_duel_is_titled_in_each_readers_language(site):
    first, second = site.players(2)
    search(first)
    game, in_russian = search(second)["game"], {"Accept-Language": "ru"}
    socket = site.app.extensions["socketio"].test_client(site.app, auth={"token": first.token}, headers=in_russian)
    assert socket.emit("watch", {"game": game}, callback=True)["title"] == "Дуэль"
    phone, console = site.browser(first.login), site.browser("boss")
    pages = [phone.get(path, headers=in_russian).text for path in ("/", f"/games/{game}")]
    second.send(game, "leave")
    assert {message["args"][0]["title"] for message in socket.get_received()} == {"Дуэль"}
    pages += [phone.get(path, headers=in_russian).text for path in ("/profile", "/api/v1/me/history", "/api/v1/games")]
    pages += [console.get(f"/admin/{path}", headers=in_russian).text for path in (f"games/{game}", "audit/", "")]
    assert [page for page in pages if re.search(r"\bDuel\b", page)] == []
    assert first.view(game)["title"] == "Duel"
