"""Accepting a code and publishing edits, after teams have already played."""

import copy
from itertools import islice
from random import Random

import pytest

from runtime.kinds.dozor.fresh_codes import fresh_codes
from scenarios.dozor.accepting import accept_code, likely_fix
from scenarios.dozor.commands import AcceptCode, DismissSuspect, Publish
from scenarios.dozor.preview import Effect, effects
from scenarios.dozor.publishing import edition
from scenarios.dozor.quest import Code, ExtraHint, Hint
from scenarios.state import Status
from tests.dozor.quests import FOX, HEDGEHOG, OTHER_HEDGEHOG, OWL, THIRD_HEDGEHOG, THREE_TEAMS, playing, point
from tests.support.table import MODERATOR, ORGANISER

FIX = AcceptCode(point=1, code="4827", points=10, instead_of="4821")


@pytest.fixture
def table():
    return playing(point(1, "4821"), point(2, "B"), teams=THREE_TEAMS)


def test_a_misprinted_code_is_credited_at_its_own_time_and_moves_no_team_back(table):
    table.code(OWL, "4827")
    sent_at = table.now
    table.wait(60)
    table.code(HEDGEHOG, "4821")
    table.wait(600)
    places = [(table.me(who)["point"], table.me(who)["deadline"]) for who in (OWL, FOX)]

    before = copy.deepcopy(table.game)
    preview = effects(table.game.play, accept_code(table.game, FIX, table.now))
    assert preview == [
        Effect("Совы", -1, 10, 3, 1, False),
        Effect("Ёжики", 10, 10, 1, 2, False),
        Effect("Лисы", 0, 0, 2, 3, False),
    ]
    assert table.game == before

    table.order(FIX)
    assert table.standings == [("Совы", 10, 1), ("Ёжики", 10, 2), ("Лисы", 0, 3)]
    assert (table.verdicts(OWL), table.me(OWL)["attempts"][0]["at"]) == ([("4827", "ordinary", 10)], sent_at)
    assert [(table.me(who)["point"], table.me(who)["deadline"]) for who in (OWL, FOX)] == places


def test_a_team_that_is_still_there_moves_on_and_the_old_code_stops_counting(table):
    table.code(OWL, "48-27")
    table.wait(100)
    table.order(FIX)
    assert (table.me(OWL)["point"], table.left_s(OWL)) == (2, 600)
    assert [table.code(FOX, code) for code in ("4821", "4827")] == ["wrong", "accepted"]


def test_a_team_that_sent_both_spellings_scores_once_and_keeps_its_other_penalties(table):
    for code in ("1111", "4827", "4827", "4821"):
        table.code(OWL, code)
    table.order(FIX)
    assert [verdict for _, verdict, _ in table.verdicts(OWL)] == ["wrong", "ordinary", "already_found", "already_found"]
    assert table.me(OWL)["score"] == 9


def test_an_added_code_is_a_bonus_so_no_team_needs_more_than_before(table):
    table.code(OWL, "EXTRA")
    for _ in range(2):
        table.order(AcceptCode(point=1, code="extra", points=3))
    assert [table.me(OWL)[field] for field in ("score", "point", "found", "needed")] == [3, 1, 0, 1]


def test_accepting_a_known_code_changes_its_worth_and_disarms_a_trap():
    table = playing(point(1, "A", "B", Code(value="T", points=-5)))
    for code in "AT":
        table.code(OWL, code)
    table.order(AcceptCode(point=1, code="a", points=15))
    table.order(AcceptCode(point=1, code="t", points=0))
    assert (table.verdicts(OWL), table.me(OWL)["needed"]) == ([("A", "ordinary", 15), ("T", "bonus", 0)], 2)


def test_an_exact_code_can_gain_another_spelling():
    table = playing(point(1, Code(value="Moon", points=10, exact=True), "B"))
    table.code(OWL, "MOON")
    table.order(AcceptCode(point=1, code="MOON", points=10))
    assert [table.me(OWL)["score"], table.code(HEDGEHOG, "moon"), table.code(HEDGEHOG, "Moon")] == [
        10,
        "wrong",
        "accepted",
    ]


def test_a_finished_game_is_corrected_and_stays_finished(table):
    table.code(OWL, "4827")
    table.set_status(Status.FINISHED)
    table.order(FIX)
    assert (table.game.status, table.standings[0]) == (Status.FINISHED, ("Совы", 10, 1))


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"point": 9}, "unknown_point"),
        ({"code": "?!"}, "empty_code"),
        ({"instead_of": "nope"}, "unknown_code"),
        ({"code": "other"}, "bad_code"),
        ({"points": -5}, "not_a_trap"),
    ],
)
def test_a_fix_that_makes_no_sense_is_refused(change, code):
    assert playing(point(1, "4821", "OTHER")).refused(ORGANISER, FIX.model_copy(update=change)).code == code


def test_three_teams_with_one_wrong_code_raise_an_alert_that_carries_the_fix(table):
    for who in (HEDGEHOG, OTHER_HEDGEHOG, THIRD_HEDGEHOG, OWL):
        table.code(who, "4827")
    assert table.staff()["suspects"] == []
    table.code(FOX, "48 27")
    (suspect,) = table.staff()["suspects"]
    assert (suspect["teams"], suspect["fix"]["instead_of"]) == (["Ёжики", "Совы", "Лисы"], "4821")
    assert table.staff(MODERATOR)["suspects"] == [suspect | {"code": None, "fix": None}]
    table.order(AcceptCode(**suspect["fix"]))
    assert (table.staff()["suspects"], table.staff()["wrong_codes"]) == ([], [])
    assert {score for _, score, _ in table.standings} == {10}


def test_the_offered_fix_keeps_a_code_that_some_team_has_found():
    table = playing(point(1, "4821", "B"), teams=THREE_TEAMS)
    table.code(OWL, "4821")
    for who in (HEDGEHOG, OWL, FOX):
        table.code(who, "4827")
    table.order(AcceptCode(**table.staff()["suspects"][0]["fix"]))
    assert table.code(FOX, "4821") == "repeated"


def test_a_misprint_of_a_trap_is_that_trap():
    table = playing(point(1, "A", Code(value="TRAP1", points=-5)), teams=[*THREE_TEAMS, ("Ужи", [6])])
    for who in (HEDGEHOG, OWL, FOX):
        table.code(who, "TRAP7")
    table.code(FOX, "TRAP1")
    table.order(AcceptCode(**table.staff()["suspects"][0]["fix"]))
    table.code(6, "TRAP7")
    assert ({score for _, score, _ in table.standings}, table.staff()["suspects"]) == ({-5}, [])
    assert table.verdicts(OWL) == table.verdicts(6) == [("TRAP7", "trap", -5)]


@pytest.mark.parametrize(
    ("typed", "taken_for"),
    [
        ("CMT-2792", None),
        ("PTT-2792", "PTT-2972"),
        ("PT-2975", "PTT-2972"),
        ("4827", "4821"),
        ("4877", None),
        ("8", None),
    ],
)
def test_only_a_slip_is_alike_and_the_offered_fix_removes_no_code(typed, taken_for):
    table = playing(point(1, "PTT-2972", "4821", "7"), teams=THREE_TEAMS)
    for who in (HEDGEHOG, OWL, FOX):
        table.code(who, typed)
    fix = table.staff()["suspects"][0]["fix"]
    assert fix["instead_of"] == taken_for
    table.order(AcceptCode(**fix))
    assert "wrong" not in [table.code(OWL, code) for code in ("PTT-2972", "4821", "7")]


def test_unrelated_generated_codes_seldom_look_alike():
    codes = fresh_codes([], Random(1))
    table = playing(point(1, *islice(codes, 3)))
    fixes = [likely_fix(table.game.play, table.game.play.quest.points[0], code) for code in islice(codes, 500)]
    assert sum(fix.instead_of is not None for fix in fixes) < 15


def test_an_alert_can_be_dismissed(table):
    for who in (HEDGEHOG, OWL, FOX):
        table.code(who, "password")
    table.order(DismissSuspect(point=1, code="PASSWORD"))
    assert (table.staff()["suspects"], table.me(OWL)["score"]) == ([], -1)


def test_an_edit_reaches_players_only_when_it_is_published_and_leaves_their_clocks_alone(table):
    table.code(OWL, "4827")
    table.wait(100)
    table.edit(point(2, "B", round_s=60))
    table.edit(point(1, "4827", point_hint=Hint(text="Look up"), round_s=60))
    assert table.me(FOX)["hint"] == "find-1"
    table.order(Publish())
    assert (table.me(FOX)["hint"], table.left_s(FOX)) == ("Look up", 500)
    assert (table.me(OWL)["score"], table.me(OWL)["point"], table.left_s(OWL)) == (10, 2, 60)


def test_publishing_takes_no_found_code_away_and_springs_no_trap_on_the_past():
    table = playing(point(1, "A", "B", "C", Code(value="T", points=-5)))
    for code in "ABTZ":
        table.code(OWL, code)
    table.publish(point(1, "C", "B", Code(value="Z", points=-9)))
    assert table.verdicts(OWL) == [
        ("A", "bonus", 10),
        ("B", "ordinary", 10),
        ("T", "already_tried", 0),
        ("Z", "wrong", -1),
    ]
    assert [table.code(OWL, code) for code in "ABC"] == ["repeated", "repeated", "accepted"]
    assert table.me(OWL)["phase"] == "done"


def test_further_hints_follow_their_edits():
    first, second = ExtraHint(after_s=60, text="first"), ExtraHint(after_s=300, text="second")
    table = playing(point(1, "A", extra_hints=[first, second]))
    table.wait(100)
    table.publish(point(1, "A", extra_hints=[second]))
    assert table.me(OWL)["extra_hints"] == []
    table.publish(point(1, "A", extra_hints=[ExtraHint(after_s=90, text="now"), second]))
    assert [hint["hint"] for hint in table.me(OWL)["extra_hints"]] == ["now"]


def test_edits_are_not_published_unseen_or_unfit(table):
    seen = edition(table.draft.content.points)
    table.edit(point(1, "4821", needed=2))
    assert table.refused(ORGANISER, Publish(edition=seen)).code == "edited_since"
    assert "asks for more codes" in str(table.refused(ORGANISER, Publish()).problems)
