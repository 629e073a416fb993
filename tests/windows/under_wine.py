"""`make windows-check`: the newest zip in dist/ under Wine, from the double-click to the results and the stop.

The unpacked files are hers, untouched. What Wine 8 lacks is made up for in Wine's own folder and variables.
"""

import os
import re
import shutil
import socket
import subprocess
import time
from types import SimpleNamespace
from zipfile import ZipFile

import pytest
from openpyxl import load_workbook
from playwright.sync_api import expect

from tests.dozor.test_browser import send_code
from tests.support import server as patience
from tests.support.browser import Devices, download, follow, press
from tests.support.forking import ROOT
from tests.windows import steps
from tests.windows.laptop import FOLDER, Laptop
from tests.windows.steps import QUEST, heading
from windows.launcher.notes import BUILD_STAMP

PATIENCE_S = 300
# Rust's libraries ask Windows 10 for random bytes by this name.
STAND_IN = "LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"

# Wine also has libraries that a fresh Windows lacks, such as Visual C++'s, so running there does not prove this.
IN_WINDOWS_10 = re.compile(
    r"(api-ms-win-.+|advapi32|bcrypt|bcryptprimitives|cabinet|crypt32|gdi32|iphlpapi|kernel32|msi|msvcrt|ntdll|ole32"
    r"|oleaut32|propsys|psapi|rpcrt4|shlwapi|user32|version|winmm|ws2_32)\.dll"
)
EVERY_MODULE = """
import importlib, pkgutil
for top in ("console", "player", "runtime", "scenarios", "windows"):
    for found in pkgutil.walk_packages(importlib.import_module(top).__path__, top + "."):
        if found.name != "runtime.server.database_watch":  # for PostgreSQL
            importlib.import_module(found.name)
from scenarios.tournament.formats.pairing import Contender, pair
print(len(pair([Contender(seat, 0, seat, ()) for seat in (1, 2, 3, 4)])))
"""


class WineLaptop(Laptop):
    def __init__(self, folder, chromium):
        super().__init__(folder, chromium)
        self.browser.set_default_timeout(PATIENCE_S * 1000)
        prefix = folder / "wine"
        self.wine = {
            "WINEPREFIX": str(prefix),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "_wmi.pyd=d",  # Python's first question to WMI crashes Wine
            "PATH": f"{folder}:{os.environ['PATH']}",  # Wine opens an address with xdg-open
            "LC_CTYPE": "C.UTF-8",
            "TZ": "Europe/Kiev",
        }
        self._wine("wineboot", "--init")
        self._wine("winecfg", "-v", "win10")
        (definition := folder / "stand-in.def").write_text(STAND_IN)
        library = prefix / "drive_c/windows/system32/bcryptprimitives.dll"
        subprocess.run(["ld", "-m", "i386pep", "--shared", "--entry", "0", "-o", library, definition], check=True)
        self.data = next(prefix.glob("drive_c/users/*/AppData/Local")) / "Smena"

    def unpack(self, built_at):
        with ZipFile(max((ROOT / "dist").glob("Smena-*.zip"))) as archive:
            archive.extractall(program := self.folder / FOLDER / f"Смена {built_at}")
        if built_at != "1":
            next(program.rglob(BUILD_STAMP)).write_text(built_at)
        return program

    def python(self, source):
        return self._wine("wine", self.program / "program" / "python.exe", "-c", source, check=False)

    def close(self):
        super().close()
        subprocess.run(["wineserver", "--kill"], env=os.environ | self.wine, check=False)  # of this prefix only

    def _wine(self, *command, check=True):
        return subprocess.run(command, env=os.environ | self.wine, check=check, input=b"", capture_output=True)

    def _run(self, program, variables):
        """As Explorer does it: through the shell, with no terminal's streams."""
        command = ["wine", "start", "/wait", "/unix", program / "Smena.exe"]
        return self._spawn(command, self.folder, self.wine | variables)


@pytest.fixture
def laptop(tmp_path, chromium, monkeypatch):
    monkeypatch.setattr(patience, "PATIENCE_S", PATIENCE_S)
    expect.set_options(timeout=PATIENCE_S * 1000)
    laptop = WineLaptop(tmp_path, chromium)
    yield laptop
    laptop.close()


def timed(what, step):
    began = time.monotonic()
    page = step()
    heading(page).not_to_have_text("Smena is starting…")
    print(f"\n{what}: {time.monotonic() - began:.1f} s")
    return page


def demo_phones(console, devices):
    press(console, "New passwords")
    heading(console).to_have_text("Demo players")
    passwords = dict(row.split() for row in console.locator("tbody tr").all_inner_texts())
    follow(console, "Overview")
    return [devices.phone(login, passwords[login]) for login in ("demo1", "demo3")]


def play_point(phone, hint, *codes):
    press(phone, "We are here")
    expect(phone.locator("#hints")).to_contain_text(hint)
    for code in codes:
        send_code(phone, code)


def test_each_library_is_in_the_zip_or_in_windows(laptop):
    binaries = [path for path in laptop.program.rglob("*") if path.suffix in (".dll", ".exe", ".pyd")]
    headers = subprocess.run(["objdump", "-p", *binaries], check=True, capture_output=True).stdout.decode("latin-1")
    needed = set(re.findall(r"dll name: (\S+)", headers.lower()))
    assert "vcruntime140.dll" in needed
    assert [name for name in needed - {path.name.lower() for path in binaries} if not IN_WINDOWS_10.match(name)] == []


def test_its_python_loads_every_module_and_pairs_without_numpy(laptop):
    ran = laptop.python(EVERY_MODULE)
    assert ran.stdout.split() == [b"2"], ran.stderr.decode(errors="replace")


def test_a_quest_from_the_double_click_to_the_results(laptop, chromium):
    with socket.create_server(("127.0.0.1", laptop.port)):
        console = timed("The first start", laptop.double_click)
    port = steps.port_of(console)
    assert port > laptop.port
    steps.choose_password(console, steps.PASSWORD, "Open the console")
    devices = Devices(chromium, SimpleNamespace(port=port))
    hedgehogs, owls = phones = demo_phones(console, devices)
    steps.start_quest(console)
    address = steps.quest_line(console).locator("a.whole").get_attribute("href").replace("/admin", "")
    for phone in phones:
        phone.goto(address)
        play_point(phone, "Two codes", "7", "60")
        play_point(phone, "the bird")
    backup = shutil.copy(steps.back_up(console), laptop.folder / "копия.backup")

    heading(timed("A second double-click", laptop.double_click)).to_have_text("Overview")
    heading(laptop.double_click(newer := laptop.unpack("9"))).to_have_text("The older Smena is still running")
    send_code(owls, "сова")
    expect(owls.locator("#hints")).to_contain_text("smell of smoke")
    follow(console, "Restore a backup")
    steps.check_backup(console)
    expect(console.get_by_role("alert")).to_contain_text(QUEST)
    steps.finish_restoring(console)
    for phone in phones:
        expect(phone.locator("#hints")).to_contain_text("the bird")
        send_code(phone, "сова")
    play_point(hedgehogs, "Go on", "21", "13")
    play_point(owls, "Go on", "13")
    expect(hedgehogs.locator("#ending-place")).to_have_text("Place 1")
    expect(owls.locator("#ending-place")).to_have_text("Place 2")
    devices.close()
    assert devices.faults == []

    console = steps.reset_password(laptop, "новый пароль")
    follow(console, "Results and export")
    with download(console, console.get_by_role("link", name="XLSX").first).open("rb") as file:
        assert {"Hedgehogs (demo)", 75} <= {cell for row in load_workbook(file).active.values for cell in row}
    follow(console, "Overview")
    follow(console, "Stop Smena")
    steps.stop(laptop, console)
    steps.assert_closed(port)

    heading(timed("A later start", laptop.double_click)).to_have_text("Overview")
    older = laptop.launchers[-1]
    console = laptop.double_click(newer)
    expect(steps.quest_line(console)).to_contain_text("Finished")
    assert (older.wait(PATIENCE_S), steps.port_of(console)) == (0, port)
    follow(console, "Stop Smena")
    steps.stop(laptop, console)
    assert len(laptop.servers()) == 4
    assert "Traceback" not in laptop.log

    shutil.rmtree(laptop.data)
    laptop.browser.clear_cookies()
    console = laptop.double_click(newer)
    follow(console, "Restore a backup")
    steps.check_backup(console, backup)
    steps.finish_restoring(console)
    steps.sign_in(console)
    expect(steps.quest_line(console)).to_contain_text("Running")
