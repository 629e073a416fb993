"""Writing a judged event in the console."""

import re
from datetime import date

import pytest

from console import demo
from console.shifts.records import end_after
from models import Account, Game, Shift
from runtime import zones
from runtime.kinds.registry import KINDS
from tests.judged.editing import TEAMS, camp, editor, error_beside, line, swapped, without
from tests.support.forms import OpenForm, text_of


@pytest.fixture
def console(site):
    camp(site)
    return site.browser("boss")


def written(game=1):
    return KINDS["judged"].export(Game[game])


def titles(game=1, of="stations"):
    return [each["title"] for each in written(game)[of]]


def cards(site, game=1):
    with site.smena.engine.reading(game) as replica:
        return {judge.name: judge.stations for judge in replica.game.play.judges.values() if judge.account}


def begin(site, game=1):
    site.organiser.set_status(game, "WAITING_ACTIVE")
    site.organiser.set_status(game, "ACTIVE")


def scores(site, game=1):
    return {each["team"]: each["score"] for each in site.organiser.view(game)["public"]["standings"]}


@pytest.mark.parametrize(
    ("preset", "stations", "rules"),
    [
        ("stations", 6, {"routes": "rotated", "judges": "last"}),
        ("jury", 4, {"routes": "free", "judges": "mean"}),
        ("daily", 7, {"stations": "sum"}),
        ("race", 2, {"unit": "time", "stations": "best", "wins": "lowest"}),
        ("places", 1, {"wins": "lowest"}),
    ],
)
def test_a_preset_saved_untouched_is_ready_with_the_shifts_teams_and_counts(console, preset, stations, rules):
    assert "Ready. Players will see" in text_of(editor(console, preset=preset).send())
    file = written()
    assert file["settings"].items() >= (rules | {"preset": preset}).items()
    assert (len(file["stations"]), file["teams"]) == (stations, [{"name": name} for name in TEAMS])
    assert Game[1].counted
    editor(console, 1).send()
    assert written() == file


def test_daily_marks_begin_with_the_days_that_the_shift_has_left(site, console):
    with site.app.test_request_context():
        today = zones.to_local(site.now, site.settings.timezone).toordinal()
        Shift.update(ends_at=end_after(last := date.fromordinal(today + 11))).execute()
    editor(console, preset="daily").send()
    days = written()["stations"]
    assert (len(days), days[-1]) == (12, {"title": f"{last:%a}, {last.day} {last:%b}", "min": 2, "max": 5})


@pytest.mark.parametrize(
    ("field", "typed", "error"),
    [
        ("stations-1-max", "много", "“много” is not a number."),
        ("stations-1-max", "7,555", "more than two decimals"),
        ("stations-1-max", "0", "must be above the lowest"),
        ("stations-1-weight", "101", "from 0 to 100"),
        ("stations-1-title", "я" * 121, "120"),
        ("settings-station_s", "долго", "Type minutes"),
        ("paper_teams", "я" * 121, "120"),
    ],
)
def test_a_bad_value_is_refused_beside_its_field_and_the_rest_is_kept(console, field, typed, error):
    refused = editor(console).send(line("stations", 6, title="Палатка", max="7,5"), **{field: typed}, teams=["2"])
    assert (refused.status_code, Game.select().count()) == (400, 0)
    assert error in error_beside(refused, field)
    again = editor(console, html=refused.text)
    assert [again.fields[name] for name in (field, "stations-6-max", "teams")] == [typed, "7,5", ["2"]]


def test_an_empty_new_line_is_passed_over_but_a_task_needs_a_title(console):
    assert error_beside(editor(console).send(line("stations", 6, title="", task="Спеть")), "stations-6-title")
    editor(console).send(line("stations", 6, title="", max="10") | line("stations", 9, title="Тир", max="7,5"))
    assert written()["stations"][6:] == [{"title": "Тир", "max": 7.5}]


def test_more_stations_than_the_limit_are_refused(console):
    many = {f"stations-{index}-title": f"S{index}" for index in range(101)}
    assert "The most items allowed is 100." in text_of(editor(console).send(many))


def test_bare_names_and_single_people_take_part_and_a_name_is_mended_without_losing_marks(site, console):
    editor(console).send(teams=["1"], paper_teams="Важатые\n\nёжики", people=[str(Account.get(login="kid2").id)])
    begin(site)
    site.organiser.send(1, "mark", station=1, team="Важатые", value=7)
    assert "twice" in error_beside(editor(console, 1).send({"names-0-title": "Ёжики"}), "names-0-title")
    editor(console, 1).send({"names-0-title": "Вожатые"})
    assert scores(site) == {"Вожатые": 7, "Ёжики": None, "kid2": None}


def test_acts_keep_their_marks_when_they_are_renamed_and_rearranged(site, console):
    acts = line("acts", 0, title="Танец", team="1") | line("acts", 1, title="Песня", team="1")
    repeated = editor(console, preset="jury").send(acts | line("acts", 2, title="танец", team="2"))
    assert "twice" in error_beside(repeated, "acts-2-title")
    editor(console, preset="jury").send(acts, teams=[], jury="2")
    assert cards(site) == {"Judge 1": [1, 2, 3, 4], "Judge 2": [1, 2, 3, 4]}
    begin(site)
    site.organiser.send(1, "mark", station=1, team="Танец", value=9)
    form = editor(console, 1)
    form.send(swapped(form, "acts", 0, 1) | {"acts-1-title": "Вальс"} | line("stations", 4, title="Юмор", max="5"))
    assert written()["acts"] == [{"title": "Песня", "team": "Ёжики"}, {"title": "Вальс", "team": "Ёжики"}]
    assert scores(site) == {"Вальс": 9, "Песня": None}
    assert cards(site)["Judge 2"] == [1, 2, 3, 4, 5]


def test_a_running_game_takes_additions_and_refuses_what_would_lose_marks(site, console):
    editor(console).send(teams=["1", "2"])
    begin(site)
    site.organiser.send(1, "mark", station=1, team="Совы", value=4)
    before, form = written(), editor(console, 1)
    for edit, cause in (
        (without(form, "stations", 0) | line("stations", 6, title="Тир"), "none of these can be moved or removed"),
        (swapped(form, "stations", 0, 1), "none of these can be moved or removed"),
        ({"teams": ["1"]}, "“Совы” has marks"),
    ):
        assert cause in text_of(editor(console, 1).send(edit))
        assert written() == before
    form.send(line("stations", 6, title="Тир", max="3") | {"stations-0-weight": "2"}, teams=["1", "2", "3"])
    site.organiser.send(1, "mark", station=7, team="Барсуки", value=3)
    assert scores(site) == {"Совы": 8, "Барсуки": 3, "Ёжики": None}
    assert Game[1].counted

    form = editor(console, 1)
    site.organiser.set_status(1, "FINISHED")
    assert "The game is over" in text_of(form.send({"stations-0-weight": "1"}))
    assert scores(site)["Совы"] == 8


def test_a_stale_form_says_what_changed_and_saving_again_keeps_both_edits(console):
    editor(console).send()
    mine = editor(console, 1)
    editor(console, 1).send({"stations-0-title": "Канат"} | line("stations", 6, title="Тир"))
    refused = mine.send({"stations-1-title": "Хор"})
    assert "“Тир, 0, 1” was added" in text_of(refused)
    editor(console, 1, html=refused.text).send()
    assert (titles()[:2], titles()[6:]) == (["Канат", "Хор"], ["Тир"])


def test_printed_cards_follow_their_stations_when_these_move_or_go(site, console):
    form = editor(console)
    form.send(without(form, "stations", 5) | without(form, "stations", 4) | {"stations-0-judge": "Аня"}, then="print")
    assert cards(site) == {"Аня": [1], "Songs": [2], "Riddles": [3], "Sharp eye": [4]}
    form = editor(console, 1)
    page = form.send(swapped(form, "stations", 0, 3) | without(form, "stations", 1) | {"stations-2-judge": "Олег"})
    assert "The card of “Songs” has nothing left to mark" in text_of(page)
    assert cards(site) == {"Sharp eye": [1], "Олег": [2], "Аня": [3]}


def test_the_timetable_is_previewed_for_what_is_typed_and_nothing_is_stored(console):
    def preview(**typed):
        return text_of(console.post("/admin/judged/timetable/", editor(console).fields | typed))

    assert "Turns: 6. In all: 57 min, until 16:57." in preview(start="2027-07-05T16:00")
    assert "Together with another team" in preview()
    resting = preview(**{"settings-crowding": "rest", "settings-walk_s": "скоро", "start": "?"})
    assert ("Turns: 8." in resting, resting.count("Rest"), "Together" in resting) == (True, 16, False)
    assert "once there are teams" in preview(teams=[])
    assert not Game.select().count()


def import_stations(console, text, button):
    page = console.post("/admin/judged/sheet/?id=1", text=text)
    return OpenForm(console, "/admin/judged/sheet/?id=1", button, page.text).send(), page


def test_imported_stations_replace_a_drafts_and_are_only_added_to_a_running_game(site, console):
    editor(console).send(then="print")
    import_stations(console, "Станция\tМакс. балл\tВожатый\nТир\t5\t\nSongs\t\tАня", "replace")
    assert written()["stations"] == [{"title": "Тир", "max": 5}, {"title": "Songs", "max": 10, "judge": "Аня"}]
    assert cards(site) == {"Аня": [2]}
    begin(site)
    _, preview = import_stations(console, "Канат", "token")
    assert "Replace the present" not in preview.text
    assert [each["title"] for each in site.organiser.view(1)["public"]["stations"]] == ["Тир", "Songs", "Канат"]


def test_a_faulty_row_holds_up_the_import_until_it_is_mended(console):
    editor(console).send()
    page = console.post("/admin/judged/sheet/?id=1", text="Станция;Макс. балл\nТир;много")
    assert (page.status_code, 'name="token"' in page.text) == (400, False)
    mended = OpenForm(console, "/admin/judged/sheet/?id=1", "source", page.text).send({"cell:1:row 2": "4"})
    OpenForm(console, "/admin/judged/sheet/?id=1", "replace", mended.text).send()
    assert written()["stations"] == [{"title": "Тир", "max": 4}]


def test_everything_prints_with_one_card_a_station_however_often_it_is_asked(console):
    editor(console).send()
    for _ in range(2):
        page = OpenForm(console, "/admin/games/1", "print").send()
    assert Account.select().where(Account.role == "pass").count() == 6
    assert page.text.count('<section class="leaf') == 1 + 8 + 6 + 6


def test_a_judges_sheet_lists_the_teams_as_the_running_game_sends_them(site, console):
    editor(console).send()
    begin(site)
    editor(console, 1).send(paper_teams="Опоздавшие")
    public = site.organiser.view(1)["public"]
    preview = console.post("/admin/judged/timetable/?id=1", editor(console, 1).fields)
    assert f"Turns: {public['timetable']['turns']}." in preview.text
    arrivals = sorted(zip(public["timetable"]["routes"], public["sides"], strict=True), key=lambda at: at[0].index(2))
    sheet = console.get("/admin/judged/print/sheets?id=1").text.split("<section")[2]
    assert re.findall("<b>(.+?)</b>", sheet) == [side["team"] for _, side in arrivals]


def test_a_huge_game_prints_in_parts_that_leave_nobody_out(site, console):
    stations, teams = [{"title": f"S{n}"} for n in range(100)], [{"name": f"T{n}"} for n in range(120)]
    site.organiser.create({"kind": "judged", "title": "Big", "stations": stations, "teams": teams})
    parts = [console.get(f"/admin/judged/print/routes?id=1&part={part}").text for part in (1, 2, 3)]
    assert "part 3 of 3" in parts[2]
    assert re.findall(r"<h2[^>]*>(T\d+)", "".join(parts)) == [team["name"] for team in teams]


@pytest.mark.parametrize("preset", ["stations", "jury", "daily"])
def test_a_copy_for_another_shift_has_its_teams_and_days_and_none_of_the_old_people(site, console, preset):
    act = line("acts", 0, title="Соло Маши", team="1") if preset == "jury" else {}
    editor(console, preset=preset).send(act | {"stations-0-judge": "Аня"}, people=[str(Account.get(login="kid2").id)])
    site.now += 24 * 3_600_000
    console.post("/admin/shifts/new/", name="Вторая")
    console.post("/admin/teams/new/?shift=2", name="Волки", shift_id="2")
    OpenForm(console, "/admin/game-files/copy?id=1", "title").send(shift_id="2")
    copy = written(2)
    assert (copy["teams"], copy["people"], copy["acts"]) == ([{"name": "Волки"}], [], [])
    assert not any("judge" in station for station in copy["stations"])
    assert titles(2)[0] == titles(1)[preset == "daily"]


def test_the_demos_station_race_goes_with_its_cards(site):
    console = site.browser("boss")
    with site.app.test_request_context():
        demo.add_once()
    race = Game.get(kind="judged")
    OpenForm(console, f"/admin/games/{race.id}", "print").send()
    assert len(cards(site, race.id)) == 4
    OpenForm(console, "/admin/", "remove").send()
    assert (Game.select().count(), [each.login for each in Account.select()]) == (0, ["boss"])


def test_a_station_added_to_a_running_timetable_says_what_to_print(site, console):
    editor(console).send(then="print")
    begin(site)
    page = text_of(editor(console, 1).send(line("stations", 6, title="Fire", max="10", min="0", weight="1")))
    assert "print the route sheets again. Turns: 10." in page
    assert "no judge’s card yet" in page
