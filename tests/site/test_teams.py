import pytest

from models import Account, Member, Team
from tests.dozor.quests import quest_file


def account_id(login):
    return Account.get(login=login).id


def logins(name):
    return [member.account.login for member in Member.select().join(Team).where(Team.name == name).order_by(Member.id)]


def join(site, login, name):
    return site.browser(login).post(f"/join/{Team.get(name=name).invitation}")


@pytest.fixture
def console(site):
    site.players(2)
    console = site.browser("boss")
    console.post("/admin/teams/new/", name="Ёжики", members=[account_id("player1")])
    console.post("/admin/teams/new/", name="Совы", members=[account_id("player2")])
    return console


@pytest.fixture
def game(site, console):
    return site.organiser.launch(quest_file(teams=[{"name": "Ёжики"}, {"name": "Совы"}]))


def test_a_latecomer_joins_a_running_quest_by_the_link_and_is_offered_it_first(site, game):
    home = join(site, "late", "Совы").text
    assert home.index("Your game") < home.index(f'href="/games/{game}"')
    assert site.account("late").view(game)["me"]["hint"] == "Коды синего цвета"


def test_a_player_changes_teams_by_a_link_only_outside_a_running_game(site, game):
    assert join(site, "player1", "Совы").status_code == 409
    site.organiser.set_status(game, "FINISHED")
    join(site, "player1", "Совы")
    assert (logins("Ёжики"), logins("Совы")) == ([], ["player2", "player1"])


def test_a_link_does_not_take_a_player_from_a_game_files_team_to_its_rival(site, console):
    site.account("own")
    game = site.organiser.launch(quest_file(teams=[{"name": "Свои", "players": ["own"]}, {"name": "Совы"}]))
    assert join(site, "own", "Совы").status_code == 409
    assert site.account("own").view(game)["me"]["team"] == "Свои"


def test_the_organisers_edits_of_a_team_reach_the_running_quest(site, console, game):
    console.post(
        "/admin/teams/edit/?id=2", name="Филины", members=[account_id("player1")], seen=[account_id("player2")]
    )
    assert site.account("player1").view(game)["me"]["team"] == "Филины"
    assert site.account("player2").view(game)["me"] is None
    assert "which is not over" in console.post("/admin/teams/delete/?id=2").text


def test_saving_a_team_keeps_whoever_joined_while_the_form_was_open(site, console):
    join(site, "late", "Ёжики")
    console.post("/admin/teams/edit/?id=1", name="Ёжики", members=[account_id("player1")], seen=[account_id("player1")])
    assert logins("Ёжики") == ["player1", "late"]


def test_names_are_unique_and_a_replaced_link_is_dead(site, console):
    assert "Another team has this name" in console.post("/admin/teams/new/", name="СОВЫ").text
    old = Team.get_by_id(1).invitation
    console.post("/admin/teams/invitation/?id=1")
    assert site.browser("late").post(f"/join/{old}").status_code == 404
