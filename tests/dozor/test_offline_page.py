"""A quest's page with no signal, and what it leaves on a phone."""

import re
import subprocess
import sys

import pytest
from playwright.sync_api import Error, expect

from runtime.web import assets
from tests.dozor.quests import quest_file
from tests.dozor.test_browser import picture, send_code
from tests.support.api import PASSWORD
from tests.support.browser import press
from tests.support.forest import Forest
from tests.support.server import SMENA, eventually

both = pytest.mark.parametrize("forest", ["secure", "plain"], indirect=True)
UPGRADED = (
    f"import sys; sys.path.insert(0, {SMENA[1]!r}.removesuffix('app.py')); import app; "
    "from runtime.server.serving import patch; patch(); "
    "from runtime.web import assets; assets.version = lambda: 'upgraded'; app.main()"
)


@pytest.fixture
def forest(chromium, server, request):
    forest = Forest(chromium, server, secure=request.param == "secure")
    yield forest
    forest.close()
    assert forest.faults == []


def start_with_a_picture(server, forest):
    server.players(3)
    game = server.organiser.create(quest_file())
    console = forest.desktop("admin", server.printed_password("admin"))
    console.goto("/admin/dozor/points/edit/?id=1")
    console.set_input_files("#point_image", picture())
    press(console, "Save")
    console.close()
    for status in ("WAITING_ACTIVE", "ACTIVE"):
        server.organiser.set_status(game, status)
    return game


def seconds_left(phone):
    minutes, seconds = phone.inner_text("#timer").split(":")
    return int(minutes) * 60 + int(seconds)


def reopen(forest, phone, address):
    """By a reload where a browser allows that, or else as from a bookmark."""
    if forest.secure:
        phone.reload()
        return phone
    tab = phone.context.new_page()
    phone.close()
    tab.goto(address)
    return tab


def sign_in(phone, login):
    phone.goto("/login")
    phone.fill("#login", login)
    phone.fill("#password", PASSWORD)
    phone.press("#password", "Enter")
    phone.wait_for_url(lambda url: "/login" not in url)


@both
def test_the_page_opens_with_no_signal_with_its_hint_picture_clock_and_waiting_codes(server, forest):
    game, phone = start_with_a_picture(server, forest), forest.phone("player1")
    forest.open_game(phone, game)
    expect(phone.locator("#hints img")).to_have_js_property("naturalWidth", 64)
    if forest.secure:
        eventually(lambda: phone.evaluate("caches.match(document.querySelector('#hints img').src).then(Boolean)"))
        phone.context.new_cdp_session(phone).send("Network.clearBrowserCache")
    forest.lose_signal(phone)
    send_code(phone, "мимо")
    left = seconds_left(phone)

    phone = reopen(forest, phone, f"/games/{game}")
    expect(phone.locator("#hints")).to_have_text("Коды синего цвета")
    expect(phone.locator("#hints img")).to_have_js_property("naturalWidth", 64)
    expect(phone.locator("#attempts")).to_contain_text("мимо")
    assert left - 60 < seconds_left(phone) <= left < 900

    camera = phone.context.new_page()
    camera.goto(f"/games/{game}#code=СОВА17")
    expect(camera.locator("#queued")).to_contain_text("мимо, СОВА17")
    forest.find_signal(phone)
    expect(phone.locator("#hints")).to_have_text("Под корнями")
    expect(phone.locator("#score")).to_have_text("9")


@pytest.mark.parametrize("forest", ["plain"], indirect=True)
def test_over_plain_http_a_reload_is_questioned_and_a_lost_page_comes_back_by_back_and_forward(server, forest):
    server.players(3)
    game, phone = server.organiser.launch(quest_file()), forest.phone("player1")
    forest.open_game(phone, game)
    forest.lose_signal(phone)
    expect(phone.locator("#offline")).to_contain_text("Do not reload the page.")
    phone.click("#code")
    asked = []
    phone.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.accept()))
    with pytest.raises(Error, match="net::ERR"):
        phone.reload()
    assert asked == ["beforeunload"]

    phone.wait_for_url(re.compile("^chrome-error"))
    with pytest.raises(Error, match="net::ERR"), phone.expect_event("framenavigated"):
        phone.go_back()
    phone.wait_for_timeout(300)
    phone.go_forward()
    expect(phone.locator("#hints")).to_have_text("Коды синего цвета")


@both
@pytest.mark.parametrize("signs_out", [True, False])
def test_nothing_of_one_player_stays_for_the_next(server, forest, signs_out):
    game, phone = start_with_a_picture(server, forest), forest.phone("player1")
    forest.open_game(phone, game)
    photo = phone.get_attribute("#hints img", "src")
    server.organiser.send(game, "pause")
    send_code(phone, "тайна")
    assert "тайна" in phone.evaluate("JSON.stringify(localStorage)")
    server.account("stranger")

    if signs_out:
        phone.goto("/profile")
        press(phone, "Sign out")
    else:
        sign_in(phone, "stranger")
    eventually(lambda: not any(cookie["name"] == "smena_handover" for cookie in phone.context.cookies()))
    phone.wait_for_load_state("networkidle")
    assert phone.evaluate("Object.keys(localStorage)") == ["smena:owner"]
    assert phone.evaluate("window.caches?.keys() ?? []") == []
    forest.wifi.reaches = False
    for address in (photo, f"/games/{game}"):
        with pytest.raises(Error, match="net::ERR"):
            phone.context.new_page().goto(address)


@pytest.mark.parametrize("forest", ["plain"], indirect=True)
def test_signing_in_again_keeps_ones_own_codes_and_another_sign_in_closes_an_open_tab(server, forest):
    server.players(3)
    game, phone = server.organiser.launch(quest_file()), forest.phone("player1")
    forest.open_game(phone, game)
    server.organiser.send(game, "pause")
    send_code(phone, "тайна")
    sign_in(phone, "player1")
    forest.open_game(phone, game)
    expect(phone.locator("#attempts")).to_contain_text("тайна")

    sign_in(phone.context.new_page(), "player3")
    expect(phone.locator("#playing-for")).to_have_text("Совы")
    expect(phone.locator("#attempts li")).to_have_count(0)


@both
def test_an_upgrade_leaves_no_stale_page(server, forest):
    server.players(3)
    game, phone = server.organiser.launch(quest_file()), forest.phone("player1")
    forest.open_game(phone, game)
    phone.goto("/")
    server.kill()
    server._launch, server._command[:2] = subprocess.Popen, (sys.executable, "-c", UPGRADED)
    server.start()

    phone.goto(f"/games/{game}")
    expect(phone.locator("script[src$='dozor/game.js']")).to_have_attribute("src", re.compile("/upgraded/"))
    expect(phone.locator("#hints")).to_have_text("Коды синего цвета")
    if forest.secure:
        files = "caches.open('smena').then((cache) => cache.keys()).then((all) => all.map(({url}) => url))"
        eventually(lambda: set(re.findall(r"/static/(\w+)", str(phone.evaluate(files)))) == {"upgraded"})


def test_a_sign_in_does_not_empty_the_cache_of_static_files(site):
    browser = site.browser("player1")
    for name in ("js/dom.js", "css/theme.css"):
        assert browser.get(f"/static/{assets.version()}/{name}").headers["Vary"] == "Accept-Encoding"


def test_only_a_players_bare_copy_may_be_cached(site):
    site.players(3)
    game = site.organiser.launch(quest_file())
    player, keep = site.browser("player1"), {"X-Keep": "cache"}
    copy = player.get(f"/games/{game}", headers=keep)
    assert copy.cache_control.private
    assert "Cookie" in copy.vary
    assert "синего" not in copy.text
    assert player.get(f"/games/{game}").cache_control.no_store
    assert player.get(f"/games/{game}", headers={"X-Keep": "worker"}).cache_control.no_store
    site.organiser.set_status(game, "FINISHED")
    assert player.get(f"/games/{game}", headers=keep).cache_control.no_store
