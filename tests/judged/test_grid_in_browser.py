"""The organiser's grid, the teams' page and the projector, in a browser."""

from playwright.sync_api import expect

from tests.judged.editing import camp
from tests.pages.routes import projector_path
from tests.support.browser import fits_the_screen, press
from tests.support.server import eventually

TEAMS = ("Owls", "Foxes", "Bears")
PASTE = """(text) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  document.activeElement.dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true }));
}"""


def launched(server, **settings):
    stations = [{"title": title, "max": 10} for title in ("Knots", "Fire", "Map")]
    teams = [{"name": "Owls", "players": [server.players(1)[0].login]}, *({"name": name} for name in TEAMS[1:])]
    file = {"kind": "judged", "title": "Stations", "teams": teams, "stations": stations, "settings": settings}
    return server.organiser.launch(file)


def open_grid(server, devices, game):
    page = devices.desktop("admin", server.printed_password("admin"))
    page.goto(f"/admin/games/{game}")
    page.locator("#grid td").first.click()
    return page


def type_marks(page, *marks):
    for mark in marks:
        page.keyboard.type(mark)
        page.keyboard.press("Enter")


def stored(server, game, wanted):
    def rows():
        return [row["cells"] for row in server.organiser.view(game)["staff"]["rows"]]

    eventually(lambda: rows() == wanted)


def test_sheets_are_typed_by_keyboard_and_a_bad_mark_stays_beside_its_cause(server, devices):
    page = open_grid(server, devices, game := launched(server))
    type_marks(page, "7,5", "11", "five", "3")
    stored(server, game, [[7.5, 3, None], [None] * 3, [None] * 3])
    expect(page.locator("#grid .refused")).to_have_text(
        ["11The mark must be from 0 to 10.", "five“five” is not a number."]
    )

    page.keyboard.type("1")  # a judge's mark arrives in the middle of a number
    server.organiser.send(game, "mark", team="Bears", station=3, value=2)
    expect(page.locator("#grid tbody tr").nth(2).locator(".sum").first).to_have_text("2")
    type_marks(page, "0")
    page.locator("#grid .refused").first.click()
    type_marks(page, "9")
    page.keyboard.press("Escape")
    stored(server, game, [[7.5, 3, None], [9, 10, None], [None, None, 2]])
    expect(page.locator("#grid .refused")).to_have_count(0)


def test_cells_are_pasted_from_a_spreadsheet(server, devices):
    page = open_grid(server, devices, game := launched(server))
    page.evaluate(PASTE, "1\t2\t3\t4\r\n")
    expect(page.locator("#misfit")).to_contain_text("Nothing was entered")
    page.evaluate(PASTE, "1\t2,5\t3\r\n\t99\t6\r\n7\t8\t\r\n\t\t\r\n")
    stored(server, game, [[1, 2.5, 3], [None, None, 6], [7, 8, None]])
    expect(page.locator("#grid .refused")).to_contain_text("99")


def test_a_judges_sheet_is_typed_in_its_order_of_arrival(server, devices):
    page = open_grid(server, devices, game := launched(server, routes="rotated"))
    type_marks(page, "1", "2", "3", "4")
    stored(server, game, [[1, None, None], [3, 4, None], [2, None, None]])


def test_anothers_mark_is_corrected_with_a_reason_that_its_history_keeps(server, devices):
    game = launched(server)
    server.account("anna", "moderator").send(game, "mark", team="Owls", station=1, value=4)
    page = open_grid(server, devices, game)
    type_marks(page, "6")
    page.get_by_placeholder("Reason").fill("Recounted")
    press(page, "Correct the marks")
    expect(page.locator("#grid .noted")).to_have_text("6")
    page.get_by_text("History of the chosen cell").click()
    page.locator("#grid .noted").click()
    expect(page.locator("#history-list li")).to_contain_text(["Reason: Recounted", "anna"])


def test_a_jurys_paper_sheets_are_typed_one_by_one(server, devices):
    page = open_grid(server, devices, game := launched(server, preset="jury"))
    type_marks(page, "4", "6")
    expect(page.locator("#grid .draft")).to_have_count(0)
    page.get_by_label("Whose marks").select_option(label="Judge 2, on paper")
    page.locator("#grid td").first.click()
    type_marks(page, "7")
    stored(server, game, [[5.5, 6, None], [None] * 3, [None] * 3])


def test_a_team_sees_where_to_go_and_its_marks(server, devices):
    game = launched(server, routes="rotated")
    phone = devices.phone("player1")
    phone.goto(f"/games/{game}")
    expect(phone.locator("#turn")).to_contain_text("Stop 1 of 3Knots")
    server.organiser.send(game, "mark", team="Owls", station=1, value=7.5)
    expect(phone.locator("#lines li").first).to_have_text("1Owls7.5")
    assert fits_the_screen(phone)


def test_a_jurys_grid_says_whose_marks_are_still_to_come(server, devices):
    game = launched(server, preset="jury")
    for name in ("Ann", "Bob"):
        server.organiser.ok("POST", f"games/{game}/judges", {"name": name, "stations": [1, 2, 3]})
    server.organiser.send(game, "mark", team="Owls", station=1, value=4, judge=2)
    page = open_grid(server, devices, game)
    expect(page.locator("#jury")).to_have_text("Ann: 0 / 9 · Bob: 1 / 9")
    expect(page.locator("#whole-jury")).to_be_visible()
    page.get_by_label("Whose marks").select_option(label="Ann")
    expect(page.locator("#whole-jury")).to_be_hidden()


def new_event(server, devices, preset):
    camp(server, (*TEAMS, "Wolves"))
    page = devices.desktop("admin", server.printed_password("admin"))
    page.goto(f"/admin/judged/new/?preset={preset}")
    return page


def test_teams_are_put_in_order_by_tapping_them(server, devices):
    page = new_event(server, devices, "places")
    press(page, "Save and enter the places")
    for button in ("Bears", "Owls", "Take back the last place", "Foxes"):
        press(page, button)
    page.get_by_label("Shares the place before").check()
    press(page, "Wolves")
    expect(page.locator("#next-place")).to_have_text("Who took place 4?")
    press(page, "Owls")
    stored(server, int(page.url.split("/")[-1]), [[4], [2], [1], [2]])


def test_single_children_are_ticked_at_once_and_go_by_their_names(server, devices):
    page = new_event(server, devices, "race")
    page.get_by_text("People who take part alone").click()
    page.get_by_placeholder("Search").fill("fox")
    for button in ("Tick everyone shown", "Untick the teams", "Save", "Announce"):
        press(page, button)
    expect(page.locator("#grid tbody th")).to_have_text(["Гном 2Foxes"])
    expect(page.locator("#grid th.sum").first).to_have_text("Best result")


def test_a_long_question_opens_at_its_beginning(server, devices):
    page = open_grid(server, devices, launched(server))
    page.set_viewport_size({"width": 360, "height": 200})
    press(page, "Finish")
    dialog = page.get_by_role("dialog")
    assert dialog.evaluate("(box) => [box.scrollHeight > box.clientHeight, box.scrollTop]") == [True, 0]


def test_the_podium_says_whose_the_winning_act_is(server, devices):
    teams = [{"name": "Owls", "players": [server.players(1)[0].login]}]
    file = {"kind": "judged", "title": "Concert", "teams": teams, "stations": [{"title": "Voice"}]}
    game = server.organiser.launch(file | {"acts": [{"title": "Song", "team": "Owls"}]})
    server.organiser.send(game, "mark", team="Song", station=1, value=5)
    server.organiser.set_status(game, "FINISHED")
    hall = devices.desktop("admin", server.printed_password("admin"))
    hall.goto(projector_path(hall, game))
    expect(hall.locator(".place-1 .who")).to_have_text("Song (Owls)")
