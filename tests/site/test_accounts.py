import pytest

from models import Account, Token
from scenarios.state import Role
from tests.support.api import PASSWORD


def register(site, login, password=PASSWORD, **more):
    return site.anonymous.call("POST", "accounts", {"login": login, "password": password} | more)


def sign_in(site, login, password=PASSWORD, address="127.0.0.1"):
    body = {"login": login, "password": password}
    return site.app.test_client().post("/api/v1/tokens", json=body, environ_base={"REMOTE_ADDR": address})


@pytest.mark.storage
def test_a_login_may_be_cyrillic_and_ignores_case(site):
    status, reply = register(site, " Алёна ")
    assert (status, reply["login"]) == (201, "Алёна")
    assert sign_in(site, "АЛЕНА").json["login"] == "Алёна"
    assert register(site, "алёна")[1]["error"]["code"] == "login_taken"
    assert register(site, "Алёна_Bot")[0] == 409
    assert Account.get(login="Алёна").password_hash.startswith("$argon2id$")
    assert not Token.select().where(Token.digest == reply["token"]).exists()


@pytest.mark.parametrize(
    ("stored", "ways"),
    [
        ("+79161234567", ["+7 (916) 123-45-67", "8 916 123 45 67", "79161234567", "916-123-45-67"]),
        ("+380501234567", ["050 123 45 67", "+38 (050) 123-45-67", "380501234567", "00380501234567"]),
    ],
)
def test_a_phone_number_signs_in_however_it_is_typed(site, stored, ways):
    register(site, "caller", phone=ways[0])
    assert Account.get(login="caller").phone == stored
    assert {sign_in(site, way).json["login"] for way in ways} == {"caller"}
    assert register(site, "other", phone=ways[1])[1]["error"]["code"] == "phone_taken"


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"login": "two words"}, "bad_login"),
        ({"login": "<b>"}, "bad_login"),
        ({"login": "\u3164"}, "bad_login"),
        ({"login": "x" * 41}, "bad_login"),
        ({"login": "89161234567"}, "bad_login"),
        ({"login": 5}, "invalid"),
        ({"password": "123"}, "bad_password"),
        ({"phone": "12"}, "bad_phone"),
    ],
)
def test_a_bad_registration_is_refused_with_its_cause(site, fields, code):
    status, reply = register(site, **{"login": "fine"} | fields)
    assert (status, reply["error"]["code"], Account.select().count()) == (400, code, 1)


def test_nobody_can_register_as_staff(site):
    register(site, "sly", role="organiser")
    assert Account.get(login="sly").role == "player"


def test_failed_sign_ins_lock_out_only_that_account_at_that_address(site):
    site.account("neighbour")
    assert [sign_in(site, "BOSS", "wrong").status_code for _ in range(11)] == [401] * 10 + [429]
    assert sign_in(site, "boss").status_code == 429
    assert sign_in(site, "boss", address="127.0.0.2").status_code == 200
    assert sign_in(site, "neighbour").status_code == 200


def test_a_whole_camp_signs_in_from_one_address(site):
    template = Account.get().password_hash
    rows = [{"login": f"p{n}", "login_key": f"p{n}", "password_hash": template, "created_at": 0} for n in range(150)]
    Account.insert_many(rows).execute()
    assert {sign_in(site, row["login"]).status_code for row in rows} == {200}


def test_organisers_can_close_registration(site):
    assert "/register" in site.browser().get("/").text
    site.browser("boss").post("/admin/settings/")
    assert (
        register(site, "late")[0]
        == site.browser().post("/register", login="late", password=PASSWORD).status_code
        == 403
    )
    assert "/register" not in site.browser().get("/").text


@pytest.mark.parametrize(
    ("wanted", "landing"),
    [("/signal", "/signal"), ("//other.test", "/"), ("/\\other.test", "/"), ("http://x.test", "/")],
)
def test_registration_returns_to_the_wanted_page_of_this_site_only(site, wanted, landing):
    browser = site.browser()
    form = {"csrf_token": browser.csrf_token, "login": "new", "password": PASSWORD}
    assert browser.client.post("/register", query_string={"next": wanted}, data=form).location == landing


def test_signing_out_ends_a_copied_cookie_too(site):
    browser, thief = site.browser("player1"), site.browser()
    thief.client.set_cookie("smena", browser.client.get_cookie("smena").value)
    assert thief.get("/profile").status_code == 200
    browser.post("/logout")
    assert thief.get("/profile").status_code == 302


def test_changing_the_password_needs_the_old_one_and_signs_other_devices_out(site):
    browser, other = site.browser("player1"), site.account("player1")
    assert "not your current" in browser.post("/profile/password", current="guess", password="brand new").text
    assert "is changed" in browser.post("/profile/password", current=PASSWORD, password="brand new").text
    assert (other.call("GET", "games")[0], sign_in(site, "player1", "brand new").status_code) == (401, 200)


@pytest.mark.storage
def test_an_organiser_creates_blocks_and_finds_people(site):
    console = site.browser("boss")
    assert "The password of Ёжик is" in console.post("/admin/people/new/", login="Ёжик", role="moderator").text
    assert "is taken" in console.post("/admin/people/new/", login="ёжик", role="player").text
    assert "Ёжик" in console.get("/admin/people/?search=ЁЖ").text
    assert "Ёжик" not in console.get("/admin/people/?search=Ё_Ё").text

    player = site.account("player1")
    console.post(f"/admin/people/edit/?id={Account.get(login='player1').id}", role="player", blocked="y")
    assert (player.call("GET", "games")[0], sign_in(site, "player1").status_code) == (401, 403)


def test_the_last_organiser_cannot_step_down(site):
    assert "only organiser" in site.browser("boss").post("/admin/people/edit/?id=1", role="player").text
    assert (Account.get_by_id(1).role, site.organiser.call("GET", "games")[0]) == (Role.ORGANISER, 200)
