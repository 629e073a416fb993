"""What is too large or too many is refused with its cause, and leaves nothing behind."""

import errno
import os
import shutil
import struct
import zlib
from io import BytesIO

import pytest
from limits import parse
from werkzeug import formparser
from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

from models import Game
from runtime import new_game_limit
from runtime.accounts import sign_ins
from runtime.kinds.boom import tables
from runtime.media import MEGABYTE
from runtime.web.forms import LINE_LENGTH
from runtime.web.incoming import FORM_PARTS
from runtime.web.uploads import BODY_MB
from tests.boom.quizzes import quiz_file
from tests.knockout.test_videos import VIDEOS
from tests.tournament.cups import picture

VIDEO = (VIDEOS / "plain.mp4").read_bytes() + bytes(MEGABYTE)


def test_a_body_past_the_limit_is_refused_and_the_limit_is_named(site):
    status, reply = site.organiser.call("POST", "games", bytes(BODY_MB * MEGABYTE + 1))
    assert (status, reply["error"]["message"]) == (413, "What you sent is larger than 2 MB.")


def test_a_flood_of_faults_is_counted_and_not_listed(site):
    _, reply = site.organiser.call("POST", "games", quiz_file() | dict.fromkeys(map(str, range(30_000)), 0))
    assert reply["error"]["message"] == "Too many values are wrong to list them: 30000."


def test_a_form_has_only_so_many_fields_and_a_line_only_so_many_characters(site):
    browser = site.browser()
    crowded = browser.post("/login", dict.fromkeys(map(str, range(FORM_PARTS)), ""))
    assert (crowded.status_code, "at most 5000 fields" in crowded.text) == (413, True)
    assert "2000 characters" in browser.post("/login", login="x" * (LINE_LENGTH + 1), password="x").text


def test_text_that_comes_as_a_file_is_refused(site):
    assert site.browser("boss").post("/admin/teams/new/", name=(BytesIO(b"x"), "x.txt")).status_code == 400


def test_a_part_with_no_name_is_ignored(site):
    body = b"--b\r\nContent-Disposition: form-data\r\n\r\nx\r\n--b--\r\n"
    status, _ = site.organiser.call(
        "POST", "games/1/reports", body, **{"Content-Type": "multipart/form-data; boundary=b"}
    )
    assert status == 400


def test_a_small_file_with_too_many_pixels_is_refused_unread(site):
    header = b"IHDR" + struct.pack(">IIBBBBB", 9000, 9000, 8, 2, 0, 0, 0)
    huge = picture()[:12] + header + struct.pack(">I", zlib.crc32(header)) + picture()[33:]
    page = site.browser("boss").post("/admin/tournament-options/", {"banner_image-upload": (BytesIO(huge), "a.png")})
    assert "over 64 megapixels" in page.text


def test_a_host_has_only_so_many_open_tables(site, monkeypatch):
    monkeypatch.setattr(tables, "MOST_OPEN", 2)
    host, other = site.players(2)
    first, _ = host.create(quiz_file()), host.create(quiz_file())
    assert host.call("POST", "games", quiz_file())[1]["error"]["code"] == "too_many_open_games"
    assert Game.select().count() == 2
    other.create(quiz_file())
    host.set_status(first, "CANCELLED")
    host.create(quiz_file())
    assert host.refused(first, "set_status", status="WAITING_ACTIVE", reset=True) == (409, "too_many_open_games")


def test_a_table_that_was_left_for_a_day_is_cancelled(site):
    host, guest = site.players(2)
    left, paused, visited = (host.create(quiz_file(names)) for names in (None, ["Аня"], None))
    host.send(host.set_status(paused, "ACTIVE"), "pause")
    ahead = host.create(quiz_file() | {"starts_at": "2199-01-01T20:00"})
    organisers = site.organiser.set_status(site.organiser.create(quiz_file()), "WAITING_ACTIVE")
    site.restart(after_s=tables.ABANDONED_AFTER_MS / 1000 - 120)
    guest.send(visited, "join")
    site.wait(1)
    assert host.view(left)["status"] == "WAITING_ACTIVE"
    site.wait(180)
    statuses = [host.view(game)["status"] for game in (left, paused, visited, ahead, organisers)]
    assert statuses == ["CANCELLED"] * 2 + ["WAITING_ACTIVE"] * 3


def test_a_player_opens_only_so_many_games_an_hour_and_an_organiser_any_number(site, monkeypatch):
    monkeypatch.setattr(new_game_limit, "NEW_GAMES", parse("2/hour"))
    host, browser = site.account("host"), site.browser("host")
    table = host.set_status(host.create(quiz_file()), "CANCELLED")
    assert [browser.post("/duel/practice").status_code for _ in range(2)] == [200, 200]  # the same game twice
    assert browser.post("/knockout/practice").status_code == 429
    assert host.call("POST", "games", quiz_file())[1]["error"]["code"] == "too_many_new_games"
    assert host.refused(table, "set_status", status="WAITING_ACTIVE", reset=True) == (429, "too_many_new_games")
    for _ in range(3):
        site.organiser.create(quiz_file())


def test_one_sign_in_too_many_ends_the_oldest(site, monkeypatch):
    monkeypatch.setattr(sign_ins, "MOST_SIGN_INS", 2)
    callers = [site.account("player") for _ in range(3)]
    assert [caller.call("GET", "me")[0] for caller in (*callers, site.organiser)] == [401, 200, 200, 200]


def test_registration_ends_at_the_limit_of_accounts_and_an_organiser_can_still_add_people(site, monkeypatch):
    monkeypatch.setattr(sign_ins, "MOST_ACCOUNTS", 2)
    replies = [
        site.anonymous.call("POST", "accounts", {"login": name, "password": name * 3}) for name in ("one", "two")
    ]
    assert (replies[0][0], replies[1][0], replies[1][1]["error"]["code"]) == (201, 409, "registration_full")
    assert "limit of 2 accounts" in site.browser().post("/register", login="two", password="twotwo").text
    site.organiser.ok("POST", "roster", {"players": [{"login": "two"}]})


def no_room(*_, **__):
    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


def half_a_copy(source, target):
    target.write(source.read(1000))
    no_room()


@pytest.mark.sqlite_only
@pytest.mark.parametrize(
    ("path", "field", "content", "failing"),
    [
        ("/admin/tournament-options/", "banner_image-upload", picture(), (os, "fsync", no_room)),
        ("/admin/videos/1", "video", VIDEO, (shutil, "copyfileobj", half_a_copy)),
        ("/admin/videos/1", "video", VIDEO, (formparser.SpooledTemporaryFile, "rollover", no_room)),
        ("/admin/shifts/import/", "file", "Имя\nИван Петров".encode(), (os, "fsync", no_room)),
    ],
    ids=["a picture", "a video", "a video on its way in", "an import's preview"],
)
def test_a_full_disk_during_an_upload_is_named_and_leaves_no_file(site, monkeypatch, path, field, content, failing):
    def files():
        return {each: each.stat().st_size for each in site.settings.data.glob("*/**/*") if each.is_file()}

    console = site.browser("boss")
    console.post("/admin/videos/1", video=(BytesIO(VIDEO[:-1]), "old.mp4"))
    before, token = files(), console.csrf_token
    body = {"csrf_token": token, field: FileStorage(BytesIO(content), "new")}
    boundary, encoded = encode_multipart(body)
    monkeypatch.setattr(*failing)
    page = console.client.post(path, data=encoded, content_type=f"multipart/form-data; boundary={boundary}")
    assert (page.status_code, "disk is full" in page.text) == (503, True)
    assert files() == before != {}
