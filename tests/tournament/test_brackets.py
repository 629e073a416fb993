import json
import os
from collections import Counter
from itertools import combinations
from pathlib import Path

import pytest

from scenarios.state import Status
from scenarios.tournament.commands import Confirm, NoShow
from tests.support.table import MODERATOR
from tests.tournament.cups import Cup


@pytest.fixture(scope="module")
def samples():
    if not (folder := os.environ.get("SMENA_SAMPLES")):
        pytest.skip("SMENA_SAMPLES does not name a folder of samples")
    return {int(size): known for size, known in json.loads(Path(folder, "brackets.json").read_text()).items()}


@pytest.mark.parametrize("form", ["single", "double"])
def test_elimination_agrees_with_brackets_manager(samples, form):
    for size, known in ((size, known) for size, known in samples.items() if form in known):
        cup = Cup(size, format=form)
        assert [match["seeds"] for match in cup.matches(bracket="winners", round=1)] == known["first_round"], size
        cup.play_out()
        assert len(cup.matches(state="confirmed")) == known[form]["matches"], size
        assert [cup.places[f"p{seed}"] for seed in range(1, size + 1)] == known[form]["places"], size


def test_round_robin_agrees_with_brackets_manager(samples):
    for size, known in ((size, known["round_robin"]) for size, known in samples.items() if size <= 32):
        matches = Cup(size, format="round_robin").matches()
        assert (matches[-1]["round"], len(matches)) == (known["rounds"], known["matches"]), size


@pytest.mark.parametrize("size", [2, 3, 5, 7, 11, 13, 21, 27, 33, 65, 129])
def test_byes_resolve_at_any_depth_and_go_to_the_top_seeds(size):
    single, double = Cup(size), Cup(size, format="double")
    byes = sorted(match["seeds"][0] for match in single.matches(state="bye"))
    assert byes == list(range(1, 2 ** (size - 1).bit_length() - size + 1))
    assert len(single.play_out().matches(state="confirmed")) == size - 1
    assert len(double.play_out().matches(state="confirmed")) == 2 * size - 2
    assert single.public["champion"] == double.public["champion"] == "p1"
    assert [match["number"] for match in double.matches(state="confirmed")] == list(range(1, 2 * size - 1))


def test_the_largest_field_keeps_its_public_view_small():
    cup = Cup(1024, format="double")
    assert len(json.dumps(cup.public)) < 8_000
    assert len(cup.play_out().matches(state="confirmed")) == 2046
    assert [cup.places[f"p{seed}"] for seed in (1, 2, 3, 4, 1024)] == [1, 2, 3, 4, 769]


@pytest.mark.parametrize(("last_winner", "places"), [("p1", {"p1": 1, "p2": 2}), ("p2", {"p2": 1, "p1": 2})])
def test_the_grand_final_is_replayed_when_the_unbeaten_side_loses_it(last_winner, places):
    cup = Cup(2, format="double")
    cup.beat("p1", "p2")
    cup.beat("p2", "p1")
    (reset,) = cup.open_matches()
    assert (reset["bracket"], reset["round"], cup.finished) == ("final", 2, False)
    assert cup.play_out(lambda _: last_winner).places == places


def test_the_replay_is_skipped_when_the_unbeaten_side_wins():
    assert Cup(4, format="double").play_out().matches(bracket="final", round=2)[0]["state"] == "skipped"


def test_a_loser_does_not_meet_the_same_opponent_straight_after_dropping():
    cup = Cup(16, format="double").play_out()
    met = {frozenset(match["sides"]) for match in cup.matches(bracket="winners")}
    assert not met & {frozenset(match["sides"]) for match in cup.matches(bracket="losers") if match["round"] <= 4}


@pytest.mark.parametrize("order", [1, -1])
def test_third_place_and_the_final_finish_the_cup_in_either_order(order):
    cup = Cup(4, third_place=True)
    cup.beat("p1", "p4")
    cup.beat("p2", "p3")
    first, second = [("p1", "p2"), ("p4", "p3")][::order]
    cup.beat(*first)
    assert not cup.finished
    cup.beat(*second)
    assert cup.places == {"p1": 1, "p2": 2, "p4": 3, "p3": 4}


@pytest.mark.parametrize(("size", "places"), [(2, [1, 2]), (3, [1, 2, 3]), (6, [1, 2, 3, 4, 5, 5])])
def test_third_place_in_a_small_field(size, places):
    assert list(Cup(size, third_place=True).play_out().places.values()) == places


def test_when_neither_side_of_a_quarter_final_comes_the_next_opponent_gets_a_bye():
    cup = Cup(8)
    cup.send(MODERATOR, NoShow(match=1, winner=None))
    cup.beat("p4", "p5")
    assert [cup.match(5)[key] for key in ("sides", "state", "winner")] == [[None, "p4"], "bye", "p4"]
    assert cup.play_out().places == {"p2": 1, "p4": 2, "p3": 3, "p1": 4, "p5": 4, "p6": 4, "p7": 4, "p8": 4}


def test_a_double_no_show_in_the_final_leaves_no_champion():
    cup = Cup(2)
    cup.send(MODERATOR, NoShow(match=1, winner=None))
    assert (cup.public["champion"], cup.places) == (None, {"p1": 2, "p2": 2})


def test_a_cup_that_is_finished_early_has_no_champion():
    cup = Cup(4)
    cup.beat("p1", "p4")
    cup.set_status(Status.FINISHED)
    assert (cup.public["champion"], cup.places) == (None, {"p1": 2, "p2": 2, "p3": 2, "p4": 4})


def test_a_single_game_has_all_its_entrants_as_sides_and_the_rest_share_second():
    cup = Cup(5, format="one_game")
    (match,) = cup.matches()
    assert match["sides"] == ["p1", "p2", "p3", "p4", "p5"]
    cup.send(MODERATOR, Confirm(match=match["id"], winner="p4"))
    assert cup.places == {"p4": 1, "p1": 2, "p2": 2, "p3": 2, "p5": 2}


@pytest.mark.parametrize("size", [2, 5, 13, 32])
def test_in_a_round_robin_everyone_meets_everyone_once_and_plays_once_a_round(size):
    matches = Cup(size, format="round_robin").matches()
    assert sorted(tuple(match["seeds"]) for match in matches) == list(combinations(range(1, size + 1), 2))
    assert set(Counter((match["round"], side) for match in matches for side in match["sides"]).values()) == {1}


def test_the_match_between_the_tied_counts_before_score_difference():
    cup = Cup(4, format="round_robin")
    for winner, loser, points in [(2, 1, 1), (1, 3, 9), (1, 4, 9), (2, 3, 1), (4, 2, 1), (3, 4, 1)]:
        cup.beat(f"p{winner}", f"p{loser}", (points, 0))
    assert cup.places == {"p2": 1, "p1": 2, "p3": 3, "p4": 4}


@pytest.mark.parametrize(
    ("margin", "places", "champion"), [(1, {"p1": 1, "p2": 1, "p3": 1}, None), (5, {"p3": 1, "p2": 2, "p1": 3}, "p3")]
)
def test_a_circle_of_wins_goes_to_score_difference_and_then_is_shared(margin, places, champion):
    cup = Cup(3, format="round_robin")
    cup.beat("p1", "p2", (1, 0))
    cup.beat("p2", "p3", (1, 0))
    cup.beat("p3", "p1", (margin, 0))
    assert (cup.places, cup.public["champion"]) == (places, champion)


@pytest.mark.parametrize("size", [5, 6, 7, 8, 9, 12, 13])
def test_the_lower_bracket_is_shown_from_its_first_round_that_is_played(size):
    shown = {match["round_shown"] for match in Cup(size, format="double").matches(bracket="losers") if match["number"]}
    assert shown == set(range(1, len(shown) + 1))
