"""An organiser's week, from an empty data folder: enrol, print, rehearse, run, correct, award, repeat."""

from io import BytesIO

from openpyxl import Workbook, load_workbook
from playwright.sync_api import expect

from tests.dozor.test_browser import send_code
from tests.importing.files import saved
from tests.shifts.camp import by_card
from tests.support.browser import confirm, download, follow, press
from tests.support.server import run_smena

TEAMS, TEAM_SIZE = 6, 25
TITLE = "Ночной дозор"
POINTS = "Точка\tКуда идти\tПодсказка\tКод\tОчки\nМаяк\tНа свет\tНа двери\t4821\t5\nДуб\tВ лес\tПод корнями\t\t"
ON_THE_WALL = "4827"


def camp_list():
    """Under a title, with surnames first and each team's cell merged down its rows."""
    book = Workbook()
    book.active.append(["Список детей"])
    book.active.append(["№ п/п", "Отряд", "Ф.И.О. ребёнка", "Дата рождения"])
    for number in range(TEAMS * TEAM_SIZE):
        book.active.append([number + 1, f"{number // TEAM_SIZE + 1} отряд", "Подгорных Гном", "01.02.2014"])
    for top in range(3, TEAMS * TEAM_SIZE, TEAM_SIZE):
        book.active.merge_cells(f"B{top}:B{top + TEAM_SIZE - 1}")
    return {"name": "Список.xlsx", "mimeType": "application/zip", "buffer": saved(book)}


def labels(desk):
    follow(desk, "Code labels")
    expect(desk.locator(".label")).to_have_count(2)
    codes = desk.locator(".label .code").all_inner_texts()
    follow(desk, "Back")
    return codes


def open_quest(desk):
    follow(desk, "Overview")
    follow(desk, TITLE)


def enrol(desk):
    """Returns one card of each team."""
    follow(desk, "Import the roster")
    desk.set_input_files("#file", camp_list())
    press(desk, "Show a preview")
    press(desk, "Save the roster")
    expect(desk.locator("#teams li", has_text="25 players")).to_have_count(TEAMS)
    follow(desk, "Print the cards")
    expect(desk.locator(".login-card")).to_have_count(TEAMS * TEAM_SIZE)
    cards = desk.locator(".login-card .code").all_inner_texts()
    follow(desk, "Back")
    return cards[::TEAM_SIZE]


def prepare(desk):
    """Returns the codes on the labels."""
    follow(desk, "New quest")
    desk.fill("#title", TITLE)
    press(desk, "Save")
    press(desk, "Add the shift’s 6 teams")
    follow(desk, "Import points")
    desk.fill("#text", POINTS)
    press(desk, "Show a preview")
    press(desk, "Add 2 points")
    follow(desk, "Generate codes")
    expect(desk.locator("#points")).to_have_value("5")
    press(desk, "Generate codes")
    expect(desk.get_by_text("All teams take one route")).to_be_visible()
    press(desk, "Rehearse")
    expect(desk.locator("#places li")).to_have_count(TEAMS)
    follow(desk, TITLE)
    return labels(desk)


def run_and_correct(server, devices, desk, cards, codes):
    press(desk, "Announce")
    press(desk, "Start")
    screen, phone = devices.desktop(), devices.phone()
    screen.goto(desk.get_by_role("link", name="Open the projector page").get_attribute("href"))
    expect(screen.locator(".ranks .score")).to_have_text(["0"] * TEAMS)
    phone.goto(f"/card#{cards[0]}")
    follow(phone, "Play")
    send_code(phone, ON_THE_WALL)
    others = [by_card(server, card) for card in cards[1:3]]
    for player in others:
        player.send(1, "enter_code", point=1, code=ON_THE_WALL)
    others[0].send(1, "call_for_help", text="Код не подходит")

    follow(desk, "Overview")
    expect(desk.get_by_text("Calls for help that wait for an answer: 1.")).to_be_visible()
    follow(desk, TITLE)
    expect(desk.locator("#board summary").first).to_have_text("Never connected: 24")
    press(desk, "We are coming to you")
    press(desk, "Accept “4827” as well as “4821” (+5)")
    expect(phone.locator("#hints")).to_contain_text("Под корнями")
    send_code(phone, codes[1])
    expect(screen.locator(".ranks .score")).to_have_text(["10", "5", "5", "0", "0", "0"])
    confirm(desk, "Finish")
    expect(desk.locator("#board .who p")).to_have_text(
        ["Route done", *["Stopped at point 2 of 2"] * 2, *["Stopped at point 1 of 2"] * 3]
    )
    for page in (screen, phone):
        page.close()


def award(desk):
    follow(desk, "Standings of the shift")
    desk.get_by_label(TITLE).check()
    press(desk, "Save")
    file = download(desk, desk.locator("#teams").get_by_role("link", name="XLSX").first)
    _, *rows = load_workbook(BytesIO(file.read_bytes())).active.values
    assert rows[0][:3] == (1, "1 отряд", 10)
    assert len(rows) == TEAMS


def repeat(desk, old_codes):
    follow(desk, "Shifts")
    follow(desk, "New shift from a roster")
    desk.fill("#text", "Имя\tОтряд\nЯга\tСовы\nКощей\tЛисы")
    press(desk, "Show a preview")
    press(desk, "Save the roster")
    expect(desk.locator("#teams li")).to_have_count(2)
    open_quest(desk)
    follow(desk, "Copy the game")
    desk.select_option("#shift_id", "2")
    press(desk, "Make the copy")
    expect(desk.locator("#preparation")).to_contain_text("Совы")
    assert set(labels(desk)).isdisjoint([*old_codes, ON_THE_WALL])


def back_up(desk):
    follow(desk, "Overview")
    follow(desk, "Make a backup")
    press(desk, "Make a backup")
    file = download(desk, desk.get_by_role("link", name="Download"))
    follow(desk, "Overview")
    expect(desk.get_by_text("Recently finished")).to_be_visible()
    expect(desk.get_by_text("First steps")).to_be_hidden()
    return file


def erase(desk):
    follow(desk, "Shifts")
    follow(desk, "Shift 1")
    confirm(desk, "End the shift")
    follow(desk, "Erase personal data")
    desk.get_by_label("I understand").check()
    press(desk, "Erase for good")
    follow(desk, "Standings of the shift")
    expect(desk.locator("#teams tbody tr").first).to_contain_text("1 отряд")
    expect(desk.locator("#players")).not_to_contain_text("Гном")
    follow(desk, "Audit log")
    expect(desk.locator("main")).to_contain_text("Accepted “…”")


def test_the_week(server, devices, tmp_path):
    desk = devices.desktop("admin", server.printed_password("admin"))
    cards = enrol(desk)
    codes = prepare(desk)
    run_and_correct(server, devices, desk, cards, codes)
    award(desk)
    repeat(desk, codes)
    backup = back_up(desk)
    erase(desk)
    restored = run_smena("restore", backup, "--data", tmp_path / "restored")
    assert restored.returncode == 0, restored.stderr
