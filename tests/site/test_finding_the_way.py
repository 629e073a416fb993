"""The menu, the way to a new game and the home page stay short, however many games there are."""

import re

import pytest

from console import demo
from models import Team
from player.tournament.listing import PER_PAGE
from runtime.teams import create_team
from scenarios.state import Role
from tests.support.browser import follow
from tests.support.forms import OpenForm, text_of
from tests.tournament.cups import cup_file


@pytest.fixture
def boss(site):
    return site.browser("boss")


def menu(page):
    """The addresses in sight, those under “More”, and whether that stands open."""
    lines = re.search(r'(?s)<nav class="sections".*?</nav>', page.text)[0]
    fold = "".join(re.findall(r"(?s)<details.*?</details>", lines))
    in_sight, folded = (re.findall(r'href="/admin/([^"]*)"', part) for part in (lines.replace(fold, ""), fold))
    return in_sight, folded, "<details open" in fold


def test_a_camps_menu_folds_the_rarer_games_and_opens_on_their_pages(boss):
    in_sight, folded, is_open = menu(boss.get("/admin/"))
    assert in_sight[4:-4] == ["dozor/", "judged/", "quiz/", "tournament/"]
    assert (folded, is_open) == (["knockout/", "boom/", "duel/", "queue/", "questions/sets/"], False)
    assert menu(boss.get("/admin/knockout/")) == (in_sight, folded, True)


def test_a_short_menu_and_a_moderators_fold_nothing(site, boss):
    site.account("judge", Role.MODERATOR)
    assert menu(site.browser("judge").get("/admin/"))[:2] == (["", "queue/"], [])
    OpenForm(boss, "/admin/", "league").send()
    in_sight, folded, _ = menu(boss.get("/admin/"))
    assert ("queue/" in in_sight, folded) == (True, [])


def test_a_new_game_is_chosen_by_what_it_is_for_unless_there_is_only_one(boss):
    assert 'href="/admin/new-game/"' in boss.get("/admin/").text
    page = boss.get("/admin/new-game/")
    offered = re.findall(r'href="/admin/(\w+)/new/"', page.text)
    assert offered == ["dozor", "judged", "quiz", "tournament", "knockout", "boom"]
    assert all(words in text_of(page) for words in ("A station race", "Football", "on paper"))
    OpenForm(boss, "/admin/", "city").send()
    overview = boss.get("/admin/").text
    assert ('href="/admin/dozor/new/"' in overview, "/admin/new-game/" in overview) == (True, False)


def test_a_camps_home_page_has_no_search_until_there_is_a_second_page(site):
    def offers():
        page = text_of(site.browser().get("/"))
        return [words for words in ("Create a tournament", "Find a tournament") if words in page]

    for _ in range(PER_PAGE):
        site.organiser.set_status(site.organiser.create(cup_file()), "WAITING_ACTIVE")
    assert offers() == ["Create a tournament"]
    site.organiser.set_status(site.organiser.create(cup_file()), "WAITING_ACTIVE")
    assert offers() == ["Create a tournament", "Find a tournament"]


def test_all_the_teams_means_the_demos_only_while_there_are_no_others(site, boss):
    def meant():
        page = boss.get("/admin/quiz/new/?preset=paper").text
        return [int(team) for team in re.findall(r'value="(\d+)" data-preset="all_teams" checked', page)]

    with site.app.app_context():
        demo.add_once()
    assert meant() == [team.id for team in Team.select().where(Team.is_demo, Team.only_for.is_null())] != []
    own = create_team("Otters", [])
    assert meant() == [own.id]


def test_a_form_that_nobody_touched_is_left_with_no_question(server, devices):
    page, asked = devices.desktop("admin", server.printed_password("admin")), []
    page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.accept()))
    page.goto("/admin/judged/new/")
    follow(page, "Daily marks")
    page.wait_for_url("**preset=daily*")
    assert asked == []
