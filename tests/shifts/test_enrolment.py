import re

import pytest

from models import Account, Game, RosterEntry, Shift, Team
from runtime.accounts import passwords
from runtime.database.transactions import transaction
from runtime.shifts.enrolment import Enrolment
from runtime.shifts.people import Person
from runtime.teams import team_names
from scenarios.state import Role
from tests.dozor.quests import quest_file
from tests.shifts.camp import (
    PLAYERS,
    SHIFT_TEAMS,
    account_id,
    act,
    by_card,
    enrol,
    import_roster,
    preview,
    signed_in,
    try_card,
)

LIST = "Имя;Отряд\nИван Царевич;1\nИван Царевич;2\nБаба Яга;1\nКот Баюн;2"


def roster(shift=1):
    teams = team_names(shift)
    entries = RosterEntry.select().where(RosterEntry.shift == shift)
    return {entry.account.login: teams.get(entry.account_id) for entry in entries}


def test_the_api_begins_a_shift_and_a_repeat_keeps_the_cards(site, cards):
    assert roster() == {"kolobok": "Ёжики", "yaga": "Ёжики", "koschei": "Совы"}
    assert (enrol(site), Shift.select().count(), Team.select().count()) == (cards, 1, 2)


def test_thousands_are_enrolled_without_hashing(site, monkeypatch):
    monkeypatch.setattr(passwords, "_hasher", None)
    cards = enrol(site, [{"login": f"p{n}", "team": f"t{n % 100}"} for n in range(4096)])
    assert len(set(cards.values())) == 4096
    assert try_card(site, cards["p4095"]) == (200, "p4095")


@pytest.mark.parametrize(
    ("bad", "cause"),
    [({"login": "BOSS"}, "staff"), ({"login": "Yaga"}, "twice"), ({"login": "a b"}, "players[3]"), ({}, "neither")],
)
def test_one_bad_player_keeps_the_whole_roster_out(site, bad, cause):
    status, reply = site.organiser.call("POST", "roster", {"players": [*PLAYERS, bad]})
    assert (status, Account.select().count(), Shift.select().count()) == (400, 1, 0)
    assert cause in reply["error"]["message"]


def test_only_an_organiser_enrols(site):
    callers = (site.anonymous, site.account("player1"), site.account("mod", Role.MODERATOR))
    assert [caller.call("POST", "roster", {"players": PLAYERS})[0] for caller in callers] == [401, 403, 403]


def test_a_preview_stores_nothing_and_a_bad_row_87_is_named(site, console):
    rows = ["Имя;Логин", *(f"Гном {n};" for n in range(2, 100))]
    assert "Save the roster" in preview(console, "\n".join(rows)).text
    rows[86] = "Самозванец;boss"
    page = preview(console, "\n".join(rows))
    assert (page.status_code, Account.select().count()) == (400, 1)
    assert "row 87" in page.text
    assert "Save the roster" not in page.text


def test_the_preview_points_out_what_merged_cells_leave_behind(console):
    assert "Players with no team: 2" in preview(console, "Отряд;Имя\n1;Яга\n;Баюн\n;Колобок").text


def test_namesakes_stay_apart_and_importing_again_adds_nobody(site, console):
    import_roster(console, LIST)
    first = roster()
    assert first == {"Иван.Ц": "1", "Иван.Ц2": "2", "Баба.Я": "1", "Кот.Б": "2"}
    import_roster(console, "Отряд;ФИО\n2;ЦАРЕВИЧ Иван\n2;Кот Баюн\n1;Иван Царевич\n2;Баба Яга\n1;Колобок", shift=1)
    assert roster() == first | {"Баба.Я": "2", "Колобок": "1"}


def test_another_teams_list_brings_a_namesake_and_moves_nobody(site, console):
    import_roster(console, LIST)
    import_roster(console, "Имя;Отряд\nКот Баюн;3", shift=1)
    assert (roster()["Кот.Б"], roster()["Кот.Б2"]) == ("2", "3")


def test_a_made_up_login_never_opens_a_strangers_account(site, console):
    site.account("Баба.Я")
    import_roster(console, "Баба Яга\nКот Баюн")
    assert set(roster()) == {"Баба.Я2", "Кот.Б"}


def test_a_shared_phone_goes_to_the_first_and_tells_who_has_come_back(site, console):
    twins = "Имя;Телефон\nАлёнушка;+79161234567\nИванушка;+79161234567"
    for _ in range(2):
        import_roster(console, twins, shift=Shift.select(Shift.id).scalar())
    assert [(a.login, a.phone) for a in Account.select().where(Account.id > 1).order_by(Account.id)] == [
        ("Алёнушка", "+79161234567"),
        ("Иванушка", None),
    ]
    import_roster(console, twins)
    assert set(roster(2)) == {"Алёнушка", "Иванушка2"}


@pytest.mark.parametrize("extension", ["csv", "xlsx"])
def test_our_own_export_round_trips(site, console, extension):
    enrol(site, [{"login": "007123", "name": "=1+1", "team": "Ёжики", "phone": "+79161234567"}])
    import_roster(console, console.get(f"/admin/shifts/roster/?shift=1&format={extension}").data)
    assert roster(2) == roster(1) == {"007123": "Ёжики"}
    assert (Account.get(login="007123").name, Account.get(login="007123").phone) == ("=1+1", "+79161234567")


def test_a_move_reaches_the_running_quest(site, console, cards):
    game, yaga = site.organiser.launch(quest_file(teams=SHIFT_TEAMS)), by_card(site, cards["yaga"])
    act(console, "move", "yaga", to=Team.get(name="Совы").id)
    assert yaga.view(game)["me"]["team"] == "Совы"
    assert "Tick at least one" in act(console, "remove").text
    assert len(roster()) == 3


def test_shifts_share_names_and_players_but_not_teams(site, console, cards):
    console.post("/admin/shifts/new/", name="Вторая")
    enrol(site, [{"login": "yaga", "team": "Совы"}, {"login": "kolobok", "team": "Ёжики"}])
    assert (roster(1)["yaga"], roster(2)["yaga"]) == ("Ёжики", "Совы")
    game = site.organiser.launch(quest_file(teams=SHIFT_TEAMS))
    assert site.account("yaga").view(game)["me"]["team"] == "Совы"
    assert site.account("yaga").ok("GET", "/dozor/connect")["body"]["smenaId"] == 2


def test_a_new_quest_is_in_the_current_shift_and_takes_its_teams_in_one_tap(site, console, cards):
    assert '<option selected value="1">' in console.get("/admin/dozor/new/").text
    rules = {"settings-advance": "on_clock", "settings-wrong_per_minute": 5}
    assert "Add the shift’s 2 teams" in console.post("/admin/dozor/new/", rules, title="Ночь", timezone="UTC").text
    console.post("/admin/shifts/roster/games/1/teams?shift=1")
    assert [team.name for team in site.smena.engine.kinds["dozor"].content(Game.get()).teams] == ["Ёжики", "Совы"]


def test_someone_taken_off_is_signed_out_and_a_mistake_leaves_no_account(site, console, cards):
    yaga = by_card(site, cards["yaga"])
    act(console, "remove", "yaga")
    assert (signed_in(yaga), Account.get_or_none(login="yaga"), try_card(site, cards["yaga"])[0]) == (False, None, 401)


def test_a_latecomer_is_added_by_hand_and_a_guest_only_by_the_organiser(site, console, cards):
    console.post("/admin/shifts/roster/add?shift=1", name="Баба Яга", team="Совы")
    site.browser("guest").post(f"/join/{Team.get(name='Совы').invitation}")
    assert (roster()["yaga"], roster()["Баба.Я"], "guest" in roster()) == ("Ёжики", "Совы", False)
    console.post("/admin/shifts/roster/guests?shift=1")
    assert roster()["guest"] == "Совы"


def test_staff_see_who_never_connected(site, console, cards):
    signed_in(by_card(site, cards["yaga"]))
    page = console.get("/admin/shifts/1?absent=1").text
    assert [f'name="account" value="{account_id(login)}"' in page for login in cards] == [True, False, True]


def test_a_shift_is_deleted_only_if_nothing_was_played(site, console, cards):
    game = site.organiser.launch(quest_file(teams=SHIFT_TEAMS))
    assert "Delete its games first" in console.post("/admin/shifts/delete/?id=1").text
    site.smena.games.delete(game)
    console.post("/admin/shifts/delete/?id=1")
    assert (Shift.select().count(), Team.select().count(), Account.select().count()) == (0, 0, 1)


def test_removing_someone_whom_a_colleague_has_removed_says_so(console, cards):
    url, yaga = "/admin/shifts/roster/remove?shift=1", Account.get(login="yaga").id
    console.post(url, account=yaga)
    assert "no longer on the roster" in console.post(url, account=yaga).text


def test_a_shifts_lists_label_a_numbered_team(site, console):
    enrol(site, [{"login": "yaga", "team": "2"}])
    for page in ("/admin/shifts/1", "/admin/shifts/cards/?shift=1"):
        options = re.findall(r'<option value="2" *>([^<]*)', console.get(page).text)
        assert set(options) == {"Team 2"}


@pytest.mark.storage
def test_a_roster_that_was_worked_out_beforehand_follows_what_has_changed_since(site, cards):
    shift = Shift.get()
    enrolment = Enrolment(site.smena, shift, [Person(name="Иван Петров", team="Лисы"), Person(login="vasilisa")])
    site.account("Иван.П")
    enrol(site, [{"login": "vasilisa", "team": "лисы"}])
    with transaction():
        ivan, vasilisa = map(Account.get_by_id, enrolment.store(shift))
    assert (ivan.login, vasilisa.login) == ("Иван.П2", "vasilisa")
    assert [team_names(shift.id)[each.id] for each in (ivan, vasilisa)] == ["лисы", "лисы"]
