"""Diplomas on paper, the podium, and the programme on each screen, in a real browser."""

import re
import shutil
import subprocess

import pytest
from playwright.sync_api import expect

from tests.dozor.quests import quest_file
from tests.judged.contests import judged_file
from tests.pages.inspector import Inspector
from tests.support.browser import fits_the_screen, follow, press
from tests.tournament.cups import picture

LONGEST = ("Неуловимые мстители из пятого корпуса " * 4)[:119] + "ы"
NAMES = [LONGEST, "Ш" * 120, "Константинопольская-Преображенская Александра-Виктория Вячеславовна", "Ян"]
FRAME_PT = 18 / 25.4 * 72  # from the paper's edge to the inside of the frame
WORD = re.compile(r'<word xMin="(.*?)" yMin="(.*?)" xMax="(.*?)" yMax="(.*?)">(.*?)</word>')


def open_shift(server, devices, names, **options):
    people = [{"login": f"child{n}", "name": name, "team": name} for n, name in enumerate(names)]
    cards = [each["card"] for each in server.organiser.ok("POST", "roster", {"players": people})["players"]]
    console = devices.desktop("admin", server.printed_password("admin"), **options)
    console.goto("/admin/shifts/1")
    return console, cards


def words_on_each_page(page, file):
    page.pdf(path=file, prefer_css_page_size=True)
    boxes = subprocess.run(["pdftotext", "-bbox", file, "-"], capture_output=True, check=True, text=True).stdout
    return [[(*map(float, box), word) for *box, word in WORD.findall(sheet)] for sheet in boxes.split("<page ")[1:]]


def overlap(one, other):
    """A word's box has spare room above and below its letters."""
    slack = min(one[3] - one[1], other[3] - other[1]) / 2
    return min(one[2], other[2]) - max(one[0], other[0]) > 1 and min(one[3], other[3]) - max(one[1], other[1]) > slack


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="poppler is not installed")
@pytest.mark.parametrize("language", ["ru", "uk", "en"])
def test_the_longest_names_fit_a_sheet_each(server, devices, tmp_path, language):
    console, _ = open_shift(server, devices, NAMES)
    game = server.organiser.launch(quest_file(title=LONGEST, teams=[{"name": name} for name in NAMES]))
    server.organiser.set_status(game, "FINISHED")
    console.goto(f"/admin/results/{game}")
    follow(console, "Diplomas")
    console.fill("#camp", LONGEST)
    console.fill("#signatories", "\n".join([f"{LONGEST[:60]} — {NAMES[2]}"] * 3))
    expect(console.locator("#print")).to_be_disabled()
    console.set_input_files("#logo", {"name": "logo.png", "mimeType": "image/png", "buffer": picture()})
    expect(console.locator(".diploma img")).to_have_count(len(NAMES))
    console.get_by_label("Each member of a team").check()
    expect(console.locator(".diploma .team")).to_have_count(len(NAMES))
    console.goto(console.locator(f".bottom [lang={language}]").get_attribute("href"))

    sheets = words_on_each_page(console, tmp_path / "diplomas.pdf")
    assert len(sheets) == len(NAMES)
    for words, name in zip(sheets, console.locator(".diploma .name").all_inner_texts(), strict=True):
        letters = "".join(word for *_, word in sorted(words, key=lambda word: (round(word[1]), word[0])))
        assert name in NAMES
        assert name.replace(" ", "") * 2 in letters
        assert letters.count(LONGEST.replace(" ", "")) >= 2
        assert all(min(left, top, 595 - right, 842 - bottom) > FRAME_PT for left, top, right, bottom, _ in words)
        assert [(one, other) for one in words for other in words if one < other and overlap(one, other)] == []


def test_the_podium_holds_a_shared_place_and_long_names_on_both_screens(server, devices):
    console, _ = open_shift(server, devices, NAMES)
    game = server.organiser.launch(judged_file(teams=[{"name": name} for name in [*NAMES, "Совы"]]))
    for name, mark in zip([*NAMES, "Совы"], (9, 9, 8.5, 8.5, 1), strict=True):
        server.organiser.send(game, "mark", station=1, team=name, value=mark)
    server.organiser.set_status(game, "FINISHED")
    console.goto(f"/admin/results/{game}")
    link = console.get_by_role("link", name="Open the projector page").get_attribute("href")
    for width, height in ((1280, 720), (1920, 1080)):
        screen = devices.desktop(viewport={"width": width, "height": height}, reduced_motion="reduce")
        screen.goto(link)
        for place in (1, 3):
            expect(screen.locator(f".podium .place-{place} .who")).to_have_count(2)
        expect(screen.locator(".podium-rest .who")).to_have_text("Совы")
        expect(screen.locator("#picture")).to_be_in_viewport(ratio=1)
        assert screen.locator(".podium .who").evaluate_all("all => all.every((n) => n.scrollWidth <= n.clientWidth)")
        assert screen.evaluate("document.getAnimations().filter((each) => each.animationName).length") == 0


def test_a_pasted_programme_reaches_the_projector_and_a_childs_phone(server, devices):
    console, (card,) = open_shift(server, devices, ["Совы"])
    inspector, screen, phone = Inspector(), devices.desktop(), devices.phone()
    follow(console, "Programme")
    screen.goto(console.get_by_role("link", name="Open the projector page").get_attribute("href"))
    console.fill("#text", "\n".join(f"{hour}:00 Дело {hour}" for hour in range(24)))
    press(console, "Save")
    expect(console.locator("#days li")).to_have_count(24)
    expect(screen.locator(".programme .now")).to_have_count(1)
    expect(screen.locator(".programme li").last).to_be_in_viewport(ratio=1)
    phone.goto(f"/card#{card}")
    expect(phone.locator("#programme li").first).to_contain_text(re.compile(r"Дело \d+\s*Now"))
    assert fits_the_screen(phone)
    for name, page in {"programme": console, "programme-projector": screen, "programme-home": phone}.items():
        inspector.look(page, name)
    follow(screen, "Overview")
    expect(screen.get_by_text("The results are coming")).to_be_visible()
    assert inspector.faults == []
