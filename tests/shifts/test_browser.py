"""From a spreadsheet to a running quest, with a card read off the printed page."""

import subprocess

import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tests.importing.files import workbook
from tests.shifts.camp import by_card, enrol
from tests.support.browser import first_load_bytes, fits_the_screen, follow, press
from tests.support.server import eventually

GNOMES = [["Имя", "Фамилия", "Отряд"], *([f"Гном {n}", "Подгорный", n % 6 + 1] for n in range(150))]


def scanned(page, folder):
    """The number of sheets, and the links in the QR codes of the first."""
    page.pdf(path=folder / "cards.pdf", prefer_css_page_size=True)
    subprocess.run(
        ["pdftoppm", "-r", "150", "-gray", "-l", "1", "-singlefile", "cards.pdf", "sheet"], cwd=folder, check=True
    )
    sheets = (folder / "cards.pdf").read_bytes().count(b"/Type /Page\n")
    found = zxingcpp.read_barcodes(Image.open(folder / "sheet.pgm"))
    return sheets, [code.text for code in found]


def test_from_a_spreadsheet_to_a_running_quest(server, devices, tmp_path):
    desk = devices.desktop("admin", server.printed_password("admin"))
    follow(desk, "Import the roster")
    desk.set_input_files("#file", {"name": "list.xlsx", "mimeType": "application/zip", "buffer": workbook(GNOMES)})
    press(desk, "Show a preview")
    press(desk, "Save the roster")
    follow(desk, "Print the cards")
    expect(desk.locator(".login-card")).to_have_count(150)
    sheets, links = scanned(desk, tmp_path)
    assert (sheets, len(set(links))) == (19, 8)
    follow(desk, "Back")
    follow(desk, "New quest")
    desk.fill("#title", "Ночной дозор")
    desk.check("#roster_only")
    press(desk, "Save")
    press(desk, "Add the shift’s 6 teams")
    follow(desk, "Add a point")
    desk.fill("#title", "Маяк")
    desk.fill("#transit_hint", "Идите на свет")
    desk.fill("#codes-0-value", "СОВА17")
    press(desk, "Save")
    press(desk, "Announce")
    press(desk, "Start")

    phone, asked = devices.phone(), []
    phone.on("request", lambda request: asked.append(request.url.partition("#")[0] + str(request.headers)))
    phone.goto(links[0])
    follow(phone, "Play")
    expect(phone.get_by_text("Идите на свет", exact=True)).to_be_visible()
    assert links[0].partition("#")[2] not in str(asked)


def test_a_lost_card_is_replaced_and_a_player_is_moved(server, devices):
    cards = enrol(server)
    finder = server.socket(by_card(server, cards["yaga"]))
    desk = devices.phone("admin", server.printed_password("admin"))
    desk.goto("/admin/shifts/1")
    assert fits_the_screen(desk)
    desk.get_by_role("checkbox", name="Баба Яга").check()
    desk.get_by_label("The team to move them to").select_option(label="Совы")
    press(desk, "Move them")
    expect(desk.get_by_text("yaga · Совы")).to_be_visible()
    desk.get_by_role("checkbox", name="Баба Яга").check()
    press(desk, "Replace the cards")
    desk.get_by_role("dialog").get_by_role("button", name="Replace the cards").click()
    code = desk.locator(".login-card .code").inner_text()
    eventually(lambda: not finder.client.connected)

    desk.goto(f"/card#{code}")
    expect(desk.get_by_text("This phone is signed in as admin")).to_be_visible()

    phone = devices.phone()
    assert first_load_bytes(phone, "/card") < 60_000
    phone.goto(f"/card#{cards['yaga']}")
    expect(phone.get_by_text("No card has this code")).to_be_visible()
    phone.fill("#card", code.lower().replace("-", ""))
    press(phone, "Sign in")
    expect(phone.get_by_role("link", name="yaga")).to_be_visible()


def test_a_row_is_mended_in_the_preview_and_saving_waits_for_a_change_to_be_read(server, devices):
    desk = devices.phone("admin", server.printed_password("admin"))
    desk.goto("/admin/shifts/import/")
    desk.fill("#text", "Имя;Телефон;Корпус\nЯга;12;Южный\nБаюн;;Южный")
    press(desk, "Show a preview")
    assert fits_the_screen(desk)
    desk.get_by_label("Телефон", exact=True).fill("+79161234567")
    desk.keyboard.press("Enter")
    desk.fill("#name", "Июль")
    desk.get_by_text("Which column is which").click()
    desk.get_by_label("Корпус").last.select_option("Team")
    expect(desk.get_by_role("button", name="Save the roster")).to_be_disabled()
    desk.locator("#preview-is-stale button").click()
    expect(desk.get_by_role("cell", name="Южный")).to_have_count(2)
    press(desk, "Save the roster")
    expect(desk.get_by_role("heading", name="Июль")).to_be_visible()
