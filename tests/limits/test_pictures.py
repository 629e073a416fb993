"""A few bytes can unpack into a gigabyte of pixels. The server's own process never holds them."""

import json
import re
import signal
import struct
import subprocess
import sys
import threading
import time
import zlib
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from pathlib import Path

import pytest
import requests
from PIL import ExifTags, Image

from runtime import child_process
from runtime.child_process import Children
from scenarios.refusals import Refusal
from tests.tournament.cups import open_cup

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux has this measure of memory")


def saved(image, kind, **options):
    image.save(content := BytesIO(), kind, **options)
    return content.getvalue()


def plain_png(width, height):
    """Black, and made without holding its pixels."""

    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    header = struct.pack(">IIBBBBB", width, height, 1, 0, 0, 0, 0)
    rows = zlib.compress(bytes((1 + (width + 7) // 8) * height))
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR" + header) + chunk(b"IDAT" + rows) + chunk(b"IEND")


def plain_webp(side):
    """A lossless picture of one colour is the same few bytes at any size, but for its header."""
    small = saved(Image.new("RGB", (8, 8)), "WEBP", lossless=True)
    return small[:21] + struct.pack("<I", (side - 1) | (side - 1) << 14) + small[25:]


def stored(site, content):
    media = site.smena.media
    return Image.open(media.find(1, media.add_image(1, BytesIO(content))))


def peak_mb(process):
    return int(re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{process.pid}/status").read_text())[1]) // 1024


@on_linux
def test_huge_screenshots_at_once_leave_the_server_small(server):
    (player, _) = players = server.players(2)
    game = open_cup(server.organiser, players)

    def report(content):
        command = json.dumps({"id": str(len(content)), "type": "report", "match": 1, "winner": player.login})
        reply = requests.post(
            f"{server.url}/api/v1/games/{game}/reports",
            {"command": command},
            files={"screenshot": content},
            headers={"Authorization": f"Bearer {player.token}", "Accept-Language": "en"},
        ).json()
        return reply.get("outcome") or reply["error"]["message"]

    before = peak_mb(server.process)
    with ThreadPoolExecutor() as pool:
        replies = list(pool.map(report, [plain_png(8000, 8000), plain_webp(8000), plain_webp(5000)]))
    assert peak_mb(server.process) - before < 100
    assert replies == ["reported", "The picture has over 24 megapixels.", "reported"]


def test_a_phones_64_megapixel_photo_is_taken_and_turned_upright(site):
    photo, exif = Image.new("L", (9248, 6936)), Image.Exif()
    photo.paste(255, (0, 0, 2000, 2000))
    exif[ExifTags.Base.Orientation] = 6
    upright = stored(site, saved(photo, "JPEG", exif=exif).ljust(25 * 2**20))
    assert (upright.size, upright.getpixel((1190, 10)), dict(upright.getexif())) == ((1200, 1600), (255,) * 3, {})


def test_a_clear_ground_becomes_white_down_to_the_last_row(site):
    drawing = Image.new("P", (6401, 301))
    drawing.putpalette([255, 0, 0, 0, 0, 0])
    drawing.paste(1, (0, 0, 3000, 301))
    flat = stored(site, saved(drawing, "PNG", transparency=0))
    columns = [flat.crop((x, 0, x + 1, flat.height)).getcolors() for x in (10, 1590)]
    assert columns == [[(flat.height, (0, 0, 0))], [(flat.height, (255, 255, 255))]]


@pytest.mark.parametrize(
    ("content", "cause"),
    [(plain_png(1, 70_000), "a side of over 65535"), (plain_png(300, 300)[:50], "not a picture")],
    ids=["a thread", "cut short"],
)
def test_an_odd_picture_is_refused_with_the_cause(site, content, cause):
    with pytest.raises(Refusal, match=cause):
        stored(site, content)


@on_linux
def test_a_child_that_passes_its_cap_is_refused():
    with Children(at_once=1, memory_mb=200).turn() as run, pytest.raises(Refusal, match="too much memory"):
        run(bytearray, 300 << 20)


def test_a_child_that_crashes_may_have_met_a_damaged_file():
    with Children(at_once=1, memory_mb=200).turn() as run, pytest.raises(Refusal, match="damaged, or needs too much"):
        run(signal.raise_signal, signal.SIGKILL)


def test_only_so_many_children_work_at_once_and_a_long_wait_is_refused(monkeypatch):
    children, inside, seen = Children(at_once=2, memory_mb=200), set(), []

    def take_turn(_):
        with children.turn():
            inside.add(threading.get_ident())
            time.sleep(0.05)
            seen.append(len(inside))
            inside.remove(threading.get_ident())

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(take_turn, range(6)))
    assert max(seen) == 2
    monkeypatch.setattr(child_process, "TURN_WAIT_S", 0)
    with children.turn(), children.turn(), pytest.raises(Refusal, match="too_many_files"):
        take_turn(0)


def test_a_child_that_reads_a_file_does_not_load_the_application():
    readers = "console.shifts.roster_file, console.questions.import_preview, console.dozor.preparing.sheet_preview"
    line = f"import sys, runtime.child_main, runtime.pictures, {readers}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", line], cwd=child_process.ROOT, text=True).split()
    assert {"flask", "runtime.services", "runtime.kinds.registry"} & set(loaded) == set()
