"""The editor in a browser, and its printouts as PDF."""

import pytest
from playwright.sync_api import expect

from tests.judged.editing import TEAMS, camp
from tests.support.browser import fits_the_screen, follow, press

PASTE = """(field, text) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text", text);
  field.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
}"""


@pytest.fixture
def desk(server, devices):
    return devices.desktop("admin", server.printed_password("admin"))


def column(desk, name, of="stations"):
    return desk.locator(f"#{of} [data-column={name}]")


def values(fields):
    return [field.input_value() for field in fields.all()]


def pages(desk, path=None):
    return desk.pdf(path=path, prefer_css_page_size=True).count(b"/Type /Page\n")


def test_a_station_race_of_eight_teams_and_six_stations_gets_onto_paper_from_one_form(server, desk):
    camp(server)
    desk.goto("/admin/shifts/1")
    follow(desk, "New judged event")
    column(desk, "title").first.click()
    desk.keyboard.type("\n".join(titles := ["Канат", "Костёр", "Тир", "Хор", "Шифр", "Палатка"]))
    column(desk, "judge").first.evaluate(PASTE, "Аня\r\nОлег\r\n")
    desk.fill("#start", "2027-07-05T16:00")
    expect(desk.locator("#timetable")).to_contain_text("Turns: 6. In all: 57 min, until 16:57.")
    desk.get_by_label("One team at a station").check()
    expect(desk.locator("#timetable")).to_contain_text("Turns: 8.")
    press(desk, "Save and print")

    expect(desk.locator(".sign h2")).to_have_text(titles)
    expect(desk.locator(".leaf", has_text="Route sheet").locator("h2")).to_have_text(list(TEAMS))
    expect(desk.locator(".leaf", has_text="Route sheet").first.locator("td")).to_contain_text(
        ["16:00–16:07", "1. Канат Аня"]
    )
    expect(desk.locator(".login-card")).to_have_count(6)
    assert pages(desk) == 1 + 8 + 6 + 6 + 1


def test_a_pasted_table_takes_the_examples_place_and_acts_are_rearranged(server, desk):
    camp(server)
    desk.set_viewport_size({"width": 360, "height": 740})
    desk.goto("/admin/judged/new/?preset=jury")
    column(desk, "title").first.evaluate(PASTE, "Критерий\tБаллы\nЮмор\tмного")
    expect(desk.locator("[data-unread]")).to_contain_text("row 2: “много” under “Баллы” is not a number")
    column(desk, "title").first.evaluate(PASTE, "Баллы\tКритерий\n2-5\tЮмор\n7,5\tГолос")
    expect(column(desk, "title")).to_have_count(2)
    assert [values(column(desk, name)) for name in ("title", "min", "max")] == [
        ["Юмор", "Голос"],
        ["2", "0"],
        ["5", "7.5"],
    ]
    press(desk, "Add an act")
    column(desk, "title", "acts").evaluate(PASTE, "1. Танец\tсовы\n2. Песня\tЁжики\n3. Сценка\tСовы")
    desk.locator("#acts [data-move=up]").last.click()
    desk.keyboard.press("Enter")
    assert fits_the_screen(desk)
    press(desk, "Save and print")
    expect(desk.locator(".order tr")).to_have_text(["1СценкаСовы", "2ТанецСовы", "3ПесняЁжики"])
    assert pages(desk) == 1 + 3 + 1


@pytest.mark.parametrize("crowding", ["share", "rest"])
def test_with_thirty_teams_and_the_longest_names_each_sheet_is_one_page(server, desk, tmp_path, crowding):
    def longest(number):
        return (f"{number} " + "Неудержимые Путешественники " * 5)[:119] + "!"

    file = {
        "kind": "judged",
        "title": longest(0),
        "starts_at": "2027-07-05T16:00:00",
        "settings": {"routes": "rotated", "crowding": crowding},
        "teams": [{"name": longest(number)} for number in range(30)],
        "stations": [{"title": longest(n), "max": 10, "judge": longest(n), "task": longest(n) * 2} for n in range(12)],
    }
    game = server.organiser.create(file)
    for sheet, count in (("plan", 1), ("routes", 30), ("signs", 12), ("sheets", 12)):
        desk.goto(f"/admin/judged/print/{sheet}?id={game}")
        assert pages(desk, tmp_path / f"{sheet}.pdf") == count, sheet
