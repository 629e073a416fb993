import pytest

from scenarios.commands import FreezeStandings, Pause, Resume, SetStatus
from scenarios.dozor.commands import Arrive, EnterCode
from scenarios.dozor.quest import Code, ExtraHint, Quest, plan_route
from scenarios.dozor.scenario import Dozor
from scenarios.state import Status
from tests.dozor.quests import (
    HEDGEHOG,
    OTHER_HEDGEHOG,
    OWL,
    THIRD_HEDGEHOG,
    THREE_TEAMS,
    QuestTable,
    playing,
    point,
    quest,
)
from tests.support.table import MODERATOR, ORGANISER


def where(table, who):
    return table.me(who)["point"], table.me(who)["phase"]


def test_the_clock_takes_a_team_from_transit_to_the_round_to_the_next_point():
    table = playing(point(1, "a", transit_s=60), point(2, "b", transit_s=30))
    assert (where(table, OWL), table.me(OWL)["hint"]) == ((1, "transit"), "go-1")
    table.wait(60)
    assert (where(table, OWL), table.me(OWL)["hint"], table.left_s(OWL)) == ((1, "round"), "find-1", 600)
    assert table.me(OWL)["directions"]["hint"] == "go-1"
    table.wait(610)
    assert (where(table, OWL), table.left_s(OWL)) == ((2, "transit"), 20)
    table.wait(620)
    assert (where(table, OWL), table.game.status) == ((None, "done"), Status.FINISHED)


def test_a_code_scores_once_for_the_whole_team():
    table = playing(point(1, "a", "b"))
    assert [table.code(HEDGEHOG, "A"), table.code(OTHER_HEDGEHOG, "a")] == ["accepted", "repeated"]
    me = table.me(THIRD_HEDGEHOG)
    assert (me["score"], me["found"], me["needed"]) == (10, 1, 2)
    assert [(a["by"], a["code"]) for a in me["attempts"]] == [("p1", "A"), ("p2", "a")]
    assert table.code(OWL, "a") == "accepted"


def test_three_teammates_pay_for_the_same_wrong_code_once():
    table = playing(point(1, "a"))
    outcomes = [table.code(who, code) for who, code in ((1, "мимо"), (2, "МИ-МО"), (3, "mиmo"))]
    assert outcomes == ["wrong", "repeated", "repeated"]
    assert (table.me(1)["score"], table.me(1)["attempts"][-1]["verdict"]) == (-1, "already_tried")


def test_two_phones_with_the_last_code_in_one_millisecond_move_the_team_once():
    table = playing(point(1, "a"), point(2, "a"), point(3, "a"))
    table.code(HEDGEHOG, "a")
    refusal = table.refused(OTHER_HEDGEHOG, EnterCode(point=1, code="a"))
    assert (refusal.code, refusal.logged) == ("other_point", True)
    assert (where(table, HEDGEHOG), table.me(HEDGEHOG)["score"]) == ((2, "round"), 10)


def test_codes_are_refused_without_a_penalty_outside_their_round():
    table = QuestTable(quest(point(1, "a", transit_s=60)))
    code = EnterCode(point=1, code="a")
    assert table.refused(OWL, code).code == "not_started"
    table.start()
    assert table.refused(OWL, code).code == "in_transit"
    assert table.refused(77, code).code == "not_playing"
    table.wait(60)
    assert table.refused(OWL, EnterCode(point=1, code="?!")).code == "empty_code"
    table.send(OWL, code)
    assert table.refused(OWL, code).code == "route_done"
    table.wait(600)
    assert table.refused(HEDGEHOG, code).code == "game_over"


def test_a_code_of_another_point_costs_nothing_and_still_counts_there():
    table = playing(point(1, "a"), point(2, "b"))
    assert table.refused(OWL, EnterCode(point=1, code="b")).code == "other_point"
    table.code(OWL, "a")
    assert table.refused(OWL, EnterCode(point=2, code="a")).code == "other_point"
    assert (table.code(OWL, "b"), table.me(OWL)["score"]) == ("accepted", 20)


def test_bonuses_and_traps_score_but_do_not_solve_a_point():
    bonus, trap = Code(value="bonus", points=5, bonus=True), Code(value="trap", points=-7)
    table = playing(point(1, "a", "b", "c", bonus, trap, needed=2), point(2, "z"))
    for code in ("bonus", "trap", "trap", "a"):
        table.code(OWL, code)
    assert (where(table, OWL), table.me(OWL)["score"]) == ((1, "round"), 8)
    table.code(OWL, "c")
    assert where(table, OWL) == (2, "round")


def test_further_hints_open_on_time():
    hints = [ExtraHint(after_s=60, text="warm"), ExtraHint(after_s=120, text="hot")]
    table = playing(point(1, "a", extra_hints=hints))
    table.wait(59)
    assert (table.me(OWL)["extra_hints"], table.me(OWL)["next_hint_at"]) == ([], table.now + 1000)
    table.wait(61)
    assert [hint["hint"] for hint in table.me(OWL)["extra_hints"]] == ["warm", "hot"]


def test_we_are_here_works_only_where_it_is_allowed():
    assert playing(point(1, "a", transit_s=60)).refused(OWL, Arrive(point=1)).code == "early_arrival_off"
    table = playing(point(1, "a", transit_s=60), early_arrival=True)
    table.wait(10)
    table.send(OWL, Arrive(point=1))
    table.wait(5)
    table.send(OWL, Arrive(point=1))
    assert (where(table, OWL), table.left_s(OWL)) == ((1, "round"), 595)


def test_rotating_teams_on_the_clock_never_meet():
    points = [point(n, "a", transit_s=60) for n in (1, 2, 3)]
    table = playing(*points, routes="rotated", advance="on_clock", early_arrival=True)
    table.send(HEDGEHOG, Arrive(point=1))
    table.code(HEDGEHOG, "a")
    seen = []
    while table.game.status is Status.ACTIVE:
        seen.append((table.me(HEDGEHOG)["point"], table.me(OWL)["point"]))
        table.wait(30)
    assert list(dict.fromkeys(seen)) == [(1, 2), (2, 3), (3, 1)]


def test_an_own_route_follows_added_and_removed_points():
    assert plan_route("custom", [1, 3, 4], 0, [3, 2, 1]) == [3, 1, 4]


def test_a_team_at_the_guess_limit_is_told_how_long_to_wait():
    table = playing(point(1, "a"))
    for number in range(20):
        table.code(1 + number % 3, f"x{number}")
        table.wait(1)
    refusal = table.refused(HEDGEHOG, EnterCode(point=1, code="a"))
    assert (refusal.status, refusal.details) == (429, {"retry_after_s": 40})
    assert table.code(OWL, "x") == "wrong"
    table.wait(40)
    assert table.code(HEDGEHOG, "a") == "accepted"


def test_a_tie_goes_to_the_earlier_gain_and_a_code_worth_nothing_does_not_change_that():
    table = playing(point(1, "a", "b", Code(value="zero", points=0)))
    assert table.standings == [("Ёжики", 0, 1), ("Совы", 0, 1)]
    for who, code in ((OWL, "a"), (HEDGEHOG, "a"), (OWL, "zero")):
        table.wait(1)
        table.code(who, code)
    assert table.standings == [("Совы", 10, 1), ("Ёжики", 10, 2)]


def test_one_teams_clock_is_paused_alone_even_across_a_pause_of_the_game():
    table = playing(point(1, "a", extra_hints=[ExtraHint(after_s=200, text="warm")]))
    table.wait(100)
    table.send(ORGANISER, Pause(team="Совы"))
    table.wait(50)
    assert table.refused(OWL, EnterCode(point=1, code="a")).code == "paused"
    table.send(ORGANISER, Pause())
    table.wait(1000)
    assert (table.left_s(OWL), table.left_s(HEDGEHOG)) == (500, 450)
    table.send(ORGANISER, Resume())
    table.wait(50)
    table.send(ORGANISER, Resume(team="Совы"))
    assert (table.left_s(OWL), table.left_s(HEDGEHOG)) == (500, 400)
    assert table.me(OWL)["next_hint_at"] == table.now + 100_000
    assert table.refused(ORGANISER, Pause(team="Зайцы")).code == "unknown_team"


def test_nobody_waits_for_a_team_with_no_players():
    content = quest(point(1, "a"))
    hedgehogs, owls = content.teams
    table = QuestTable(content.model_copy(update={"teams": [hedgehogs, owls.model_copy(update={"players": []})]}))
    table.start().code(HEDGEHOG, "a")
    assert table.game.status is Status.FINISHED


def test_a_moderators_board_has_no_code_texts():
    table = playing(point(1, "secret", "b"))
    table.code(OWL, "secret")
    assert "secret" in str(table.view(ORGANISER))
    assert "secret" not in str(table.view(MODERATOR))
    assert table.view(MODERATOR)["staff"]["teams"][0]["found"] == 1


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (Quest(), ["Add at least one point.", "Choose at least one team."]),
        (quest(point(1, Code(value="a", points=-1))), ["neither a bonus nor a trap"]),
        (quest(point(1, "a", needed=2)), ["more codes (2) than it has (1)"]),
        (quest(point(1, "a", "А")), ["reads the same"]),
        (quest(point(1, "a", extra_hints=[ExtraHint(after_s=600)])), ["after the round has ended"]),
    ],
)
def test_a_quest_that_is_not_ready_lists_what_is_missing(content, expected):
    refusal = QuestTable(content, announce=False).refused(ORGANISER, SetStatus(status=Status.WAITING_ACTIVE))
    assert len(refusal.problems) == len(expected)
    assert all(words in str(problem) for words, problem in zip(expected, refusal.problems, strict=True))


def test_a_player_cannot_be_in_two_teams():
    content = quest(point(1, "a"))
    teams = [team.model_copy(update={"players": [1]}) for team in content.teams]
    assert "share a player" in str(Dozor().problems(content.model_copy(update={"teams": teams})))


def test_a_number_with_the_wrong_sign_is_wrong_even_if_another_point_has_its_digits():
    table = playing(point(1, "17", "b"), point(2, "40"))
    assert [table.code(OWL, code) for code in ("-17", "-40", "17")] == ["wrong", "wrong", "accepted"]


def test_the_standings_say_what_split_a_tie():
    table = playing(point(1, "a", "b", "c"), teams=THREE_TEAMS)
    began = table.now
    for who, code in ((OWL, "a"), (HEDGEHOG, "a")):
        table.wait(1)
        table.code(who, code)
    assert [row["last_gain_at"] for row in table.public["tie_breaks"]] == [began + 1000, began + 2000]
    table.order(FreezeStandings())
    assert "last_gain_at" not in str(table.public)
