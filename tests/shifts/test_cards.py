import re

from models import Account, RosterEntry, Shift, Token
from runtime import zones
from scenarios.state import Role
from tests.shifts.camp import act, by_card, enrol, signed_in, try_card


def test_a_code_may_be_typed_carelessly_and_is_not_stored_in_the_clear(site, cards):
    card = cards["yaga"]
    assert re.fullmatch(r"[A-HJKMNP-Z2-9]{4}(-[A-HJKMNP-Z2-9]{4}){2}", card)
    in_cyrillic = card.translate(str.maketrans("ABCEHKMPTXY", "АВСЕНКМРТХУ"))
    for typed in (card, card.lower(), f" {card.replace('-', ' ')} ", card.replace("-", ""), in_cyrillic.lower()):
        assert try_card(site, typed) == (200, "yaga")
    assert card not in str(list(RosterEntry.select().dicts()))


def test_an_account_from_the_roster_has_no_password_to_guess(site, cards):
    for password in ("", cards["yaga"]):
        assert site.anonymous.call("POST", "tokens", {"login": "yaga", "password": password})[0] == 401


def test_guessing_is_throttled_while_150_phones_get_in_from_the_same_address(site):
    cards = enrol(site, [{"login": f"p{n}"} for n in range(150)])
    assert [try_card(site, f"WRONG{n}")[0] for n in range(12)] == [401] * 10 + [429] * 2
    assert [try_card(site, card) for card in cards.values()] == [(200, login) for login in cards]


def test_opening_the_link_signs_nobody_in(site, cards):
    phone, tokens = site.browser(), Token.select().count()
    phone.get(f"/card?card={cards['yaga']}")
    assert phone.client.post("/card", data={"card": cards["yaga"]}).status_code == 403
    assert Token.select().count() == tokens
    assert 'data-login="yaga"' in phone.post("/card", card=cards["yaga"]).text


def test_a_new_card_signs_out_whoever_used_the_old_one(site, console, cards):
    finder, other = by_card(site, cards["yaga"]), by_card(site, cards["kolobok"])
    act(console, "reissue", "yaga")
    assert (signed_in(finder), signed_in(other), try_card(site, cards["yaga"])) == (False, True, (401, "wrong_card"))
    assert try_card(site, enrol(site)["yaga"]) == (200, "yaga")


def test_a_card_does_not_open_an_account_that_became_staff_or_was_blocked(site, cards):
    before = by_card(site, cards["yaga"])
    site.smena.accounts.change_access(Account.get(login="yaga"), role=Role.ORGANISER)
    site.smena.accounts.change_access(Account.get(login="koschei"), blocked=True)
    assert (signed_in(before), try_card(site, cards["yaga"])) == (False, (403, "card_not_for_staff"))
    assert try_card(site, cards["koschei"]) == (403, "blocked")


def test_cards_and_their_sign_ins_end_at_noon_after_the_last_day(site, console, cards):
    console.post("/admin/shifts/edit/?id=1", name="Первая", last_day="2030-07-21")
    ends_at = Shift.get().ends_at
    assert zones.to_local(ends_at, "UTC").isoformat() == "2030-07-22T12:00:00+00:00"
    site.now = ends_at - 1
    yaga, with_password = by_card(site, cards["yaga"]), site.account("kolobok")
    assert signed_in(yaga)
    site.now = ends_at
    assert (signed_in(yaga), signed_in(with_password)) == (False, True)
    assert try_card(site, cards["yaga"]) == (401, "card_expired")
    site.wait(6)
    assert not Token.select().where(Token.card.is_null(False)).exists()


def test_cards_are_printed_for_players_only_and_never_say_localhost(site, console, cards, monkeypatch):
    site.smena.accounts.change_access(Account.get(login="yaga"), role=Role.MODERATOR)
    monkeypatch.setattr("runtime.addresses.lan_hosts", lambda: ["192.168.1.5"])
    page = console.get("/admin/shifts/cards/?shift=1").text
    assert [card in page for card in cards.values()] == [True, False, True]
    assert ("192.168.1.5/card" in page, "localhost" in page) == (True, False)
    monkeypatch.setattr("runtime.addresses.lan_hosts", list)
    page = console.get("/admin/shifts/cards/?shift=1").text
    assert ("Phones cannot reach" in page, cards["kolobok"] in page) == (True, False)


def test_the_rosters_name_is_changed_neither_by_the_api_nor_on_the_profile(site, cards):
    yaga, browser = by_card(site, cards["yaga"]), site.browser()
    status, reply = yaga.call("PATCH", "me", {"name": "Царь\nГорох", "phone": "+79161234567"})
    assert (status, reply["error"]["code"], yaga.ok("GET", "me")["phone"]) == (403, "name_from_roster", None)
    browser.post("/card", card=cards["yaga"])
    assert "Saved." in browser.post("/profile", name="Царь Горох").text
    assert yaga.ok("PATCH", "me", {"name": "Баба Яга", "phone": "+79161234567"})["name"] == "Баба Яга"
    assert site.account("own").ok("PATCH", "me", {"name": "Царь\nГорох"})["name"] == "Царь Горох"
