"""Prizes, payout details, videos and practice."""

from io import BytesIO

import pytest

from models import Game, Payout, PayoutReveal, Result, Winner
from runtime.accounts.payouts import check
from scenarios.refusals import Refusal
from tests.knockout.test_videos import VIDEOS

CARD = "4242 4242 4242 4242"
MP4 = (VIDEOS / "plain.mp4").read_bytes()
LARGE_MP4 = MP4 + (8 + 2**20).to_bytes(4) + b"free" + bytes(range(256)) * 4096
FILE = {"kind": "knockout", "title": "На вылет", "prize": "Торт"}


def play_out(site, players, **changes):
    game = site.organiser.set_status(site.organiser.create(FILE | changes), "WAITING_ACTIVE")
    for player in players:
        player.send(game, "join")
    site.organiser.set_status(game, "ACTIVE")
    site.wait(200)
    return game


def test_the_champion_is_stored_once_and_leaves_with_a_reset(site):
    game = play_out(site, site.players(4))
    site.restart(after_s=60)
    site.organiser.send(game, "message", text="Поздравляем!")
    winner = Winner.get()
    assert (Winner.select().count(), winner.prize) == (1, "Торт")
    assert site.account(winner.account.login).view(game)["me"]["standing"] == "champion"
    assert sorted(result.place for result in Result.select()) == [1, 2, 3, 3]
    console = site.browser("boss")
    assert "Not handed over yet" in console.get("/admin/winners/").text
    console.post("/admin/winners/edit/?id=1", handed_over="yes")
    assert Winner.get().handed_over_at == site.now
    site.organiser.send(game, "set_status", status="DEVELOP", reset=True)
    assert Winner.select().count() == 0


def test_joining_asks_for_a_phone_number_where_one_is_required(site):
    game = site.organiser.set_status(
        site.organiser.create(FILE | {"settings": {"require_phone": True}}), "WAITING_ACTIVE"
    )
    player = site.account("player1")
    assert player.refused(game, "join") == (409, "phone_required")
    assert player.ok("PATCH", "me", {"phone": "8 916 123-45-67"})["phone"] == "+79161234567"
    player.send(game, "join")
    assert "916" not in str([caller.view(game) for caller in (player, site.organiser)])


@pytest.mark.parametrize("value", [True, "1", 0.5, None, 2])
def test_only_0_and_1_are_accepted(site, value):
    game = site.organiser.set_status(site.organiser.create(FILE), "WAITING_ACTIVE")
    assert site.account("player1").refused(game, "choose", round=1, value=value)[0] == 400


@pytest.mark.parametrize("typed", [CARD, "4242-4242-4242-4242", "gb82 west 1234 5698 7654 32"])
def test_a_card_number_or_an_iban_is_taken_as_people_type_it(typed):
    assert check(typed) == typed.replace(" ", "").replace("-", "").upper()


@pytest.mark.parametrize(
    "typed",
    [
        "4242 4242 4242 4243",
        "GB82 WEST 1234 5698 7654 33",
        f"{CARD} 12/29",
        "12",
        *(f"{CARD} 12{n}" for n in range(10)),
    ],
)
def test_typing_errors_expiry_dates_and_security_codes_are_refused(typed):
    with pytest.raises(Refusal) as refusal:
        check(typed)
    assert "4242" not in str(refusal.value.text)


def test_payout_details_are_encrypted_masked_and_revealed_only_for_a_winner_on_record(site):
    players = site.players(2)
    for player in players:
        page = site.browser(player.login).post("/profile/payout", number=CARD).text
        assert "•••• 4242" in page
        assert CARD not in page
    game = play_out(site, players)
    stored = b"".join(path.read_bytes() for path in site.settings.data.glob("smena.db*"))
    assert b"4242424242424242" not in stored
    assert "4242" not in str([players[0].ok("GET", "me"), players[0].view(game), site.organiser.view(game)])

    console = site.browser("boss")
    assert CARD not in console.get("/admin/winners/edit/?id=1").text
    assert console.post("/admin/winners/reveal/?id=2").status_code == 404
    assert CARD in console.post("/admin/winners/reveal/?id=1").text
    assert [(look.organiser.login, look.owner) for look in PayoutReveal.select()] == [("boss", Winner.get().account)]

    site.browser("player1").post("/profile/payout", remove="")
    assert [payout.account.login for payout in Payout.select()] == ["player2"]


def test_over_plain_http_from_another_device_the_field_is_off_until_the_organiser_allows_it(site):
    phone = site.browser("player1")
    phone.client.environ_base["REMOTE_ADDR"] = "192.0.2.9"
    page = phone.get("/profile").text
    assert "it is not encrypted" in page
    assert 'name="number"' not in page
    assert (phone.post("/profile/payout", number=CARD).status_code, Payout.select().count()) == (403, 0)
    site.browser("boss").post("/admin/settings/", payout_over_http="y")
    assert "•••• 4242" in phone.post("/profile/payout", number=CARD).text


def test_videos_are_uploaded_or_copied_in_and_served_by_range(site):
    console, game = site.browser("boss"), site.organiser.create(FILE)
    assert "Videos that are not uploaded: 2." in console.get(f"/admin/games/{game}").text
    for other in (b"<html>", MP4.replace(b"isom", b"M4A "), b"\x1a\x45\xdf\xa3...matroska"):
        assert "not a video" in console.post("/admin/videos/1", video=(BytesIO(other), "a.mp4")).text
    console.post("/admin/videos/1", video=(BytesIO(MP4), "../holiday.mov"))
    (site.settings.data / "Video" / "VIDEO0.WebM").write_bytes((VIDEOS / "plain.webm").read_bytes())
    assert "Videos that are not uploaded" not in console.get(f"/admin/games/{game}").text
    part = site.browser().get("/video/1", headers={"Range": "bytes=4-7"})
    assert (part.status_code, part.data, part.mimetype) == (206, b"ftyp", "video/mp4")
    beyond = site.browser().get("/video/1", headers={"Range": f"bytes={len(MP4)}-"})
    assert (beyond.status_code, beyond.headers["Content-Range"]) == (416, f"bytes */{len(MP4)}")
    assert (console.get("/video/0").mimetype, console.get("/video/2").status_code) == ("video/webm", 404)


def test_practice_is_one_person_against_labelled_bots_and_counts_nowhere(site):
    browser, player = site.browser("player1"), site.account("player1")
    for _ in range(2):
        assert "practice against bots" in browser.post("/knockout/practice").text
    game = Game.get().id
    assert site.account("player2").refused(game, "join") == (409, "joining_closed")
    site.wait(6)
    assert player.view(game)["me"]["opponent"]["name"].startswith("Bot ")
    site.wait(100)
    assert (player.view(game)["status"], Game.select().count()) == ("FINISHED", 1)
    assert (Winner.select().count(), Result.select().count(), site.anonymous.ok("GET", "games")["games"]) == (0, 0, [])


def test_winners_marks_a_champion_who_never_moved(site):
    players, console = site.players(2), site.browser("boss")
    game = site.organiser.set_status(site.organiser.create(FILE), "WAITING_ACTIVE")
    for player in players:
        player.send(game, "join")
    site.organiser.set_status(game, "ACTIVE")
    for player in sorted(players, key=lambda each: each.view(game)["me"]["role"] != "hider"):
        player.send(game, "choose", round=1, value=1)
        site.wait(30)
    assert "no move" not in console.get("/admin/winners/").text + console.get("/admin/winners/edit/?id=1").text
    play_out(site, players)
    assert console.get("/admin/winners/").text.count("Made no move") == 1
    assert "This player made no move" in console.get("/admin/winners/edit/?id=2").text


def test_the_fifth_to_join_is_warned_then_told_why_and_offered_to_watch(site):
    game, players = site.organiser.set_status(site.organiser.create(FILE), "WAITING_ACTIVE"), site.players(5)
    for player in players:
        player.send(game, "join")
    before = [player.view(game)["me"] for player in players]
    site.organiser.set_status(game, "ACTIVE")
    assert ["first 4 of the 5" in str(player.view(game)) for player in players] == [False] * 4 + [True]
    homes = [site.browser(login).get("/").text for login in ("player4", "player5")]
    assert [(">Play<" in home, ">Watch the game<" in home) for home in homes] == [(True, False), (False, True)]
    assert [me["needs_joined"] for me in before] == [None, None, 4, None, 8]
