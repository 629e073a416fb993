import re
from copy import deepcopy
from io import BytesIO

import pytest
from PIL import Image

from models import DozorCode, DozorPoint, Game, Team
from scenarios.state import Role
from tests.dozor.quests import quest_file

POINT = {"title": "Мост", "transit_s": "2,5", "round_s": "10:30", "wrong_penalty": "0"}
CODE = {"codes-0-value": "A1", "codes-0-points": "5"}


@pytest.fixture
def console(site):
    site.players(3)
    return site.browser("boss")


@pytest.fixture
def draft(site, console):
    return site.organiser.create(quest_file())


def photo():
    content, exif = BytesIO(), Image.Exif()
    exif[0x010E] = "taken at the old bridge"
    Image.effect_mandelbrot((3200, 400), (-2, -1, 1, 1), 50).save(content, "JPEG", exif=exif)
    return BytesIO(content.getvalue()), "bridge.jpg"


def test_a_point_is_saved_with_its_codes_and_hints_inline(site, console, draft):
    lines = {
        "codes-3-value": "=1+1",
        "codes-3-points": "-2",
        "codes-3-spellings": "два; two;",
        "codes-3-exact": "y",
        "codes-7-value": "",
        "codes-7-points": "10",
        "extra_hints-0-after_s": "1",
        "extra_hints-0-text": "Теплее",
    }
    assert console.post(f"/admin/dozor/points/new/?game={draft}", POINT | CODE | lines).status_code == 200
    point = site.smena.engine.kinds["dozor"].content(Game.get_by_id(draft)).points[-1]
    assert (point.transit_s, point.round_s, point.extra_hints[0].after_s) == (150, 630, 60)
    assert [(c.value, c.kind, c.exact, c.spellings) for c in point.codes] == [
        ("A1", "ordinary", False, []),
        ("=1+1", "trap", True, ["два", "two"]),
    ]
    assert 'value="два; two"' in console.get(f"/admin/dozor/points/edit/?id={point.id}").text


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"round_s": "soon"}, "Type minutes"),
        ({"round_s": "0"}, "from 0:01"),
        ({"title": "  "}, "This value is required"),
        ({"codes-0-value": "?!"}, "no letters or digits"),
        ({"codes-0-points": "9" * 30}, "Type a whole number"),
        ({"point_image-upload": (BytesIO(b"<svg onload=x>"), "a.png")}, "not a picture"),
        ({"point_sound-upload": (BytesIO(b"<html>"), "a.mp3")}, "not a sound file"),
    ],
)
def test_a_mistake_is_named_and_loses_neither_text_nor_files(console, draft, change, words):
    typed = POINT | CODE | {"point_hint": "Долгая загадка", "transit_image-upload": photo()} | deepcopy(change)
    page = console.post(f"/admin/dozor/points/new/?game={draft}", typed)
    assert (page.status_code, DozorPoint.select().count()) == (400, 2)
    assert words in page.text
    assert "Долгая загадка" in page.text
    assert re.search(r'name="transit_image" value="\w+\.\w+"', page.text)


def test_media_is_re_encoded_and_reaches_a_team_only_once_earned(site, console, draft):
    files = {"point_image-upload": photo(), "transit_sound-upload": (BytesIO(b"OggS" + bytes(99)), "x")}
    console.post("/admin/dozor/points/edit/?id=1", POINT | CODE | files)
    point = DozorPoint.get_by_id(1)
    image, sound = (f"/games/{draft}/media/{name}" for name in (point.point_image, point.transit_sound))
    site.account("mod", Role.MODERATOR)
    player, stranger, moderator = (site.browser(login) for login in ("player1", "stranger", "mod"))

    def statuses(browser):
        return [browser.get(url).status_code for url in (sound, image)]

    site.organiser.set_status(draft, "WAITING_ACTIVE")
    assert (statuses(player), statuses(console)) == ([404, 404], [200, 200])
    site.organiser.set_status(draft, "ACTIVE")
    assert statuses(player) == [200, 404]
    site.wait(150)
    assert (statuses(player), statuses(stranger), statuses(moderator)) == ([200, 200], [404, 404], [404, 404])
    assert player.get(sound, headers={"Range": "bytes=0-3"}).data == b"OggS"
    served = player.get(image).data
    assert (Image.open(BytesIO(served)).size, b"old bridge" in served) == ((1600, 200), False)


def test_an_announced_quest_keeps_its_points_and_teams_and_cannot_be_deleted(site, console, draft):
    site.organiser.set_status(draft, "WAITING_ACTIVE")
    for path in (f"points/new/?game={draft}", "points/move/?id=1", "points/delete/?id=1", f"teams/?id={draft}"):
        assert "take it back to a draft" in console.post(f"/admin/dozor/{path}", POINT | CODE, routes="same").text
    assert "Finish or cancel" in console.post(f"/admin/dozor/delete/?id={draft}").text
    assert [code.value for code in DozorCode.select()] == ["СОВА17", "ЛУНА5"]


def test_each_team_can_have_its_own_route(site, console, draft):
    def choose(route):
        lines = {"teams-0-team": 1, "teams-0-plays": "y", "teams-0-route": route, "teams-1-team": 2}
        return console.post(f"/admin/dozor/teams/?id={draft}", lines, routes="custom", new_teams="Лисы\n\n лисы ")

    assert "must name each point once" in choose("2 2").text
    assert Team.select().count() == 2
    choose("2, 1")
    site.organiser.set_status(draft, "WAITING_ACTIVE", "ACTIVE")
    view = site.account("player1").view(draft)
    assert (view["me"]["hint"], [row["team"] for row in view["public"]["standings"]]) == (
        "Под корнями",
        ["Ёжики", "Лисы"],
    )


def test_the_log_keeps_what_was_typed_and_what_was_refused(site, console):
    game = site.organiser.launch(quest_file(transit_s=60))
    player = site.account("player1")
    player.attempt(game, "enter_code", point=1, code="<i>рано")
    site.wait(60)
    player.send(game, "enter_code", point=1, code="с0ва-17")
    page = console.get(f"/admin/dozor/log/?id={game}").text
    assert re.search("с0ва-17.*Accepted.*&lt;i&gt;рано.*sent on the way", page, re.DOTALL)
