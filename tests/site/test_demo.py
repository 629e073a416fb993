import re
from html import unescape

import pytest

import models
from console import demo, demo_edits
from runtime.database.options import set_option
from tests.dozor.quests import quest_file


def add_demo(site):
    with site.app.app_context():
        return demo.add_once()


def question(console):
    return unescape(re.search(r'/demo/remove" data-confirm="([^"]+)"', console.get("/admin/").text)[1])


def goes_and_stays(console):
    """The games that go, and the games and teams that stay."""
    asked = question(console)
    return re.search(r"with their results: (.+)\.", asked)[1].split(", "), re.findall("“(.+?)” stays", asked)


def census():
    kept = (models.Account, models.Game, models.Team, models.Member, models.DozorCode, models.JournalEntry)
    return {table: [row.__data__ for row in table.select()] for table in kept}


def test_the_demo_is_added_once_and_its_quest_can_be_won(site):
    passwords = add_demo(site)
    assert len(set(passwords.values())) == 4
    assert add_demo(site) == {}
    player = site.account("demo1")
    game = site.organiser.set_status(models.Game.get(kind="dozor").id, "ACTIVE")
    for codes in (["7", "60"], ["Owl"], ["21", "13"]):
        point = player.view(game)["me"]["point"]
        player.send(game, "arrive", point=point)
        assert {player.send(game, "enter_code", point=point, code=code)["outcome"] for code in codes} == {"accepted"}
    assert player.view(game)["me"].items() >= {"phase": "done", "score": 75}.items()


def test_the_home_page_offers_a_running_quest_before_a_cup_with_no_clock(site):
    browser = site.browser()
    browser.post("/login", login="demo1", password=add_demo(site)["demo1"])
    quest = site.organiser.set_status(models.Game.get(kind="dozor").id, "ACTIVE")
    assert re.search(r'href="/games/(\d+)"', browser.get("/").text)[1] == str(quest)


def test_one_button_removes_the_demo_and_nothing_else(site):
    site.players(3)
    site.account("demo1")
    site.organiser.launch(quest_file())
    before = census()
    assert "demo1-2" in add_demo(site)
    quest = site.organiser.set_status(models.Game.get(kind="dozor", is_demo=True).id, "ACTIVE")
    site.account("demo2").send(quest, "call_for_help")
    assert goes_and_stays(site.browser("boss"))[1] == []
    site.browser("boss").post("/admin/demo/remove")
    assert census() == before
    assert add_demo(site) == {}


def test_a_demo_team_in_the_organisers_own_quest_stays(site):
    add_demo(site)
    game = site.organiser.launch(quest_file(teams=[{"name": "Owls (demo)"}]))
    site.browser("boss").post("/admin/demo/remove")
    assert [account.login for account in models.Account.select().order_by(models.Account.id)] == [
        "boss",
        "demo3",
        "demo4",
    ]
    assert site.account("demo3").view(game)["me"]["team"] == "Owls (demo)"


@pytest.mark.parametrize("by_the_first_release", [False, True])
def test_a_rewritten_quest_and_a_renamed_team_stay(site, by_the_first_release):
    add_demo(site)
    if by_the_first_release:
        set_option(demo_edits.AS_ADDED, False)
    console, quest = site.browser("boss"), models.Game.get(kind="dozor")
    site.organiser.set_status(quest.id, "DEVELOP")
    console.post("/admin/dozor/points/delete/", id=1)
    models.GameTeam.delete().where(models.GameTeam.team == 2).execute()
    console.post("/admin/teams/edit/?id=2", name="Совы")
    goes, stays = goes_and_stays(console)
    assert (len(goes), stays) == (5, [quest.title, "Hedgehogs (demo)", "Совы"])
    console.post("/admin/demo/remove")
    assert [(game.id, game.is_demo) for game in models.Game.select()] == [(quest.id, False)]
    assert (models.DozorPoint.select().count(), models.Team.select().count()) == (2, 2)


def test_a_team_with_a_real_player_and_a_real_players_unpaid_prize_stay(site):
    add_demo(site)
    console, show = site.browser("boss"), models.Game.get(kind="knockout")
    site.browser("masha").post(f"/join/{models.Team.get(name='Owls (demo)').invitation}")
    site.account("masha").send(show.id, "join")
    site.organiser.set_status(show.id, "ACTIVE")
    assert "playing it now" in question(console)
    site.wait(60)
    models.Winner.update(account=models.Account.get(login="masha"), handed_over_at=site.now).execute()
    assert show.title in goes_and_stays(console)[0]
    models.Winner.update(handed_over_at=None).execute()
    assert goes_and_stays(console)[1] == [show.title, "Owls (demo)"]
    console.post("/admin/demo/remove")
    assert models.Winner.get().account.login == "masha"
    assert [(team.name, team.member_set.count()) for team in models.Team.select()] == [("Owls (demo)", 3)]


def test_one_person_plays_the_knockout_and_plays_it_again(site):
    add_demo(site)
    player, show = site.account("demo1"), models.Game.get(kind="knockout").id
    for _ in range(2):
        player.send(show, "join")
        site.organiser.set_status(show, "ACTIVE")
        site.wait(60)
        assert (player.view(show)["status"], models.Result.select().count()) == ("FINISHED", 4)
        site.organiser.send(show, "set_status", status="WAITING_ACTIVE", reset=True)
        site.wait(3)


def test_one_person_plays_the_quiz_with_no_wait_for_an_empty_seat(site):
    add_demo(site)
    player, quiz = site.account("demo3"), models.Game.get(kind="boom").id
    player.send(quiz, "join")
    site.organiser.set_status(quiz, "ACTIVE")
    site.wait(4)
    public = player.view(quiz)["public"]
    assert ([each["name"] for each in public["players"]], public["turn"]) == (["demo3"], "demo3")


def test_a_question_that_is_out_of_date_is_asked_again(site):
    add_demo(site)
    console = site.browser("boss")
    plan = re.search(r'/demo/remove".*?name="plan" value="(\w+)"', console.get("/admin/").text, re.DOTALL)[1]
    site.browser("masha").post(f"/join/{models.Team.get(name='Owls (demo)').invitation}")
    assert "it has real players" in console.post("/admin/demo/remove", plan=plan).text
    assert models.Game.select().count() == 6
