"""The owner's own name, look and choice of games."""

import re
from io import BytesIO

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from models import Game
from runtime.site_profile import Purpose, site_profile
from runtime.web.palette import Colour, dark_greys, palette
from tests.dozor.quests import quest_file
from tests.support.forms import OpenForm, text_of
from tests.tournament.cups import cup_file, picture

QUESTION = "A camp, a city quest or a tournament site?"


@pytest.fixture
def boss(site):
    return site.browser("boss")


def answer(boss, purpose):
    return OpenForm(boss, "/admin/", purpose).send()


def change(boss, **fields):
    return OpenForm(boss, "/admin/settings/", "tagline").send(fields)


def menu(boss):
    return re.search(r'(?s)<nav class="sections".*?</nav>', boss.get("/admin/").text)[0]


def give_cover(boss, game, content):
    return OpenForm(boss, f"/admin/cover/?id={game}", "cover").send({"cover-upload": (BytesIO(content), "a.png")})


def preview(page):
    return dict(re.findall(r'<meta property="og:(\w+)" content="([^"]*)"', page.text))


def test_the_first_visit_asks_once_and_sets_the_games(site, boss):
    stale = OpenForm(boss, "/admin/", "city")
    page = text_of(answer(boss, "league"))
    assert QUESTION not in page
    assert "Create a tournament" in page
    assert "login cards" not in page
    assert "Tournaments" in menu(boss)
    assert not any(word in menu(boss) for word in ("Dozor", "Shifts", "Camp"))
    home = text_of(site.browser().get("/"))
    assert "enter a cup" in home
    assert "Ratings Season My teams" in home
    assert "Practise" not in home

    assert "answered already" in text_of(stale.send())
    assert (site_profile().purpose, site_profile().has_league) == (Purpose.LEAGUE, True)


@pytest.mark.parametrize(("purpose", "is_public"), [("camp", False), ("city", True), ("league", True)])
def test_the_first_steps_lead_a_public_site_to_the_internet(boss, purpose, is_public):
    assert ("Put the site on the internet" in text_of(answer(boss, purpose))) == is_public
    assert ("/admin/guide/site#online" in boss.get("/admin/reach/").text) == is_public


def test_a_camp_keeps_every_game_and_sees_no_league(site, boss):
    before = menu(boss)
    answer(boss, "camp")
    assert menu(boss) == before
    assert not re.search("site-nav|/ratings|/clubs", site.browser().get("/").text)


def test_a_server_that_has_games_is_not_asked(site, boss):
    site.organiser.create(quest_file(teams=[]))
    assert QUESTION not in text_of(boss.get("/admin/"))


def test_a_game_that_is_off_leaves_the_lists_and_its_history_opens(site, boss):
    player, *_ = site.players(3)
    quest = site.organiser.launch(quest_file())
    title = Game.get_by_id(quest).title
    change(boss, game_dozor=None)
    assert "Dozor" not in menu(boss)
    assert title not in site.browser().get("/").text
    assert title in site.browser(player.login).get("/").text  # they are playing it
    assert "Past games" in boss.get("/admin/settings/").text
    assert title in boss.get("/admin/dozor/").text
    assert title in site.browser().get(f"/games/{quest}").text


def test_a_new_purpose_sets_the_switches_that_were_not_touched(site, boss):
    answer(boss, "league")
    change(boss, purpose="city", game_duel="y", name="Ночной город")
    profile = site_profile()
    assert [name for name, kind in site.smena.engine.kinds.items() if profile.is_on(kind)] == ["dozor", "duel"]
    assert (profile.name, profile.has_league) == ("Ночной город", False)


def test_a_program_that_sends_only_the_old_switches_changes_nothing_else(boss):
    change(boss, name="Арена", game_duel=None)
    before = site_profile()
    assert boss.post("/admin/settings/", payout_over_http="y").status_code == 200
    assert site_profile() == before


def test_every_page_takes_the_name_logo_and_colour(site, boss):
    logo = {"logo-upload": (BytesIO(picture()), "logo.png")}
    change(boss, name="<Арена> & Ко", colour="#FF5500", **logo)
    visitor = site.browser()
    for page in (visitor.get("/"), visitor.get("/login"), visitor.get("/nowhere"), boss.get("/admin/")):
        assert "&lt;Арена&gt; &amp; Ко</title>" in page.text
        assert "/colours/ff5500.css" in page.text
    assert "--accent:#ff5500" in visitor.get("/colours/ff5500.css").text
    assert visitor.get(preview(visitor.get("/"))["image"]).mimetype == "image/png"

    change(boss, usual_colours="y", **{"logo-remove": "y"})
    assert not re.search("/colours/|/media/site/", visitor.get("/").text)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"colour": "red;}"}, "Type a colour"),
        ({"tagline": "я" * 161}, "160"),
        ({"logo-upload": b"not a picture"}, "not a picture that can be read"),
    ],
)
def test_bad_settings_are_refused_and_what_was_typed_stays(boss, fields, cause):
    sent = {name: (BytesIO(value), "a.png") if isinstance(value, bytes) else value for name, value in fields.items()}
    page = change(boss, name="Арена", **sent)
    assert (page.status_code, site_profile().name) == (400, "")
    assert cause in text_of(page)
    assert 'value="Арена"' in page.text


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.binary(min_size=3, max_size=3))
def test_any_colour_gives_readable_text(channels):
    colours = palette(channels.hex()) | {"white": Colour.read("ffffff")}
    pairs = [(ink, ground) for ink in ("accent", "on-stage-soft", "white") for ground in ("stage", "stage-glow")]
    for ink, ground in [*pairs, ("on-accent", "accent")]:
        assert colours[ink].contrast(colours[ground]) >= 4.5, (ink, ground)
    dark = dark_greys(channels.hex())
    assert min(dark["ink-soft"].contrast(dark[ground]) for ground in ("ground", "surface", "sunken")) >= 4.5


@pytest.mark.parametrize(
    ("ink", "corner"),
    [("#ff5500", (0, 0, 0, 0)), ("black", (255, 255, 255, 255)), ("white", (22, 22, 26, 255))],
)
def test_a_logo_keeps_its_clear_ground_unless_a_theme_would_hide_it(site, boss, ink, corner):
    drawn, content = Image.new("RGBA", (900, 900)), BytesIO()
    drawn.paste(ink, (300, 300, 600, 600))
    drawn.save(content, "PNG")

    change(boss, **{"logo-upload": (BytesIO(content.getvalue()), "logo.png")})

    shown = Image.open(BytesIO(boss.get(f"/media/site/{site_profile().logo}").data)).convert("RGBA")
    assert (shown.size, shown.getpixel((0, 0))) == ((256, 256), corner)
    assert shown.getpixel((128, 128)) == drawn.getpixel((450, 450))


@pytest.fixture
def cup(site):
    file = cup_file("Кубок «№1»") | {
        "starts_at": "2027-07-03T19:00:00+03:00",
        "timezone": "Europe/Kyiv",
        "prize": "5000 ₴",
        "rules": "# Оружие\n- без <b>дробовиков</b>\n- [чат](https://chat.example/cup)",
    }
    return site.organiser.set_status(site.organiser.create(file), "WAITING_ACTIVE")


def test_a_link_shows_the_title_time_and_cover(site, boss, cup):
    wide = BytesIO()
    Image.new("RGB", (3000, 1500), "navy").save(wide, "PNG")
    give_cover(boss, cup, wide.getvalue())
    messenger = site.browser()
    shown = preview(messenger.get(f"/games/{cup}"))
    assert shown["title"] == "Кубок «№1»"
    assert shown["description"] == "3 July 2027, 19:00 (Europe/Kyiv) · 5000 ₴"
    assert shown["image"].startswith("http://localhost/")
    assert Image.open(BytesIO(messenger.get(shown["image"]).data)).size == (1200, 600)
    assert Game.get_by_id(cup).cover in messenger.get("/").text


def test_the_covers_address_gives_no_other_file_of_the_game(site, boss, cup):
    give_cover(boss, cup, picture())
    secret = site.smena.media.add_image(cup, BytesIO(picture()))
    assert site.browser().get(f"/media/covers/{cup}/{secret}").status_code == 404


def test_the_rules_have_working_links_and_html_stays_text(site, cup):
    visitor = site.browser()
    page = visitor.get(f"/games/{cup}").text
    assert "5000 ₴" in page
    rules = visitor.get(re.search(r'href="(/games/\d+/rules)"', page)[1]).text
    assert 'href="https://chat.example/cup"' in rules
    assert "&lt;b&gt;дробовиков" in rules
    site.organiser.set_status(cup, "DEVELOP")
    assert visitor.get(f"/games/{cup}/rules").status_code == 404


def test_a_copy_and_an_archive_carry_the_cover_prize_and_rules(site, boss, cup):
    give_cover(boss, cup, picture())
    boss.post(f"/admin/game-files/copy?id={cup}", title="Снова")
    archive = boss.get(f"/admin/game-files/export?id={cup}").data
    boss.post("/admin/game-files/", file=(BytesIO(archive), "cup.zip"))
    original, *others = Game.select().order_by(Game.id)
    assert len(others) == 2
    for game in others:
        assert site.smena.media.find(game.id, game.cover)
        assert all(game.settings[name] == original.settings[name] for name in ("prize", "rules"))
