import re
from datetime import UTC, datetime

import pytest

from models import Game
from runtime import addresses
from runtime.settings import Settings
from tests.dozor.quests import quest_file

RULES = {"title": "Квест", "settings-advance": "when_solved", "settings-wrong_per_minute": "20"}


def instant(text):
    return round(datetime.fromisoformat(text).replace(tzinfo=UTC).timestamp() * 1000)


@pytest.mark.parametrize(
    ("typed", "zone", "utc"),
    [
        ("2028-01-15T21:00", "Europe/Kyiv", "2028-01-15T19:00"),
        ("2028-07-15T21:00", "Europe/Kyiv", "2028-07-15T18:00"),
        ("2028-01-15T21:00", "GMT+3", "2028-01-15T18:00"),
    ],
)
def test_the_start_time_is_read_in_its_zone(site, typed, zone, utc):
    site.browser("boss").post("/admin/dozor/new/", RULES, start=typed, timezone=zone)
    assert Game.get().starts_at == instant(utc)


def test_a_time_that_daylight_saving_skips_is_queried(site):
    page = site.browser("boss").post("/admin/dozor/new/", RULES, start="2028-03-26T03:30", timezone="Europe/Kyiv")
    assert (page.status_code, Game.select().count()) == (400, 0)
    assert "Which time did you mean?" in page.text


def test_the_console_says_how_soon_it_starts(site):
    reply = site.browser("boss").get("/admin/games/when?time=2027-07-02T00:00&zone=Europe/Kyiv").json
    assert reply == {"ok": True, "text": "Starts in 3 hours."}


def test_a_game_saved_unchanged_keeps_its_instant(site):
    """Even in the second of autumn's two equal hours, and with seconds that the form does not show."""
    game = site.organiser.create(quest_file(teams=[], starts_at="2027-10-31T03:30:15+02:00", timezone="Europe/Kyiv"))
    console = site.browser("boss")
    shown = re.search(r'id="start"[^>]* value="([^"]+)"', console.get(f"/admin/dozor/edit/?id={game}").text)[1]
    console.post(f"/admin/dozor/edit/?id={game}", RULES, start=shown, timezone="Europe/Kyiv", status="ACTIVE")
    view = site.organiser.view(game)
    assert (shown, view["title"], view["status"]) == ("2027-10-31T03:30", "Квест", "DEVELOP")
    assert view["starts_at"] == instant("2027-10-31T01:30:15")
    assert "31 October 2027, 03:30 (Europe/Kyiv)" in console.get("/admin/dozor/").text


@pytest.mark.parametrize(
    ("settings", "seen_as", "expected"),
    [
        ({}, "http://localhost:8000/", "http://192.0.2.7:8000"),
        ({}, "http://127.0.0.1:81/", "http://192.0.2.7:81"),
        ({}, "http://camp.test:8000/", "http://camp.test:8000"),
        ({"public_url": "https://games.test"}, "http://localhost:8000/", "https://games.test"),
        ({"host": "127.0.0.1"}, "http://localhost:8000/", None),
    ],
)
def test_no_qr_code_says_localhost(tmp_path, monkeypatch, settings, seen_as, expected):
    monkeypatch.setattr(addresses, "lan_hosts", lambda: ["192.0.2.7"])
    assert addresses.phone_url(Settings(tmp_path, **settings), seen_as) == expected
