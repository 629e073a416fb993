import re
from io import BytesIO
from itertools import combinations, islice
from random import Random

import pytest

from console.dozor.preparing.point_sheet import read_points
from console.dozor.preparing.timeline import Meeting, planned
from console.importing.reading import report
from runtime.i18n import LANGUAGES
from runtime.kinds.dozor.fresh_codes import fresh_codes
from scenarios.dozor.matching import fold
from tests.dozor.quests import point, quest, quest_file
from tests.preparing.games import file_of, full_quest, import_points


@pytest.mark.parametrize("extension", ["xlsx", "csv"])
def test_export_then_import_gives_the_same_points_in_every_language(site, console, extension):
    file = full_quest(teams=[])
    file["points"] += [file["points"][1], {"title": "Без кодов"}]
    original, empty = site.organiser.create(file), site.organiser.create(quest_file(points=[]))
    for language in LANGUAGES:
        path = f"/admin/dozor/sheet/points.{extension}?id={original}"
        content, unread = console.get(path, headers={"Accept-Language": language}).data, []
        assert (read_points(content, unread).items, unread) == (file_of(original)["points"], [])
    import_points(console, empty, content)
    assert file_of(empty)["points"] == file_of(original)["points"]


def test_the_template_reads_with_no_problems(console):
    found = report(read_points, console.get("/admin/dozor/sheet/template.xlsx").data, "en")
    assert (len(found["items"]), found["problems"]) == (2, [])


def test_row_87_is_named_and_nothing_is_stored(site, console):
    game = site.organiser.create(quest_file(points=[]))
    rows = [f"Точка {row};К{row};{'десять' if row == 87 else 10}" for row in range(2, 100)]
    content = "\r\n".join(["Точка;Код;Очки", *rows]).encode("cp1251")
    page = console.post(f"/admin/dozor/sheet/?id={game}", file=(BytesIO(content), "points.csv"))
    assert (page.status_code, "row 87:" in page.text, 'name="token"' in page.text) == (400, True, False)
    assert file_of(game)["points"] == []


def test_a_double_click_adds_once_and_replacing_drops_the_rest(site, console):
    game = site.organiser.create(quest_file())
    _, token = import_points(console, game, "Точка;Код\nЁжики;007123".encode("cp1251"))
    assert "already saved" in console.post(f"/admin/dozor/sheet/save?id={game}", token=token).text
    assert [each["title"] for each in file_of(game)["points"]] == ["Маяк", "Дуб", "Ёжики"]
    import_points(console, game, "Точка;Код\nМост;1\nДуб;2".encode(), replace="yes")
    assert [(each["title"], each["codes"][0]["value"]) for each in file_of(game)["points"]] == [
        ("Мост", "1"),
        ("Дуб", "2"),
    ]


def test_the_same_points_from_a_second_tab_are_added_only_after_a_question(site, console):
    game, sheet = site.organiser.create(quest_file()), "Точка;Код\nМост;1"
    stale = console.post(f"/admin/dozor/sheet/?id={game}", text=sheet).text
    form = dict(re.findall(r'name="(plan|token)" value="([^"]*)"', stale))
    import_points(console, game, sheet.encode())
    asked = console.post(f"/admin/dozor/sheet/save?id={game}", **form).text
    assert "already has these points: Мост" in asked
    assert len(file_of(game)["points"]) == 3
    form = dict(re.findall(r'name="(plan|token)" value="([^"]*)"', asked))
    console.post(f"/admin/dozor/sheet/save?id={game}", **form)
    assert len(file_of(game)["points"]) == 4


def test_an_announced_quest_takes_no_import_and_no_new_codes(site, console):
    game = site.organiser.launch(quest_file())
    assert console.post(f"/admin/dozor/sheet/?id={game}", text="Point,Code\nA,1").status_code == 409
    assert console.post(f"/admin/dozor/codes/?id={game}", fill=3, points=1).status_code == 409


def test_fresh_codes_are_never_one_slip_apart_and_either_keyboard_types_them():
    first = next(fresh_codes([], Random(1)))
    codes = [first, *islice(fresh_codes([first.lower()], Random(1)), 400)]
    assert all(re.fullmatch("[CHKMPTX]{3}-[24579]{4}", code) for code in codes)
    assert all(sum(a != b for a, b in zip(*pair, strict=True)) > 1 for pair in combinations(map(fold, codes), 2))
    in_cyrillic = str.maketrans("CHKMPTX", "снкмртх", "-")
    assert all(fold(code.translate(in_cyrillic)) == fold(code) for code in codes)


def test_generating_fills_points_up_and_replaces_only_what_is_ticked(site, console):
    game = site.organiser.create(quest_file())
    path = f"/admin/dozor/codes/?id={game}"
    fields = {"fill": 2, "points": 7, "replace": re.search(r'value="(\d+ ЛУНА5)"', console.get(path).text)[1]}
    assert "3 codes are generated" in console.post(path, fields).text
    codes = [code for each in file_of(game)["points"] for code in each["codes"]]
    assert [code["points"] for code in codes] == [10, 7, 20, 7]
    assert [code["value"] for code in codes if "-" not in code["value"]] == ["СОВА17"]
    assert "Nothing to generate" in console.post(path, fields).text


def test_the_plan_marks_only_the_time_that_teams_share():
    even = [point(1, "a", transit_s=0), point(2, "b", transit_s=0)]
    assert planned(quest(*even, routes="rotated")).meetings == []
    uneven = planned(quest(point(1, "a", round_s=900), point(2, "b", transit_s=60), routes="rotated"))
    assert uneven.meetings == [Meeting(1, 660, 900, ["Ёжики", "Совы"])]
    assert [uneven.company(stay) for stay in uneven.by_team["Совы"]] == [[], [(660, 900)]]
    assert uneven.length_s == 1560


@pytest.mark.parametrize("sheet", ["labels", "checklist", "answers", "routes"])
def test_an_empty_quest_s_print_page_says_what_to_do(site, console, sheet):
    game = site.organiser.create(quest_file(points=[]))
    assert "Add at least one point" in console.get(f"/admin/dozor/print/{sheet}?id={game}").text


@pytest.mark.storage
def test_codes_that_an_import_planned_are_generated_with_their_worths(site, console):
    game = site.organiser.create(quest_file(points=[]))
    import_points(console, game, "Точка;Код;Очки\nМаяк;;15\n;;-5\nДуб;;30".encode())
    exported = console.get(f"/admin/dozor/sheet/points.csv?id={game}").data
    assert read_points(exported).items == file_of(game)["points"]
    path = f"/admin/dozor/codes/?id={game}"
    console.post(path, fill=1, points=10, planned=re.findall(r'name="planned" value="(\d+)"', console.get(path).text))
    assert [[code["points"] for code in each["codes"]] for each in file_of(game)["points"]] == [[15, -5], [30]]
    assert 'name="planned"' not in console.get(path).text


def test_a_page_that_was_opened_before_an_import_drops_none_of_its_planned_codes(site, console):
    game = site.organiser.create(quest_file(points=[]))
    import_points(console, game, "Точка;Очки\nМаяк;15".encode())
    console.post(f"/admin/dozor/codes/?id={game}", fill=1, points=10)
    assert file_of(game)["points"][0]["planned_codes"] == [{"points": 15}]


def test_a_faulty_row_is_mended_in_the_preview(site, console):
    game = site.organiser.create(quest_file(points=[]))
    page = console.post(path := f"/admin/dozor/sheet/?id={game}", text="Point,Code,Points\nOak,A1,ten")
    source = re.search(r'name="source" value="(\w+)"', page.text)[1]
    page = console.post(path, {"source": source, "cell:2:row 2": "10"})
    console.post(f"/admin/dozor/sheet/save?id={game}", token=re.search(r'name="token" value="(\w+)"', page.text)[1])
    assert file_of(game)["points"][0]["codes"] == [{"value": "A1", "points": 10}]
