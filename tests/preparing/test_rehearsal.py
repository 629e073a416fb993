from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from console.preparing.rehearsal import default_play, directing, stage
from console.preparing.rehearsal.directing import rehearse
from console.preparing.rehearsal.stage import Cast
from models import Account, Entrant, Game, JournalEntry, Result, Winner
from runtime.database.transactions import connection
from scenarios.contract import Draft
from scenarios.dozor.quest import Code, Hint
from scenarios.events import Announced
from scenarios.knockout.events import Show
from scenarios.knockout.scenario import Knockout
from scenarios.tournament.setup import Setup
from tests.boom.quizzes import quiz
from tests.dozor.quests import point, quest, quest_file
from tests.preparing.games import FILES

HEADING = Announced(title="Game", timezone="UTC", host=None, practice=False, starts_at=10**12, auto_start=True)
SEEDS = st.integers(0, 10**6)


def played(kind, content, bots=8, skill=0.85, seed=0):
    return rehearse(kind, Draft(HEADING, content), Cast(bots, skill, seed, "en"))


@given(SEEDS, st.sampled_from(["when_solved", "on_clock"]), st.booleans(), st.sampled_from([0, 120]))
def test_every_team_walks_its_whole_route_within_the_planned_time(seed, advance, early_arrival, transit_s):
    points = [point(n, f"a{n}", f"b{n}", Code(value=f"t{n}", points=-5), transit_s=transit_s) for n in (1, 2, 3)]
    report = played("dozor", quest(*points, routes="rotated", advance=advance, early_arrival=early_arrival), seed=seed)
    ways = {team: [stay.point for stay in stays] for team, stays in report.timeline.by_team.items()}
    assert ways == {"Ёжики": [1, 2, 3], "Совы": [2, 3, 1]}
    assert report.length_s == report.timeline.length_s <= 3 * (600 + transit_s)
    assert advance == "when_solved" or (report.length_s, report.timeline.meetings) == (3 * (600 + transit_s), [])
    assert not any("refused" in str(caution) for caution in report.cautions)


def test_experts_find_every_code_and_the_same_seed_plays_the_same_game():
    content = quest(point(1, "a", Code(value="Bb", points=5, exact=True), wrong_penalty=0))
    report = played("dozor", content, skill=1)
    assert [place.score for place in report.places] == [15, 15]
    assert report.timeline.stays == played("dozor", content, skill=1).timeline.stays


def test_a_limit_on_wrong_codes_that_holds_a_team_up_is_named():
    content = quest(point(1, *"abcdefgh", round_s=60), wrong_per_minute=1)
    cautions = [str(caution) for seed in range(8) for caution in played("dozor", content, seed=seed).cautions]
    assert any("Too many wrong codes" in caution for caution in cautions)


def test_a_quest_s_likely_slips_are_named():
    leaky = point(1, "СОВА17", transit_hint=Hint(text="Ищите «coba17»!"), round_s=15)
    cautions = " ".join(map(str, played("dozor", quest(leaky, point(2, "сова-17", point_hint=Hint()))).cautions))
    for words in (
        "gives the code “СОВА17” away",
        "under a minute",
        "also counts at “title-1”",
        "no hint for the round",
    ):
        assert words in cautions


def test_a_knockout_tells_its_length_and_who_is_left_out():
    report = played("knockout", Show(turn_s=10, break_s=5), bots=20)
    assert (len(report.places), report.length_s) == (16, 4 * 20 + 3 * 5)
    assert "first 16 of 20" in str(report.cautions[0])
    with_byes = played("knockout", Show(field="byes"), bots=20)
    assert (len(with_byes.places), with_byes.cautions) == (20, [])


@given(SEEDS, st.sampled_from([0.6, 1]), st.sampled_from([(), ("a", "b")]), st.sampled_from([3, 120]))
def test_a_quiz_is_played_to_its_end(seed, skill, names, clock_s):
    report = played("boom", quiz(names=names, clock_s=clock_s, million=True, eight="loss"), skill=skill, seed=seed)
    assert len(report.places) == (len(names) or 4)
    assert str(report.story[-1][1]).endswith("wins.")
    assert skill < 1 or not any("is wrong" in str(text) for _, text in report.story)


@pytest.mark.parametrize(
    ("setup", "matches", "minutes"),
    [
        ({"format": "single", "third_place": True, "check_in": True}, 6, 30),
        ({"format": "single", "best_of": 3, "team_size": 2, "auto_confirm": True, "seeding": "manual"}, 5, 60),
        ({"format": "round_robin"}, 15, 50),
        ({"format": "one_game", "auto_confirm": True}, 1, 10),
    ],
)
def test_a_tournament_plays_all_its_matches(setup, matches, minutes):
    report = played("tournament", Setup(**setup), bots=6)
    assert (len(report.story), report.length_s // 60, len(report.places)) == (matches, minutes, 6)
    assert bool(report.cautions) != setup.get("auto_confirm", False)


def test_a_game_that_is_too_large_stops_and_says_so(monkeypatch):
    monkeypatch.setattr(stage, "MOST_MOVES", 30)
    assert "stopped after 30 moves" in str(played("knockout", Show(), bots=64).cautions[0])


@pytest.mark.parametrize("kind", FILES)
def test_a_rehearsal_stores_nothing_even_of_an_announced_game(site, console, kind):
    game = site.organiser.set_status(site.organiser.create(FILES[kind]), "WAITING_ACTIVE")

    def stored():
        with connection():
            counts = [table.select().count() for table in (Account, Entrant, Game, JournalEntry, Result, Winner)]
        return counts, site.organiser.view(game)

    before = stored()
    assert 'class="place ' in console.get(f"/admin/rehearsal/?id={game}").text
    assert stored() == before


def test_a_game_that_declares_no_rehearsal_gets_the_default_one_if_it_has_bots(site, console, monkeypatch):
    monkeypatch.setattr(directing, "GAMES", [replace(game, rehearsal=None) for game in directing.GAMES])
    address = f"/admin/rehearsal/?id={site.organiser.create(FILES['knockout'])}&bots=5"
    page = console.get(address).text
    assert (page.count('class="place '), "Bots take 3 s" in page, "nothing looked wrong" in page) == (5, True, True)
    monkeypatch.delattr(Knockout, "choose_move")
    assert console.get(address).status_code == 404


def test_the_default_play_says_why_a_game_cannot_start_or_end(monkeypatch):
    def cautions(bots):
        report = stage.perform(default_play.play, Knockout(), Draft(HEADING, Show()), Cast(bots, 1, 0, "en"))
        return [str(caution) for caution in report.cautions]

    assert cautions(1) == ["At least two players must join first."]
    monkeypatch.setattr(Knockout, "next_deadline", lambda _, game: 0 if game.play.phase == "waiting" else None)
    assert cautions(4) == ["The bots have no moves left, and the game waits for you to finish it."]


def test_a_quest_needs_points_but_no_teams(site, console):
    no_points, no_teams = (site.organiser.create(quest_file(**{part: []})) for part in ("points", "teams"))
    assert "Add at least one point" in console.get(f"/admin/rehearsal/?id={no_points}").text
    assert "Bot 4" in console.get(f"/admin/rehearsal/?id={no_teams}").text
