import re

import models
from console import demo
from tests.dozor.quests import quest_file


def add_demo(site):
    with site.app.app_context():
        return demo.add_once()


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
    site.browser("player1").post(f"/join/{models.Team.get(name='Owls (demo)').invitation}")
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
