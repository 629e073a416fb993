"""How a game's results become a shift's points."""

from decimal import ROUND_HALF_UP, Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from models import Game, Shift, Team
from runtime.database.transactions import transaction
from runtime.standings.counting import Counting, counting_of
from scenarios.points import read_hundredths, weighted
from tests.dozor.quests import quest_file
from tests.results import camp, week
from tests.results.week import PAGE, contest, count, mark, played, players, teams
from tests.shifts.camp import act
from tests.support.forms import OpenForm, text_of
from tests.tournament.cups import matches_of

MARKS = {"Ёжики": 5, "Совы": 4, "Лисы": 3}
NOTHING = dict.fromkeys(week.TEAMS, 0)


@pytest.fixture
def boss(site):
    week.enrol(site.organiser)
    return site.organiser


def refusal(boss, game, body):
    status, reply = boss.call("PUT", f"games/{game}/counting", body)
    return status, reply["error"]["code"]


@given(st.integers(-(10**8), 10**8), st.integers(0, 10**5))
def test_a_weighted_number_is_rounded_as_on_paper(hundredths, weight):
    assert weighted(hundredths, weight) == (Decimal(hundredths * weight) / 100).quantize(1, ROUND_HALF_UP)


def test_what_people_type_as_a_number():
    assert {read_hundredths(typed) for typed in ("7,5", "7.5", " +7.50 ")} == {750}
    assert read_hundredths("−2") == -200
    assert [read_hundredths(typed) for typed in (",5", "7.", "–1,25")] == [50, 700, -125]
    assert {read_hundredths(typed) for typed in ("", "7.555", "1e3", "nan", "1 000", "1,000", "٣", "9" * 50)} == {None}


@pytest.mark.storage
def test_places_a_scale_of_its_own_or_the_score_times_a_weight(boss):
    game = played(boss, MARKS)
    assert teams(boss) == {"Ёжики": 10, "Совы": 8, "Лисы": 6, "Волки": 0}
    count(boss, game, weight="1,5", points=[7, 3])
    assert teams(boss) == {"Ёжики": 10.5, "Совы": 4.5, "Лисы": 0, "Волки": 0}
    count(boss, game, by="score", weight=1)
    reply = boss.ok("GET", "shifts/1/standings")
    assert reply["teams"][0] == {"team": "Ёжики", "division": None, "points": 5, "place": 1}
    assert reply["players"][1:3] == [
        {"login": "ben", "points": 5, "place": 1},
        {"login": "cat", "points": 4, "place": 3},
    ]
    assert "gus" not in players(boss), "his team took no part"
    assert boss.ok("PUT", f"games/{game}/counting", {"counted": False})["by"] == "score"
    assert teams(boss) == NOTHING


def test_sums_are_exact_so_equal_ones_share_a_place(boss):
    played(boss, {"Ёжики": 0.1, "Совы": 0.3, "Лисы": 0.05}, by="score")
    played(boss, {"Ёжики": 0.2, "Совы": 0}, by="score")
    played(boss, {"Лисы": 1.45}, by="score", weight=0.1)
    lines = boss.ok("GET", "shifts/1/standings")["teams"]
    assert [(line["points"], line["place"]) for line in lines] == [(0.3, 1), (0.3, 1), (0.2, 3), (0, 4)]


def test_a_score_that_is_no_points_is_refused(site, boss):
    race = contest(boss, settings={"preset": "race"})
    by_time = boss.create(quest_file(teams=[], settings={"ranking": "time"}))
    for game in (race, by_time, boss.create(camp.cup_file())):
        assert refusal(boss, game, {"counted": True, "by": "score"}) == (400, "cannot_count")
    assert refusal(boss, by_time, {"counted": True, "running": True}) == (400, "cannot_count")
    for bad in ({"weight": -1}, {"weight": 0.125}, {"weight": True}, {"weight": 1e9}, {"by": "x"}, {"points": [1, 2]}):
        assert refusal(boss, race, {"counted": True} | bad) == (400, "invalid"), bad
    with transaction():
        Game.update(shift=None).where(Game.id == race).execute()
    assert refusal(boss, race, {"counted": True}) == (400, "no_shift")
    assert not Game.select().where(Game.counted | Game.counting.is_null(False)).exists()


def test_a_game_that_is_edited_so_that_the_lowest_wins_goes_by_places_and_says_so(boss, console):
    game = played(boss, MARKS, by="score")
    with transaction():
        Game.update(settings=Game.get_by_id(game).settings | {"wins": "lowest"}).execute()
    assert teams(boss)["Ёжики"] == 10
    assert "Вертушка: The lowest result wins this game" in console.get(PAGE).text


@pytest.mark.storage
def test_daily_marks_count_as_they_stand_but_for_a_freeze(site, boss):
    daily = count(boss, contest(boss, stations=2, settings={"preset": "daily"}))
    count(boss, mark(boss, contest(boss), MARKS))
    assert teams(boss) == NOTHING
    mark(boss, daily, MARKS)
    assert teams(boss) == MARKS | {"Волки": 0}
    boss.send(daily, "freeze")
    mark(boss, daily, {"Лисы": "4,5", "Волки": 5}, station=2)
    site.restart()
    assert teams(boss) == MARKS | {"Волки": 0}
    boss.send(daily, "reveal")
    standing = teams(boss), players(boss)
    assert standing[0] == {"Лисы": 7.5, "Ёжики": 5, "Волки": 5, "Совы": 4}
    boss.set_status(daily, "FINISHED")
    assert (teams(boss), players(boss)) == standing


def test_a_running_games_marks_stay_with_a_team_that_is_renamed_or_deleted(site):
    boss = site.organiser
    week.enrol(boss, week.DIVISIONS)
    count(boss, mark(boss, contest(boss, settings={"preset": "daily"}), MARKS))
    before = boss.ok("GET", "shifts/1/standings")
    with transaction():
        Team.delete().where(Team.name == "Ёжики").execute()
        Team.update(name="Филины").where(Team.name == "Совы").execute()
    site.smena.teams.changed()
    before["teams"][1]["team"] = "Филины"
    assert boss.ok("GET", "shifts/1/standings") == before


def test_a_teams_best_act_counts(boss):
    acts = [{"title": "Танец", "team": "Ёжики"}, {"title": "Песня", "team": "Ёжики"}, {"title": "Хор", "team": "Совы"}]
    game = count(boss, mark(boss, contest(boss, acts=acts), {"Танец": 8, "Песня": 9, "Хор": 7}), running=True)
    for _ in ("running", "finished"):
        assert teams(boss) == NOTHING | {"Ёжики": 10, "Совы": 8}
        assert players(boss) == {"ann": 10, "ben": 10, "cat": 8, "dan": 8}
        boss.attempt(game, "set_status", status="FINISHED")
    count(boss, game, by="score")
    assert teams(boss) == NOTHING | {"Ёжики": 9, "Совы": 7}


def test_a_game_where_nothing_was_played_gives_nothing(site, boss):
    others = site.players(4)
    played(boss, {"Ёжики": 0, "Совы": 0})
    for game in (camp.running_quest(boss), *(camp.running(kind, boss, others) for kind in ("tournament", "knockout"))):
        with transaction():
            Game.update(shift=1).execute()
        boss.set_status(count(boss, game), "FINISHED")
    with transaction():
        Shift.update(place_points=[3, 3, 3, 3]).execute()
    assert (teams(boss), players(boss)) == (NOTHING, {})


def test_those_who_never_played_in_a_cup_get_nothing(boss):
    cup = count(boss, week.cup(boss, week.TEAMS))
    match = matches_of(boss, cup)[0]
    boss.send(cup, "confirm", match=match["id"], winner=match["sides"][0])
    boss.set_status(cup, "FINISHED")
    assert {team for team, points in teams(boss).items() if points} == set(match["sides"])


@pytest.mark.storage
def test_nothing_that_happens_to_people_or_teams_changes_past_points(site, console):
    boss = site.organiser
    week.enrol(boss, week.DIVISIONS)
    played(boss, MARKS | {"Волки": 1})
    for whom in ("Ёжики", "ann", "cat"):
        week.award(console, whom, "2,5")
    before = boss.ok("GET", "shifts/1/standings")
    act(console, "move", "ann", to=Team.get(name="Волки").id)
    act(console, "remove", "cat")
    with transaction():
        Team.delete().where(Team.name == "Ёжики").execute()
        Team.update(name="Филины").where(Team.name == "Совы").execute()
    before["teams"][1]["team"] = "Филины"
    assert boss.ok("GET", "shifts/1/standings") == before


def test_the_form_saves_a_games_fold_and_keeps_what_was_typed(boss, console):
    game = played(boss, MARKS)
    fold = {"rules-0-game": game, "rules-0-by": "places", "rules-0-weight": "два", "rules-0-scale": "5 4"}
    refused = console.post(PAGE, fold, counted=game, points="10")
    assert refused.status_code == 400
    assert 'value="два"' in refused.text
    assert "A weight is a number" in refused.text
    console.post(PAGE, fold | {"rules-0-weight": "2,5"}, counted=game, points="10")
    assert counting_of(Game.get_by_id(game)) == Counting(weight=2.5, points=[5, 4])
    assert teams(boss) == NOTHING | {"Ёжики": 12.5, "Совы": 10}
    assert "Set how the game counts: by places (5, 4), times 2.5" in console.get("/admin/audit/").text


@pytest.mark.parametrize("page", [PAGE, "/admin/results/2"])
def test_a_forgotten_game_is_counted_with_one_press(boss, console, page):
    played(boss, MARKS)
    game = boss.set_status(mark(boss, contest(boss), MARKS), "FINISHED")
    boss.ok("PUT", f"games/{game}/counting", {"counted": False, "by": "score", "weight": 2, "running": False})
    assert "This game does not count." in text_of(console.get(f"/admin/results/{game}"))
    OpenForm(console, page, "count").send()
    assert teams(boss)["Ёжики"] == 10 + 5 * 2
    assert "This game counts by score, ×2." in text_of(console.get(f"/admin/results/{game}"))


def test_a_long_shifts_games_are_saved_a_page_at_a_time(site, boss, monkeypatch):
    monkeypatch.setattr("console.results.counting.GAMES_ON_A_PAGE", 2)
    games = [played(boss, MARKS) for _ in range(4)]
    console = site.browser("boss")
    assert "Page 2 of 2" in text_of(console.get(PAGE))
    latest = OpenForm(console, PAGE, "points")
    assert [latest.fields[f"rules-{line}-game"] for line in (0, 1)] == [str(game) for game in games[2:]]

    games.append(played(boss, MARKS))
    assert "Saved." in text_of(latest.send({"rules-0-weight": "2"}, seen=games[2:4], counted=games[2]))
    assert [Game[game].counted for game in games] == [True, True, True, False, True]

    oldest = OpenForm(console, f"{PAGE}?games=1", "points")
    assert "Saved." in text_of(oldest.send({"rules-0-weight": "3"}, seen=games[:2], counted=games[:2]))
    assert [counting_of(Game[game]).weight for game in games] == [3, 1, 2, 1, 1]
