"""A side needs no account, and a finished result is a fact."""

from io import BytesIO

import pytest
from openpyxl import load_workbook

from models import Account, Game, Member, Shift, Side, Team
from runtime.database.transactions import transaction
from runtime.kinds.registry import KINDS
from runtime.shifts.enrolment import move, take_off_roster
from runtime.standings.shift import standings_of
from runtime.teams import create_team
from scenarios.state import Placing
from tests.boom.quizzes import choose, quiz_file
from tests.dozor.quests import quest_file
from tests.results import camp
from tests.tournament.cups import cup_file, matches_of

pytestmark = pytest.mark.storage


@pytest.fixture
def shift(site, players):
    return camp.add_shift(site)


def teams(shift):
    return {line.who: line.total for line in standings_of(Shift.get_by_id(shift.id)).teams}


def people(shift):
    return {line.who.login: line.total for line in standings_of(Shift.get_by_id(shift.id)).players}


def account(login):
    return Account.get(login=login).id


def exported(console, game):
    return list(load_workbook(BytesIO(console.get(f"/admin/results/{game}/export.xlsx").data)).active.values)


def quest_by_radio(site, shift, winner="Радисты"):
    """30:0 against Совы."""
    boss = site.organiser
    game = camp.put_in(shift, boss.launch(quest_file(teams=[{"name": winner}, {"name": "Совы"}])))
    for code in ("СОВА17", "ЛУНА5"):
        point = next(team["point"] for team in boss.view(game)["staff"]["teams"] if team["team"] == winner)
        boss.send(game, "enter_for_team", team=winner, point=point, code=code)
    return boss.set_status(game, "FINISHED")


def quiz_on_one_device(site, shift, *names):
    """The last name wins."""
    boss = site.organiser
    game = camp.put_in(shift, boss.launch(quiz_file(names=list(names), target=1)))
    for name in names:
        boss.send(game, "answer", **choose(boss.view(game)["public"]["question"], right=name == names[-1]))
    return game


def solo_cup(site, shift, players):
    """player1 of Ёжики beats player3 of Совы."""
    game = camp.put_in(shift, camp.joined(site.organiser, cup_file(), [players[0], players[2]]))
    return camp.play_cup(site.organiser, site.organiser.set_status(game, "ACTIVE"))


def test_a_team_with_no_accounts_that_wins_by_radio_is_first_everywhere(site, console, players, shift):
    with transaction():
        create_team("Радисты", [], shift=shift.id)
    game = quest_by_radio(site, shift)
    assert teams(shift) == {"Радисты": 10, "Совы": 8, "Ёжики": 0, "Лисы": 0}
    assert [row[:4] for row in exported(console, game)[1:]] == [(1, "Радисты", 30, None), (2, "Совы", 0, "player3")]
    (played,) = players[2].ok("GET", "me/history")["games"]
    assert [played[field] for field in ("place", "result", "side", "team")] == [2, "lost", "Совы", "Совы"]


def test_a_tie_with_a_side_that_has_no_accounts_is_a_draw_in_the_history(site, players, shift):
    site.organiser.set_status(
        site.organiser.launch(quest_file(teams=[{"name": "Гости"}, {"name": "Совы"}])), "FINISHED"
    )
    assert players[2].ok("GET", "me/history")["games"][0]["result"] == "draw"


@pytest.mark.parametrize("typed", ["яга баба", "Яга", "Player4"])
def test_the_names_on_one_device_count_as_a_team_or_a_child_or_as_guests(site, console, players, shift, typed):
    with transaction():
        Account.update(name="Баба Яга").where(Account.login == "player4").execute()
        Account.update(name="Саша").where(Account.login.in_(["player1", "player3"])).execute()
    game = quiz_on_one_device(site, shift, "ежики", "Саша", typed)
    assert teams(shift) == {"Лисы": 10, "Ёжики": 8, "Саша": 8, "Совы": 0}
    assert people(shift) == {"player4": 10}
    assert [(row[1], row[3], row[-1]) for row in exported(console, game)] == [
        ("Team or player", "Logins", "Played for"),
        (typed, "player4", "Лисы"),
        ("ежики", None, "Ёжики"),
        ("Саша", None, None),
    ]
    page = console.get(f"/admin/results/{game}").text
    assert (page.count("For the team “Лисы”"), page.count("a line of its own")) == (1, 1)
    assert players[3].ok("GET", "me/history")["games"] == [], "anyone can type a name"


def test_moving_a_child_or_sending_one_home_changes_no_past_points(site, players, shift):
    solo_cup(site, shift, players)
    players[3].send(camp.duel(players[2], players[3]), "leave")
    with transaction():
        Shift.update(duels_counted=True).execute()
    before = teams(shift), people(shift)
    assert before == ({"Совы": 18, "Ёжики": 10, "Лисы": 0}, {"player3": 18, "player1": 10})
    with transaction():
        move(shift, [account("player3")], Team.get(name="Лисы"))
        take_off_roster(shift, [account("player1"), account("player4")])
    assert (teams(shift), people(shift)) == before


def test_a_renamed_team_keeps_its_points_in_one_line_even_once_it_is_deleted(site, players, shift):
    with transaction():
        team = create_team("Радисты", [], shift=shift.id)
    quest_by_radio(site, shift)
    with transaction():
        Team.update(name="Связисты").where(Team.id == team.id).execute()
    site.wait(1)
    quest_by_radio(site, shift, "Связисты")
    assert teams(shift) == {"Связисты": 20, "Совы": 16, "Ёжики": 0, "Лисы": 0}
    with transaction():
        team.delete_instance()
    assert teams(shift) == {"Связисты": 20, "Совы": 16, "Ёжики": 0, "Лисы": 0}


def test_a_correction_or_a_freeze_keeps_whom_each_played_for_and_a_reset_does_not(site, players, shift):
    boss, game = site.organiser, solo_cup(site, shift, players)
    with transaction():
        move(shift, [account("player3")], Team.get(name="Лисы"))
    boss.send(game, "freeze")
    boss.send(game, "correct", match=matches_of(boss, game)[0]["id"], winner="player3", reason="Перепутали")
    assert set(teams(shift).values()) == {0}
    boss.send(game, "reveal")
    assert teams(shift) == {"Совы": 10, "Ёжики": 8, "Лисы": 0}
    assert players[2].ok("GET", "me/history")["games"][0]["team"] == "Совы"

    boss.send(game, "set_status", status="ACTIVE", reset=True)
    assert Side.select().count() == 0
    camp.play_cup(boss, game)
    assert teams(shift) == {"Ёжики": 10, "Лисы": 8, "Совы": 0}
    assert players[2].ok("GET", "me/history")["games"][0]["team"] == "Лисы"


def test_a_later_rule_does_not_rewrite_a_finished_game(site, console, players, shift, monkeypatch):
    game = quest_by_radio(site, shift)
    before = teams(shift), exported(console, game)
    everyone_first = [Placing(side.seat, 1) for side in Side.select()]
    monkeypatch.setattr(KINDS["dozor"].scenario, "results", lambda _game: everyone_first)
    site.restart()
    for command, fields in (("message", {"text": "Спасибо"}), ("freeze", {}), ("reveal", {})):
        site.organiser.send(game, command, **fields)
    assert (teams(shift), exported(site.browser("boss"), game)) == before


def test_a_game_that_finished_outside_the_shift_counts_by_todays_teams(site, players, shift):
    with transaction():
        later = Shift.create(name="Осень", created_at=site.now)
        Member.create(team=Team.create(name="Клёны", invitation="k", shift=later), account=account("player1"))
    game = solo_cup(site, later, players)
    with transaction():
        Game.update(shift=shift).where(Game.id == game).execute()
    assert teams(shift) == {"Ёжики": 10, "Совы": 8, "Лисы": 0}


def test_a_cups_winner_who_is_taken_off_the_roster_leaves_the_points(site, console, players, shift):
    with transaction():
        move(shift, [account("player3")], None)
    solo_cup(site, shift, players)
    console.post(f"/admin/shifts/roster/remove?shift={shift.id}", account=[account("player1"), account("player3")])
    assert (teams(shift)["Ёжики"], people(shift)) == (10, {"player1": 10, "player3": 8})


def test_a_running_cup_outlives_a_players_stay_and_a_deleted_team(site, console, players, shift):
    game = camp.put_in(shift, camp.joined(site.organiser, cup_file(), [players[0], players[2]]))
    site.organiser.set_status(game, "ACTIVE")
    assert "Deleted." in console.post("/admin/teams/delete/", id=Team.get(name="Ёжики").id).text
    console.post(f"/admin/shifts/roster/remove?shift={shift.id}", account=account("player3"))
    with transaction():
        Team.update(name="Филины").where(Team.name == "Совы").execute()
    camp.play_cup(site.organiser, game)
    assert teams(shift) == {"Ёжики": 10, "Филины": 8, "Лисы": 0}


def test_a_finished_game_is_moved_to_another_shift_and_the_standings_follow(site, console, players, shift):
    with transaction():
        later = Shift.create(name="Осень", created_at=site.now)
        Account.update(name="Баба Яга").where(Account.login == "player4").execute()
    games = solo_cup(site, later, players), quiz_on_one_device(site, later, "Совы", "Яга")
    for game in games:
        page = f"/admin/shifts/move-game/?id={game}"
        assert page in console.get(f"/admin/games/{game}").text
        console.post(page, shift_id=shift.id)
    assert [site.anonymous.view(game)["status"] for game in games] == ["FINISHED"] * 2
    with transaction():
        take_off_roster(shift, [account("player1")])
    assert (teams(later), teams(shift)) == ({}, {"Совы": 16, "Ёжики": 10, "Лисы": 10})
    assert people(shift) == {"player1": 10, "player4": 10, "player3": 8}
    assert players[2].ok("GET", "me/history")["games"][0]["team"] == "Совы"

    with transaction():
        Shift.update(erased_at=site.now).where(Shift.id == later.id).execute()
    assert console.post(page, shift_id=later.id).status_code == 400
    console.post(page, shift_id="")
    assert teams(shift) == {"Ёжики": 10, "Совы": 8, "Лисы": 0}


def test_a_cups_team_cannot_be_paused_alone(site, players):
    game = site.organiser.set_status(site.organiser.create(cup_file(team_size=2)), "WAITING_ACTIVE")
    players[0].send(game, "join", team="Колючки")
    assert site.organiser.refused(game, "pause", team="Колючки") == (400, "no_team_clocks")
    assert site.organiser.refused(game, "pause", team="Нет такой") == (404, "unknown_team")
