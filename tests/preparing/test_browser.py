import re

from playwright.sync_api import expect

from tests.dozor.quests import quest_file
from tests.support.browser import fits_the_screen, follow, press

PASTED = "Точка\tКуда идти\tПодсказка\tВремя на точке\tКод\nМаяк\tНа свет\tСиние\t15\t<b>007123\nДуб\tВ лес\tВыше\t{}\t"


def codes_on(page):
    return page.locator(".label .code").all_inner_texts()


def test_from_pasted_cells_to_labels_a_rehearsal_and_next_shift_s_copy(server, devices):
    server.players(3)
    game = server.account("boss", "organiser").create(quest_file(points=[], settings={"routes": "rotated"}))
    page = devices.phone("boss")
    page.goto(f"/admin/games/{game}")
    follow(page, "Import points")
    page.fill("#text", PASTED.format("долго"))
    press(page, "Show a preview")
    expect(page.locator(".mend-list", has=page.get_by_role("alert"))).to_contain_text("row 3")
    page.fill("#text", PASTED.format(10))
    press(page, "Show a preview")
    press(page, "Add 2 points")

    follow(page, "Generate codes")
    press(page, "Generate codes")
    follow(page, "Code labels")
    expect(page.locator(".label .code")).to_have_text(["<b>007123", re.compile(r"^[A-Z]{3}-\d{4}$")])
    old_codes = codes_on(page)
    assert fits_the_screen(page)
    page.emulate_media(media="print")
    expect(page.locator("#print")).to_be_hidden()
    page.emulate_media(media="screen")
    follow(page, "Back")
    follow(page, "Route plan")
    expect(page.locator(".meetings tbody tr")).to_have_text([re.compile(r"10:00–15:00.*Маяк\s*Ёжики, Совы")])
    follow(page, "Back")

    press(page, "Rehearse")
    expect(page.locator("#places li")).to_have_count(2)
    expect(page.locator(".timeline .stay")).to_have_count(4)
    assert fits_the_screen(page)
    follow(page, "Ночной дозор")

    with page.expect_download() as saved:
        follow(page, "Export as a file")
    assert saved.value.suggested_filename == "Ночной дозор.zip"
    page.goto("/admin/dozor/")
    follow(page, "Import a game")
    page.set_input_files("#file", saved.value.path())
    press(page, "Import the game")
    follow(page, "Copy the game")
    press(page, "Make the copy")
    follow(page, "Code labels")
    expect(page.locator(".label")).to_have_count(2)
    assert set(codes_on(page)).isdisjoint(old_codes)
