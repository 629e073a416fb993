"""The console as the author of a city quest meets it."""

import pytest
from playwright.sync_api import expect

from tests.dozor.city import city_quest
from tests.support.browser import press
from tests.support.forms import OpenForm, text_of
from tests.support.server import Server


@pytest.fixture
def console(site):
    console = site.browser("boss")
    OpenForm(console, "/admin/", "city").send()
    return console


@pytest.fixture
def server(tmp_path):
    """A rented one, whose clock is on UTC."""
    server = Server(tmp_path, SMENA_TIMEZONE="UTC")
    yield server
    server.close()


@pytest.fixture
def players(site):
    return site.players(3)


def test_announcing_from_the_overview_shows_what_the_site_cannot_do(site, console, players):
    game = site.organiser.create(city_quest())
    page = OpenForm(console, "/admin/", "WAITING_ACTIVE").send()
    assert page.request.path == f"/admin/games/{game}"
    assert text_of(page).count("only to a site on HTTPS") == 1
    site.organiser.set_status(game, "ACTIVE")
    assert "only to a site on HTTPS" not in text_of(console.get(f"/admin/games/{game}"))


def test_an_announced_quest_can_still_be_played_alone(site, console, players):
    game = site.organiser.set_status(site.organiser.create(city_quest()), "WAITING_ACTIVE")
    assert "Solo run" in text_of(OpenForm(console, f"/admin/games/{game}", "solo").send())
    assert players[0].view(game)["status"] == "WAITING_ACTIVE"


@pytest.mark.parametrize(("starts_at", "asks"), [("2099-07-01T21:00:00+03:00", True), (None, False)])
def test_start_asks_first_if_the_quest_would_start_by_itself_later(site, console, players, starts_at, asks):
    game = site.organiser.create(city_quest(starts_at=starts_at))
    site.organiser.set_status(game, "WAITING_ACTIVE")
    assert ("Its start time has not come" in console.get(f"/admin/games/{game}").text) == asks


def test_a_draft_warns_of_a_code_that_its_point_gives_away(site, console, players):
    points = [{"title": "Старое депо", "point_hint": "На воротах", "codes": [{"value": "ДЕПО"}]}]
    game = site.organiser.create(city_quest(points=points))
    assert "gives a code away at: Старое депо." in text_of(console.get(f"/admin/games/{game}"))


def test_corrections_name_no_points_where_time_decides(site, console, players):
    game = site.organiser.launch(city_quest())
    players[0].send(game, "enter_code", point=1, code="МОСТ7")
    accepting = text_of(console.get(f"/admin/dozor/live/accept/?id={game}&point=1&code=МОСТ7"))
    assert "На мосту, 2+: МОСТ1" in accepting
    assert "gains a code" in accepting
    assert "Accept “МОСТ7”" in accepting
    assert [words for words in ("(+", "Points") if words in accepting] == []
    site.organiser.send(game, "accept_code", point=1, code="МОСТ7", points=1, instead_of="МОСТ1", keep_old=True)
    assert [notice["text"] for notice in players[0].view(game)["notices"]] == ["Judged again: МОСТ7."]
    assert "+1" not in text_of(console.get(f"/admin/dozor/log/?id={game}"))
    assert "scores" not in text_of(console.get(f"/admin/dozor/live/withdraw/?id={game}&point=1"))


def test_a_city_site_gives_no_advice_about_a_camps_laptop_or_shifts(site, console, players):
    game = site.organiser.create(city_quest())
    pages = text_of(console.get(f"/admin/games/{game}")) + text_of(console.get(f"/admin/game-files/copy?id={game}"))
    assert "Check the mobile signal" in pages
    assert [words for words in ("lid", "shift", "mobile data off") if words in pages] == []


def test_a_server_on_utc_gives_a_new_game_its_authors_zone(server, devices):
    console = devices.desktop("admin", server.printed_password("admin"), timezone_id="Asia/Yekaterinburg")
    console.goto("/admin/dozor/new/")
    expect(console.locator("#timezone")).to_have_value("Asia/Yekaterinburg")
    console.fill("#title", "Ночной город")
    console.select_option("#timezone", "UTC")
    press(console, "Save")
    console.get_by_role("link", name="Title, time and rules").click()
    expect(console.locator("#timezone")).to_have_value("UTC")
