"""A shift's programme, as the organiser, a player and the hall see it. It is 18:00 on 1 July 2027."""

import re

import pytest

from models import Game, ProgrammeLine, Shift
from runtime.database.transactions import transaction
from runtime.erasure.carrying_out import erase_shift
from tests.results import camp
from tests.shifts.camp import enrol
from tests.support.forms import OpenForm, text_of

PAGE = "/admin/programme/1"
EVENING = "8:00 Подъём\n17:30–18:30 Ужин\n22:00 Отбой\n\n1.07\n20:30 Костёр\n\n2.07\nДень Нептуна"


@pytest.fixture
def hall(site, shift, console):
    link = re.search(r'href="(/projector/\w+)\?screen=programme"', console.get(PAGE).text)[1]

    def seen():
        scene = site.browser().get(f"{link}/scene?screen=programme").json
        return scene["day"], [(each["hours"], each["title"], each["state"]) for each in scene["entries"]]

    return seen


def save(console, text, **more):
    return OpenForm(console, PAGE, "text").send(text=text, **more)


def quest(site, **changes):
    return site.organiser.create(camp.quest_file(teams=camp.QUEST_TEAMS, **changes))


@pytest.mark.storage
def test_the_hall_sees_what_is_on_and_what_is_next_and_at_night_tomorrow(site, console, hall):
    assert hall() == (None, [])
    save(console, EVENING)
    assert hall() == (
        "Thursday, 1 July",
        [
            ("08:00", "Подъём", "past"),
            ("17:30–18:30", "Ужин", "now"),
            ("20:30", "Костёр", "next"),
            ("22:00", "Отбой", None),
        ],
    )
    site.now += 3_600_000
    assert [state for *_, state in hall()[1]] == ["past", "past", "next", None]
    site.now += 6 * 3_600_000
    day, entries = hall()
    assert (day, entries[:2]) == ("Friday, 2 July", [("", "День Нептуна", None), ("08:00", "Подъём", "next")])


def test_a_game_appears_on_the_servers_clock_and_a_draft_only_if_she_wants(site, console, hall):
    game = quest(site, starts_at="2027-07-01T22:15", timezone="Europe/Kyiv")
    assert "19:15 Ночной дозор" in text_of(console.get(PAGE))
    assert hall() == (None, [])
    assert "Ночной дозор" not in text_of(console.get(f"{PAGE}/print"))
    save(console, "", shows_drafts="y")
    assert hall()[1] == [("19:15", "Ночной дозор", "next")]
    save(console, "22:00 Отбой", shows_drafts=None)
    for status, state in (("WAITING_ACTIVE", "next"), ("ACTIVE", "now"), ("FINISHED", "past")):
        site.organiser.set_status(game, status)
        assert hall()[1][0] == ("19:15", "Ночной дозор", state)


@pytest.mark.storage
def test_a_game_with_no_time_gets_a_line_that_follows_it_and_starts_nothing(site, console, hall):
    game = quest(site)
    page = OpenForm(console, PAGE, "place").send(day="2027-07-01", starts="21:00")
    assert "Games with no time" not in page.text
    assert Game.get_by_id(game).starts_at is None
    with transaction():
        Game.update(title="Зарница").where(Game.id == game).execute()
    OpenForm(console, PAGE, "text").send()
    assert hall()[1] == [("21:00", "Зарница", "next")]
    site.smena.games.delete(game)
    assert hall() == (None, [])


def test_only_the_shifts_own_people_have_it_on_their_home_pages(site, shift, console):
    save(console, EVENING)
    assert "17:30 Ужин Now 20:30 Костёр Up next" in text_of(site.browser("player1").get("/"))
    assert "Ужин" in console.get("/").text
    assert "Ужин" not in site.browser("stranger").get("/").text + site.browser().get("/").text
    console.post("/admin/shifts/ending/now?shift=1")
    assert "Ужин" not in site.browser("player1").get("/").text


def test_a_days_sheet_has_the_daily_lines_among_its_own(shift, console):
    save(console, EVENING)
    assert "Ужин 20:30 Костёр 22:00 Отбой" in text_of(console.get(f"{PAGE}/print?day=2027-07-01"))
    whole = text_of(console.get(f"{PAGE}/print?day=nonsense"))
    assert whole.count("Подъём") == 1
    assert "Friday, 2 July День Нептуна" in whole


def test_a_refused_or_stale_save_keeps_the_typing_and_the_stored_programme(shift, console):
    stale = OpenForm(console, PAGE, "text")
    save(console, "8:00 Подъём")
    for page, cause in ((save(console, "9:00 <b>\n9:75 Обед"), "Line 2"), (stale.send(text="9:00 <b>"), "Not saved")):
        assert (page.status_code, cause in page.text, "9:00 &lt;b&gt;" in page.text) == (400, True, True)
    assert [line.title for line in ProgrammeLine.select()] == ["Подъём"]


def test_erasing_the_shift_takes_the_typed_lines_and_the_nominations(site, console):
    enrol(site)
    save(console, "2.07\nДень рождения Яги")
    OpenForm(console, "/admin/diplomas/shift/1", "nominations").send(nominations="Яга — За полёт")
    assert Shift.get().nominations
    console.post("/admin/shifts/ending/now?shift=1")
    erase_shift(site.smena, Shift.get())
    assert (ProgrammeLine.select().count(), Shift.get().nominations) == (0, "")
