"""The game in tug/ is laid over a copy of the source and put in the three lists. Nothing else is edited."""

import json
import shutil
import sys
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest
from openpyxl import load_workbook
from playwright.sync_api import expect

from tests.support.browser import confirm, download, follow, press
from tests.support.server import ROOT, Server

GAME = Path(__file__).with_name("tug")
SOURCE = ("console", "player", "runtime", "scenarios", "static", "templates")
LINES = {
    "runtime/kinds/registry.py": ("from runtime.kinds.tug.kind import TugKind", "TugKind()"),
    "player/kinds.py": ("from player import tug", "tug.GAME"),
    "console/kinds.py": ("from console import tug", "tug.GAME"),
}
CHEER = "Яга тянет сильнее всех"


def lay_out(folder):
    for name in SOURCE:
        shutil.copytree(ROOT / name, folder / name)
    for name in ("app.py", "models.py"):
        shutil.copy(ROOT / name, folder)
    assert [path for path in GAME.rglob("*.*") if (folder / path.relative_to(GAME)).exists()] == []
    shutil.copytree(GAME, folder, dirs_exist_ok=True)
    for name, (imported, entry) in LINES.items():
        before, after = (folder / name).read_text("utf-8").split("\n]\n")
        (folder / name).write_text(f"{imported}\n{before}\n    {entry},\n]\n{after}", "utf-8")


@pytest.fixture
def server(tmp_path):
    lay_out(source := tmp_path / "source")
    server = Server(tmp_path, command=(sys.executable, source / "app.py"), PYTHONPATH=str(source))
    yield server
    server.close()
    assert "Traceback" not in server.output, server.output


def table(file):
    return list(load_workbook(BytesIO(Path(file).read_bytes())).active.values)


def write_it(desk):
    desk.goto("/admin/")
    follow(desk, "Create a game")
    desk.locator(".new-games").get_by_role("link", name="Tug of war").click()
    desk.fill("#title", "Канат")
    press(desk, "Save")
    press(desk, "Add the shift’s 2 teams")
    press(desk, "Rehearse")
    expect(desk.locator("#places li")).to_have_count(2)
    follow(desk, "Канат")
    press(desk, "Announce")
    press(desk, "Start")


def play_it(devices, desk, card):
    phone, screen = devices.phone(), devices.desktop()
    phone.goto(f"/card#{card}")
    follow(phone, "Play")
    screen.goto(desk.get_by_role("link", name="Open the projector page").get_attribute("href"))
    phone.get_by_label("Cheer").fill(CHEER)
    press(phone, "Pull")
    expect(phone.locator("#cheer")).to_have_text(CHEER)

    desk.fill("#message-text", "Держитесь")
    desk.select_option("#message-team", "Совы")
    press(desk, "Send")
    expect(phone.locator("#messages")).to_contain_text("Держитесь")
    for pulls in "123":
        press(desk, "Pull for Радисты")
        expect(phone.locator("#standings li", has_text="Радисты")).to_have_text(f"Радисты{pulls}")
    expect(screen.locator("#picture li").first).to_contain_text("Радисты")
    phone.goto("/profile")
    expect(phone.get_by_text("Place 2")).to_be_visible()


def count_it(desk):
    follow(desk, "Results and export")
    assert table(download(desk, desk.get_by_role("link", name="XLSX").first))[1:] == [
        (1, "Радисты", 3, None, None),
        (2, "Совы", 1, "yaga", "Баба Яга"),
    ]
    follow(desk, "Standings of the shift")
    desk.get_by_label("Канат").check()
    press(desk, "Save")
    lines = table(download(desk, desk.locator("#teams").get_by_role("link", name="XLSX").first))
    assert lines[1:] == [(1, "Радисты", 10, 10), (2, "Совы", 8, 8)]
    follow(desk, "Audit log")
    expect(desk.get_by_text("Pulled for “Радисты”")).to_have_count(3)


def erase_it(desk):
    desk.goto("/admin/shifts/1")
    confirm(desk, "End the shift")
    follow(desk, "Erase personal data")
    desk.get_by_label("I understand").check()
    press(desk, "Erase for good")
    expect(desk.get_by_text("The personal data is erased.")).to_be_visible()


def test_it_gets_a_page_a_projector_results_standings_an_export_and_erasure(server, devices):
    boss = server.organiser
    (child,) = boss.ok("POST", "roster", {"players": [{"login": "yaga", "name": "Баба Яга", "team": "Совы"}]})[
        "players"
    ]
    desk = devices.desktop("admin", server.printed_password("admin"))
    desk.goto("/admin/teams/new/")
    desk.fill("#name", "Радисты")
    press(desk, "Save")
    write_it(desk)
    play_it(devices, desk, child["card"])
    count_it(desk)

    desk.goto("/admin/games/1")
    with ZipFile(download(desk, desk.get_by_role("link", name="Export as a file"))) as archive:
        file = json.loads(archive.read("game.json"))
    assert file["teams"] == [{"name": "Радисты"}, {"name": "Совы"}]
    assert boss.ok("POST", "games", file)["kind"] == "tug"
    assert "TugPublic" in boss.ok("GET", "openapi.json")["components"]["schemas"]

    erase_it(desk)
    assert boss.view(1)["public"]["cheer"] == "…"
    assert [line["score"] for line in boss.view(1)["public"]["standings"]] == [3, 1]
    assert not any(CHEER.encode() in path.read_bytes() for path in server.data.glob("smena.db*"))
