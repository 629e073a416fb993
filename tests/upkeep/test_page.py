"""The console's “Server” page."""

import re

import pytest
from playwright.sync_api import expect

from console.upkeep import state
from models import Account, AuditEntry, Game
from runtime.backups import safeguards
from runtime.backups.making import back_up
from runtime.backups.restoring import restore
from runtime.backups.stored_backups import Job, StoredBackups
from runtime.cluster.health import WorkerHealth
from runtime.settings import Settings
from tests.dozor.quests import quest_file
from tests.support.browser import fits_the_screen, press
from tests.support.server import eventually
from tests.tools.fixture import CARD

PAGE = "/admin/server/"
NAME = "smena-2027-07-01-210000.backup"


def shelved(site, passphrase=None):
    folder = StoredBackups(site.settings.data).folder
    folder.mkdir(exist_ok=True)
    back_up(site.settings, folder / NAME, site.now, passphrase)
    return folder / NAME


def test_the_button_makes_a_backup_that_is_downloaded_and_restored(server, devices, tmp_path):
    server.players(3)
    server.organiser.launch(quest_file())
    page = devices.phone("admin", server.printed_password("admin"))
    server.socket()
    page.goto(PAGE)
    expect(page.locator(".vitals")).to_contain_text("1Open connections")
    page.fill("#passphrase", "три ёжика")
    page.fill("#again", "три ёжика")
    press(page, "Make a backup")
    expect(page.locator("#shelf")).to_contain_text("with a passphrase")
    assert fits_the_screen(page)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    contents, _ = restore(Settings(tmp_path / "restored"), download.value.path(), "три ёжика")
    assert (contents.accounts, contents.games) == (4, 1)
    eventually(lambda: re.search(r"INFO .* Made the backup .* encrypted", server.output))
    assert "ёжика" not in server.output


def test_a_backup_is_listed_downloaded_and_deleted_on_the_record(site):
    console = site.browser("boss")
    assert "No backup is kept here yet" in console.get(PAGE).text
    console.post(PAGE)
    link = eventually(lambda: re.search(r'href="([^"]+\.backup)"', console.get(PAGE).text))[1]
    download = console.get(link)
    assert (download.data[:2], download.headers["Cache-Control"]) == (b"PK", "no-store")
    assert "No backup is kept here yet" in console.post(f"{link}/delete").text
    assert console.get(link).status_code == console.get(f"{PAGE}backups/last.json").status_code == 404
    assert [entry.template.split()[0] for entry in AuditEntry.select().order_by(AuditEntry.id)] == [
        "Started",
        "Downloaded",
        "Deleted",
    ]


@pytest.mark.sqlite_only
def test_the_page_says_why_there_is_no_backup(site):
    console, data = site.browser("boss"), site.settings.data
    assert "The two passphrases differ." in console.post(PAGE, passphrase="one", again="another").text
    with safeguards.turn(data):
        StoredBackups(data).note_job(Job(percent=40))
        assert 'value="40"' in console.get(PAGE).text
        assert "Another backup is being made" in console.post(PAGE).text
    assert "was interrupted" in console.get(PAGE).text
    (data / ".scratch").write_text("in the way")
    console.post(PAGE)
    eventually(lambda: "The backup failed. Cannot read or write" in console.get(PAGE).text)


@pytest.mark.sqlite_only
def test_payout_details_cross_the_wifi_only_under_a_passphrase(site):
    console, from_afar = site.browser("boss"), {"environ_overrides": {"REMOTE_ADDR": "192.168.1.20"}}
    link = f"{PAGE}backups/{shelved(site).name}"
    assert console.get(link, **from_afar).status_code == 200
    site.smena.payouts.store(Account.get(), CARD)
    assert (console.get(link).status_code, console.get(link, **from_afar).status_code) == (200, 403)
    shelved(site, "three hedgehogs")
    assert console.get(link, **from_afar).status_code == 200


def test_it_shows_the_last_backup_and_games_that_a_fault_has_stopped(site):
    site.organiser.create(quest_file(teams=[]))
    Game.update(suspended_at=site.now, fault="KeyError").execute()
    back_up(site.settings, site.settings.data.parent / "by-hand.backup", site.now)
    site.now += 3 * 3600 * 1000
    page = site.browser("boss").get(PAGE).text
    assert all(words in page for words in ("3 hours ago", "Ночной дозор", "KeyError"))


@pytest.mark.sqlite_only
def test_it_warns_of_lag_a_full_disk_and_a_silent_redis(site, monkeypatch):
    console = site.browser("boss")
    monkeypatch.setattr(state, "LITTLE_ROOM_MB", 0)
    assert "working normally" in console.get(PAGE).text
    workers = [WorkerHealth("a:1", 0, 70, 3, True), WorkerHealth("a:2", 0, 80, 2500, False)]
    monkeypatch.setattr(site.smena.health, "report", lambda: workers)
    monkeypatch.setattr(state, "LITTLE_ROOM_MB", 10**12)
    page = console.get(PAGE).text
    assert all(words in page for words in (">150<", "2500 ms", "falling behind", "nearly full", "Redis does not"))
    assert "working normally" not in page
