"""A form that was open while a colleague saved."""

import pytest

from console.shifts.overview import NO_TEAM
from models import Account, DozorCode, DozorPoint, Game, GameTeam, Member, Team
from runtime.accounts.sign_ins import registration_is_open
from runtime.question_bank.stored import questions_of
from scenarios.state import Role
from tests.boom.quizzes import add_set
from tests.dozor.quests import quest_file
from tests.shifts.camp import account_id, enrol
from tests.support.api import PASSWORD
from tests.support.forms import OpenForm, text_of


@pytest.fixture
def both(site):
    """Opens one form for two organisers."""
    site.account("olga", Role.ORGANISER)
    browsers = site.browser("boss"), site.browser("olga")
    return lambda path, having: [OpenForm(browser, path, having) for browser in browsers]


@pytest.fixture
def quest_forms(site, both):
    return both(f"/admin/dozor/edit/?id={site.organiser.create(quest_file(teams=[]))}", "title")


@pytest.mark.storage
def test_a_stale_save_says_who_changed_what_and_the_next_keeps_the_work_of_both(quest_forms):
    mine, hers = quest_forms
    hers.send(timezone="Asia/Tokyo", title="Её")
    refused = mine.send(title="Моя")
    assert (refused.status_code, Game.get().title) == (400, "Её")
    assert "olga changed this" in text_of(refused)
    assert "Title: now “Её”. Saving puts yours in its place. Time zone: now “Asia/Tokyo”. This stays." in text_of(
        refused
    )
    mine.as_returned(refused).send()
    assert (Game.get().title, Game.get().timezone) == ("Моя", "Asia/Tokyo")


def test_mending_a_mistake_does_not_count_as_having_seen_the_change(quest_forms):
    mine, hers = quest_forms
    hers.send(timezone="Asia/Tokyo")
    assert "olga changed this" in text_of(mine.as_returned(mine.send(title="")).send(title="Моя"))


def test_the_same_change_is_no_conflict_and_nor_is_a_program_that_sends_no_version(quest_forms):
    mine, hers = quest_forms
    hers.send(title="Ночь")
    assert mine.post(title="Ночь").status_code == 302
    assert mine.post(title="День", form_version=None).status_code == 302


def test_a_change_in_ones_own_other_tab_or_by_other_means_is_not_put_down_to_a_colleague(site, quest_forms):
    mine, hers = quest_forms
    hers.send(title="Её")
    site.wait(1)
    mine = OpenForm(mine.browser, mine.path, "title")
    Game.update(title="Ничья").execute()
    assert "this was changed while you had it open" in text_of(mine.send())
    OpenForm(mine.browser, mine.path, "title").send(title="Вкладка")
    assert "you have changed this in another window" in text_of(mine.send())


def test_old_settings_do_not_reopen_registration(both):
    mine, hers = both("/admin/settings/", "registration_open")
    hers.send(registration_open=None)
    refused = mine.send(payout_over_http="y")
    assert "Anyone may register: now “not ticked”" in text_of(refused)
    assert mine.as_returned(refused).post().status_code == 302
    assert not registration_is_open()


def test_two_people_edit_and_add_different_questions_of_one_set(both):
    mine, hers = both(f"/admin/boom/sets/edit/?id={(stored := add_set(3))}", "title")
    new = {"questions-7-text": "Новый?", "questions-7-answers-0": "да", "questions-7-answers-1": "нет"}
    gone = {name: None for name in hers.fields if name.startswith("questions-2-")}
    hers.send({"questions-0-text": "Её?", "questions-7-right": "0"} | new | gone)
    refused = mine.send({"questions-1-text": "Мой?"})
    for change in ("now “Её? ✓ yes 1 / no 1 / never 1”", "“Новый? ✓ да / нет” was added", "never 3” was removed"):
        assert change in text_of(refused)
    mine.as_returned(refused).send()
    assert [question.text for question in questions_of(stored)] == ["Её?", "Мой?", "Новый?"]


def test_an_old_point_form_keeps_a_code_that_was_added(site, both):
    site.organiser.create(quest_file(teams=[]))
    mine, hers = both("/admin/dozor/points/edit/?id=1", "title")
    hers.send({"codes-9-value": "ЛИСА", "codes-9-points": "5", "round_s": "2:30"})
    refused = mine.send(title="Пень")
    assert "ЛИСА, 5”. This stays." in text_of(refused)
    assert mine.as_returned(refused).post().status_code == 302
    point = DozorPoint.get_by_id(1)
    assert (point.title, point.round_s, DozorCode.get(value="ЛИСА").points) == ("Пень", 150, 5)


def test_an_old_list_of_a_quests_teams_keeps_a_team_that_was_added(site, both):
    mine, hers = both(f"/admin/dozor/teams/?id={site.organiser.create(quest_file(teams=[]))}", "routes")
    hers.send(new_teams="Совы")
    mine.as_returned(mine.send(new_teams="Лисы")).send()
    assert sorted(row.team.name for row in GameTeam.select()) == ["Лисы", "Совы"]


def test_old_standings_settings_do_not_untick_a_game(site, both):
    enrol(site)
    game = site.organiser.create(quest_file(teams=[]))
    mine, hers = both("/admin/standings/1", "points")
    hers.send(counted=game)
    refused = mine.send(points="3, 2, 1")
    assert f"Games that count: “{Game.get().title}” was added." in text_of(refused)
    assert mine.as_returned(refused).post().status_code == 302
    assert Game.get().counted


def test_an_old_profile_does_not_undo_what_the_organiser_set(site):
    profile = OpenForm(site.browser("player1"), "/profile", "phone")
    OpenForm(site.browser("boss"), f"/admin/people/edit/?id={account_id('player1')}", "role").send(name="Аня")
    refused = profile.send(phone="+380501234567")
    assert "boss changed this" in text_of(refused)
    profile.as_returned(refused).send()
    assert Account.get(login="player1").name == "Аня"


def test_an_old_roster_asks_before_it_moves_a_player_whom_a_colleague_has_moved(site, both):
    enrol(site)
    mine, hers = both("/admin/shifts/1", "move")
    hers.send(account=account_id("yaga"), to=Team.get(name="Совы").id)
    assert mine.post(account=account_id("kolobok"), to=NO_TEAM).status_code == 302
    asked = mine.send(account=account_id("yaga"), to=NO_TEAM)
    assert "olga: Moved yaga to the team “Совы”" in text_of(asked)
    assert Member.get(account=account_id("yaga")).team.name == "Совы"
    mine.as_returned(asked).send()
    assert Member.get_or_none(account=account_id("yaga")) is None


def test_a_refused_player_comes_back_in_the_form(site):
    enrol(site)
    form = OpenForm(site.browser("boss"), "/admin/shifts/1", "add")
    returned = form.as_returned(form.send(name="Змей Горыныч", login="змей горыныч", team="Совы"))
    assert (returned.fields["name"], returned.fields["team"]) == ("Змей Горыныч", "Совы")


def test_one_persons_open_form_is_not_saved_into_the_account_of_the_next(site):
    form = OpenForm(phone := site.browser("player1"), "/profile", "phone")
    site.account("player2")
    phone.post("/login", login="player2", password=PASSWORD)
    assert "opened by someone else" in form.send(name="Аня").text
    assert Account.get(login="player2").name == ""
