"""Scores worked out on paper beforehand, in both scorings."""

import pytest

from scenarios.commands import Pause, Resume, ReturnTime
from scenarios.events import ClockSetBack
from scenarios.quiz.commands import AnswerQuestion, JoinQuiz, JudgeAnswer, MarkPaper, MarkPapers, PaperCell
from scenarios.state import Status
from tests.quiz.quizzes import BEAVER, BIRDS, FOXES, HEDGEHOGS, LAKE, OWLS, PIANO, Hall
from tests.support.table import MODERATOR


def only(*questions):
    return [{"questions": list(questions)}]


def singles(count, rounds, **settings):
    hall = Hall(rounds, teams=[], **settings)
    for account in range(1, count + 1):
        hall.send(account, JoinQuiz())
    return hall.start()


def test_a_flat_evening():
    hall = Hall().start()
    hall.play(1, {1: {"answer": 0}, 3: {"answer": 1}})
    hall.send(MODERATOR, MarkPaper(question=1, team=FOXES, right=True))
    assert hall.table == [(HEDGEHOGS, 1, 1), (FOXES, 1, 1), (OWLS, 0, 3)]
    hall.play(2, {2: {"text": "Ладога"}, 3: {"text": " байкал! "}})
    assert hall.table == [(OWLS, 2, 1), (HEDGEHOGS, 1, 2), (FOXES, 1, 2)]
    hall.play(3, {1: {"value": 90}, 3: {"value": 85}})
    hall.play(4, {1: {"answers": [0]}, 3: {"answers": [0, 1, 2]}})
    hall.send(MODERATOR, MarkPaper(question=4, team=FOXES, right=False))
    # 1 + 1 against 2 + 0: the last round decides.
    assert hall.table == [(HEDGEHOGS, 2, 1), (OWLS, 2, 2), (FOXES, 1, 3)]
    hall.set_status(Status.FINISHED)
    assert [(line["given"], line["right"], line["points"]) for line in hall.me(2)["sheet"]] == [
        ("Бобр", True, 1),
        ("Ладога", False, 0),
        ("90", True, 1),
        ("Страус", False, 0),
    ]
    assert hall.replayed() == hall.game


def test_a_race():
    hall = Hall(only(BEAVER, BIRDS | {"points": 500}), scoring="speed").start()
    hall.ask(1)
    hall.wait(5)
    hall.answer(1, answer=0)  # 1000 × (1 − 5 / 20 / 2) = 875
    hall.wait(14.999)
    hall.answer(3, answer=0)  # 1000 × (1 − 19.999 / 20 / 2) = 500.025
    hall.reveal()
    assert hall.public["reveal"]["fastest"] == HEDGEHOGS
    hall.ask(2)
    hall.answer(3, answers=[2, 0])  # at once: all 500
    hall.wait(1)
    hall.answer(2, answers=[0, 1])
    hall.send(MODERATOR, MarkPaper(question=2, team=FOXES, right=True))  # as at the last moment: 250
    hall.reveal()
    assert hall.table == [(OWLS, 1000, 1), (HEDGEHOGS, 875, 2), (FOXES, 250, 3)]
    assert hall.me(3)["verdict"] == {"right": True, "points": 500}


@pytest.mark.parametrize(("after_s", "points"), [(0.02, 1000), (0.021, 999), (0.06, 999), (10, 750)])
def test_a_half_point_is_rounded_up(after_s, points):
    hall = singles(1, only(BEAVER), scoring="speed")
    hall.ask(1)
    hall.wait(after_s)
    hall.answer(1, answer=0)
    hall.reveal()
    assert hall.me(1)["score"] == points


def test_a_pause_costs_no_points():
    hall = singles(1, only(BEAVER), scoring="speed")
    hall.ask(1)
    hall.wait(4)
    hall.host(Pause())
    hall.wait(600)
    assert hall.public["deadline"] - hall.now == 16_000
    hall.host(Resume())
    hall.wait(4)
    hall.answer(1, answer=0)
    hall.reveal()
    assert hall.me(1)["score"] == 800


@pytest.mark.parametrize("away_s", [2, 300])
def test_an_outage_costs_no_points_and_gives_none(away_s):
    hall = singles(4, only(BEAVER), scoring="speed")
    hall.ask(1)
    hall.wait(8)
    hall.answer(1, answer=0)
    since, hall.now = hall.now, hall.now + away_s * 1000
    hall.host(ReturnTime(since=since))
    assert hall.public["deadline"] - hall.now == 12_000 + 10_000
    hall.answer(2, answer=0)
    hall.wait(10)  # the time for phones to come back
    hall.answer(3, answer=0)
    hall.wait(2)
    hall.answer(4, answer=0)
    hall.reveal()
    assert [score for _, score, _ in hall.table] == [800, 800, 800, 750]


def test_a_clock_that_is_set_back_changes_no_points():
    hall = singles(1, only(BEAVER), scoring="speed")
    hall.ask(1)
    hall.wait(4)
    hall.now -= 3_600_000
    hall.apply([ClockSetBack(by_ms=3_600_000)], hall.now)
    hall.answer(1, answer=0)
    hall.reveal()
    assert hall.me(1)["score"] == 900


@pytest.mark.parametrize(
    ("value", "given", "right"),
    [(88, [80, 90, 86], [2, 3]), (0.2, [0.1, 0.3, 0.31], [1, 2]), (-5, [5, -4, -4], [2, 3]), (0, [10**15], [1])],
)
def test_all_the_closest_numbers_are_right(value, given, right):
    hall = singles(3, only(PIANO | {"value": value}))
    hall.play(1, {account: {"value": each} for account, each in enumerate(given, start=1)})
    assert [account for account in (1, 2, 3) if hall.me(account)["score"]] == right
    assert sum(guess["sides"] for guess in hall.public["reveal"]["closest"] if guess["right"]) == len(right)


def test_a_number_on_paper_competes_with_the_phones():
    hall = Hall(only(PIANO)).start()
    hall.play(1, {1: {"value": 80}})
    hall.host(MarkPaper(question=1, team=FOXES, right=None, value=87))
    assert hall.table[:2] == [(FOXES, 1, 1), (HEDGEHOGS, 0, 2)]
    assert [notice["key"] for notice in hall.view(1)["notices"]] == ["quiz.now_wrong"]
    hall.host(MarkPaper(question=1, team=FOXES, right=None))
    assert hall.table[0] == (HEDGEHOGS, 1, 1)


@pytest.mark.parametrize(
    ("accept", "typed", "right"),
    [
        ("Ёлка", "ЕЛКА.", True),
        ("Нью-Йорк", "нью йорк", True),
        ("Москва", "Mockвa", True),
        ("3.5", "3,5", True),
        ("3.5", "35", False),
        ("-40", "40", False),
        ("1000", "1 000", True),
        ("%", "%", True),
        ("%", "?", False),
    ],
)
def test_typed_answers_match_as_a_quests_codes(accept, typed, right):
    hall = singles(1, only(LAKE | {"accept": ["другое", accept]}))
    hall.play(1, {1: {"text": typed}})
    assert hall.me(1)["verdict"]["right"] is right


def test_ties_go_back_round_by_round_and_are_then_shared():
    hall = singles(4, only(BEAVER) * 3)
    for number, right in enumerate(([1, 4], [2], [1, 2, 4]), start=1):
        hall.play(number, {account: {"answer": 0} for account in right})
    assert hall.table == [("p2", 2, 1), ("p1", 2, 2), ("p4", 2, 2), ("p3", 0, 4)]


def test_an_answer_that_is_accepted_on_appeal_keeps_the_points_of_its_moment():
    hall = singles(2, only(LAKE | {"points": 1000}), scoring="speed")
    hall.ask(1)
    hall.wait(30)
    hall.answer(1, text="Бойкал")
    hall.set_status(Status.FINISHED)
    hall.host(JudgeAnswer(question=1, text="бойкал", right=True))
    assert hall.table == [("p1", 750, 1), ("p2", 0, 2)]


def test_marks_come_all_or_none_and_stand_in_for_a_phone():
    hall = Hall().start()
    hall.play(1, {1: {"answer": 0}})
    cells = [PaperCell(question=1, team=HEDGEHOGS, right=False), PaperCell(question=1, team=FOXES, right=True)]
    for bad, code in (
        ({"team": "Волки"}, "unknown_team"),
        ({"question": 2}, "not_asked"),
        ({"value": 1}, "bad_answer"),
    ):
        assert hall.refused(MODERATOR, MarkPapers(cells=[*cells, cells[0].model_copy(update=bad)])).code == code
    hall.send(MODERATOR, MarkPapers(cells=cells))
    assert hall.table == [(FOXES, 1, 1), (HEDGEHOGS, 0, 2), (OWLS, 0, 2)]
    assert [(side["marks"], side["paper"]) for side in hall.staff["sides"]] == [("-", "-"), (".", "."), ("+", "+")]
    hall.send(MODERATOR, MarkPaper(question=1, team=HEDGEHOGS, right=None))
    assert hall.me(1)["score"] == 1


def test_a_crowd_sees_the_top_and_each_side_its_own_line():
    hall = singles(100, only(BEAVER), scoring="speed")
    hall.ask(1)
    for account in range(100, 0, -1):
        hall.wait(0.1)
        hall.send(account, AnswerQuestion(question=1, answer=0))
    hall.reveal()
    assert [team for team, _, _ in hall.table] == [f"p{account}" for account in range(100, 90, -1)]
    assert (hall.me(1)["score"], hall.me(1)["place"]) == (750, 100)
