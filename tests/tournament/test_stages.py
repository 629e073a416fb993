"""A format draws stage by stage, and says what a correction voids."""

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from scenarios import lifecycle
from scenarios.state import Status
from scenarios.tournament.commands import Confirm, Correct, Disqualify, Join, Reinstate, Report
from scenarios.tournament.formats.registry import FORMATS
from scenarios.tournament.stage_events import StageDrawn
from tests.support.table import MODERATOR
from tests.tournament import moves, staged
from tests.tournament.cups import Cup


@pytest.fixture(autouse=True, scope="module")
def _staged_formats():
    with staged.registered():
        yield


def league(**setup):
    """p1 has beaten p2, and both have beaten p3. Returns the cup and the match between p2 and p3."""
    cup = Cup(3, format="league_final", **setup)
    cup.beat("p1", "p2")
    cup.beat("p1", "p3")
    return cup, cup.beat("p2", "p3", (2, 0))


def final_of(cup):
    (final,) = cup.matches(stage_number=2)
    return final


def test_the_next_stage_is_drawn_when_the_last_match_is_settled_and_its_winner_is_champion():
    cup = Cup(3, format="league_final")
    cup.beat("p1", "p2")
    cup.beat("p1", "p3")
    assert (len(cup.matches()), cup.public["layout"], cup.me(1)["match"]) == (3, "table", None)
    cup.beat("p3", "p2")
    final = final_of(cup)
    assert (final["id"], final["number"], final["sides"], final["state"]) == (4, 4, ["p1", "p3"], "ready")
    assert (cup.finished, cup.public["layout"], cup.me(1)["match"]["id"]) == (False, "bracket", 4)
    (drawn,) = (event for event in cup.events if isinstance(event, StageDrawn))
    assert lifecycle.audiences(cup.scenario, cup.game, drawn).public
    cup.beat("p3", "p1")
    assert (cup.public["champion"], cup.places) == ("p3", {"p3": 1, "p1": 2, "p2": 3})
    assert [line["name"] for line in cup.public["table"]] == ["p1", "p3", "p2"]


def test_a_result_that_confirms_itself_draws_the_next_stage_too():
    cup = Cup(2, format="league_final", auto_confirm=True)
    cup.send(2, Report(match=1, winner="p2"))
    cup.wait(15 * 60)
    assert final_of(cup)["sides"] == ["p2", "p1"]


def test_a_correction_names_the_later_stage_that_it_voids_and_that_is_drawn_again():
    cup, decisive = league()
    old = cup.beat("p2", "p1")
    revision = cup.public["bracket"]["revision"]
    refusal = cup.refused(MODERATOR, Correct(match=decisive, winner="p3", reason="A mistake"))
    assert (refusal.code, refusal.details["void"]) == ("void_mismatch", [old])
    cup.correct(decisive, "p3", void=[old])
    final = final_of(cup)
    assert (cup.finished, final["sides"], final["number"], final["state"]) == (False, ["p1", "p3"], 4, "ready")
    assert cup.views.bracket(since=revision)["removed"] == [old]
    assert [(each["kind"], each["match"]) for each in cup.view(MODERATOR)["staff"]["rulings"][-2:]] == [
        ("corrected", decisive),
        ("voided", old),
    ]
    assert (cup.me(2)["match"], cup.me(3)["match"]["id"]) == (None, final["id"])
    assert cup.refused(1, Report(match=old, winner="p1")).code == "unknown_match"
    assert cup.play_out().places == {"p1": 1, "p3": 2, "p2": 3}
    assert cup.replayed() == cup.game


def test_a_reported_match_of_a_voided_stage_is_named_and_no_longer_confirms_itself():
    cup, decisive = league(auto_confirm=True)
    cup.send(2, Report(match=4, winner="p2"))
    cup.correct(decisive, "p3", void=[4])
    cup.wait(3600)
    assert (final_of(cup)["state"], cup.game.play.waiting) == ("ready", {})


def test_a_stage_that_nobody_has_played_is_drawn_again_with_nothing_to_name():
    cup, decisive = league()
    cup.correct(decisive, "p3")
    assert final_of(cup)["sides"] == ["p1", "p3"]


def test_a_correction_that_leaves_the_draw_as_it_was_voids_nothing_even_after_a_disqualification():
    cup, decisive = league()
    cup.send(MODERATOR, Disqualify(entrant="p2", reason="Why"))
    final = final_of(cup)
    cup.correct(decisive, "p2", score=[2, 1])
    assert (cup.finished, final_of(cup), cup.public["champion"]) == (True, final, "p1")


def test_reinstating_reopens_the_earlier_stage_and_the_later_one_waits_for_it():
    cup = Cup(3, format="league_final")
    cup.send(MODERATOR, Disqualify(entrant="p1", reason="Why"))
    final = final_of(cup.play_out())["id"]
    cup.send(MODERATOR, Reinstate(entrant="p1", reason="Why", void=[final]))
    assert (cup.finished, cup.matches(stage_number=2), cup.public["layout"]) == (False, [], "table")
    assert final_of(cup.play_out())["sides"] == ["p1", "p2"]


def test_nobody_voids_a_later_stage_that_they_have_played_in():
    cup, decisive = league(host=1)
    final = cup.beat("p2", "p1")
    assert cup.refused(1, Correct(match=decisive, winner="p3", reason="Why", void=[final])).code == "own_match"


def test_a_reset_goes_back_to_the_first_stage():
    cup, _ = league()
    cup.set_status(Status.WAITING_ACTIVE, reset=True)
    assert (cup.matches(), cup.public["layout"]) == ([], "table")
    cup.send(4, Join())
    assert [match["id"] for match in cup.start().matches(state="ready")] == [1, 2, 3, 4, 5, 6]
    assert final_of(cup.play_out())["id"] == 7
    assert cup.replayed() == cup.game


def test_the_journal_gives_the_stage_that_was_drawn_whatever_the_format_would_draw_now(monkeypatch):
    cup, _ = league()
    monkeypatch.setattr(FORMATS["league_final"], "advance", 3)
    assert cup.replayed() == cup.game


def test_a_format_may_keep_a_stage_that_has_begun():
    cup = Cup(4, format="ladder")
    first = cup.beat("p1", "p2")
    cup.beat("p3", "p4")
    cup.beat("p1", "p3")
    cup.beat("p2", "p4")
    second, third = cup.matches(stage_number=2), cup.matches(stage_number=3)
    cup.correct(first, "p2")
    assert cup.matches(stage_number=2) == second
    assert [match["sides"] for match in third] != [match["sides"] for match in cup.matches(stage_number=3)]
    assert len(cup.open_matches()) == 2


def test_a_format_may_hold_its_ending_until_a_ruling_splits_a_tie():
    cup = Cup(2, format="ladder")
    cup.beat("p1", "p2")
    cup.beat("p2", "p1")
    (last,) = cup.open_matches()
    cup.send(MODERATOR, Confirm(match=last["id"], winner="p1"))
    assert cup.finished
    cup.correct(last["id"], None)
    assert (cup.finished, cup.open_matches()) == (False, [])
    cup.correct(last["id"], "p2")
    assert cup.public["champion"] == "p2"


def test_a_format_that_never_stops_drawing_is_a_fault_and_not_a_hang(monkeypatch):
    monkeypatch.setattr(staged.Ladder, "draw_next", lambda _, sheet, __: sheet.add("group", 2, "round", [1, 0]))
    with pytest.raises(RuntimeError, match="without end"):
        Cup(2, format="ladder").beat("p1", "p2")


@seed(12)
@settings(max_examples=120)
@given(
    form=st.sampled_from(["league_final", "league_semis"]),
    size=st.integers(2, 5),
    chosen=st.lists(st.sampled_from(moves.MOVES), min_size=20, max_size=60),
    rng=st.randoms(use_true_random=False),
)
def test_the_play_off_always_follows_from_the_table(form, size, chosen, rng):
    cup, mirror = Cup(size, format=form, auto_confirm=True), moves.Mirror()
    for move in chosen:
        moves.make(cup, move, rng)
        mirror.check(cup)
        play, play_off = cup.game.play, cup.matches(stage_number=2)
        assert cup.finished != bool(cup.open_matches())
        assert play.unsettled == {match.id for match in play.matches.values() if not match.position.settled}
        if any(match["stage_number"] == 1 for match in cup.open_matches()):
            assert not play_off
        elif not play.disqualified:
            best = [line["name"] for line in cup.public["table"]][: FORMATS[form].advance]
            assert {side for match in play_off for side in match["sides"]} - {None} == set(best)
        numbers = [match["number"] for match in cup.matches() if match["number"]]
        assert numbers == list(range(1, len(numbers) + 1))
    moves.finish(cup, rng, size)
