import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scenarios.boom.commands import EndQuiz, GiveAnswer, JoinTable, LeaveTable
from scenarios.boom.scenario import Boom
from scenarios.commands import Pause, Resume, SetStatus
from scenarios.state import Status
from tests.boom.quizzes import choose, quiz
from tests.support.table import MODERATOR, ORGANISER, Table

HOST = 50


def seated(players=2, seed=0, **options):
    table = Table(Boom(), quiz(**options), seed=seed, host=HOST)
    for account in range(1, players + 1):
        table.send(account, JoinTable())
    return table


def started(players=2, **options):
    return seated(players, **{"prepare_s": 0} | options).start()


def answer(table, right=True):
    return table.send(int(table.public["turn"][1:]), GiveAnswer(**choose(table.public["question"], right)))


def play(table, moves):
    """`+` is a right answer and `-` a wrong one."""
    for move in moves.replace(" ", ""):
        assert answer(table, move == "+") == ("right" if move == "+" else "wrong")
    return table


def column(table, name):
    return [player[name] for player in table.public["players"]]


def ending(table):
    assert (table.game.status, table.public["phase"]) == (Status.FINISHED, "over")
    assert (table.public["turn"], table.public["question"], table.public["deadline"]) == (None, None, None)
    return table.public["ending"], table.public["winners"]


def at_special(special, **options):
    table = started(count=60, target=40, **options)
    while table.public["question"]["special"] != special:
        answer(table)
    return table


def test_the_countdown_costs_no_time_and_hides_the_question():
    table = seated().start()
    assert (table.public["phase"], table.public["turn"], table.public["deadline"]) == (
        "preparing",
        "p1",
        table.now + 3000,
    )
    assert "Question" not in json.dumps([table.view(who) for who in (None, 1, HOST, ORGANISER)])
    assert table.refused(1, GiveAnswer(question=1, answer=0)).code == "other_question"
    table.wait(3)
    assert (table.public["phase"], table.public["deadline"]) == ("asking", table.now + 120_000)


def test_a_clock_runs_only_on_its_turn_and_gains_or_loses_five_seconds():
    table = started()
    table.wait(20)
    answer(table)
    table.wait(7)
    answer(table, right=False)
    assert column(table, "clock_ms") == [105_000, 108_000]
    assert (column(table, "mistakes"), table.public["right"], table.public["turn"]) == ([0, 1], 1, "p1")
    assert table.public["deadline"] == table.now + 105_000


def test_three_mistakes_put_a_player_out_and_their_turn_is_skipped():
    table = play(started(3), "+-+ +-+ +-+ +")
    assert (column(table, "out"), table.public["turn"]) == ([False, True, False], "p3")


def test_a_clock_at_zero_puts_a_player_out_and_keeps_the_answer_secret():
    table = started()
    late = GiveAnswer(**choose(table.public["question"]))
    table.wait(120)
    assert (column(table, "out"), column(table, "clock_ms")[0], table.public["turn"]) == ([True, False], 0, "p2")
    assert table.public["last"] == {"id": 1, "name": "p1", "verdict": "timeout", "penalty": False}
    assert table.refused(1, late).code == "other_question"


def test_a_wrong_answer_can_take_the_last_seconds():
    table = started(clock_s=10)
    table.wait(5)
    assert column(play(table, "-"), "out") == [True, False]


def test_the_right_answer_is_shown_only_after_the_answer():
    table = started()
    question = table.public["question"]
    assert set(question) == {"id", "text", "answers", "special"}
    assert "correct" not in json.dumps([table.view(who) for who in (None, 1, HOST, ORGANISER)])
    answer(table, right=False)
    assert table.public["last"]["solution"] == next(text for text in question["answers"] if text.startswith("yes"))


def test_ends_at_nineteen_with_the_fewest_mistakes_winning():
    table = play(started(), "-" + "+" * 18)
    assert table.game.status is Status.ACTIVE
    assert ending(play(table, "+")) == ("fewest_mistakes", ["p2"])
    assert [(each.seat, each.place, each.score) for each in Boom().results(table.game)] == [(1, 2, 9), (2, 1, 10)]


def test_a_player_who_is_out_cannot_win_even_with_no_mistakes():
    table = started(target=2)
    table.wait(120)
    assert ending(play(table, "-++")) == ("fewest_mistakes", ["p2"])


def test_ends_as_a_loss_when_all_are_out():
    table = play(started(), "-- -- --")
    assert ending(table) == ("all_out", [])
    assert all(placing.place > 1 for placing in Boom().results(table.game))


def test_ends_in_penalties_with_the_last_one_left():
    table = play(started(4, target=3), "+-++")
    assert (table.public["penalties"], table.public["turn"]) == (True, "p1")
    assert table.public["deadline"] == table.now + 5000
    play(table, "+")
    assert table.public["turn"] == "p3"
    table.wait(5)
    assert ending(play(table, "+-")) == ("penalties", ["p4"])


def test_ends_with_the_last_right_answer_when_penalties_use_up_the_questions():
    table = play(started(3, target=3), "+" * 29 + "-")
    assert ending(table) == ("last_right", ["p2"])


def test_ends_at_once_on_a_right_answer_to_the_million():
    table = at_special("million", million=True)
    player = table.public["turn"]
    assert ending(play(table, "+")) == ("million", [player])


def test_ends_as_a_loss_on_a_wrong_answer_to_the_eight():
    assert ending(play(at_special("eight", eight="loss"), "-")) == ("eight", [])


def test_ends_as_a_win_for_all_on_a_right_answer_to_the_friendly_eight():
    assert ending(play(at_special("eight", eight="friendship"), "+")) == ("friendship", ["p1", "p2"])


@pytest.mark.parametrize("who", [HOST, ORGANISER])
def test_ends_as_a_loss_when_the_host_ends_it(who):
    table = seated()
    assert table.refused(who, EndQuiz()).code == "not_started"
    table.start()
    assert {table.refused(other, EndQuiz()).code for other in (1, MODERATOR)} == {"forbidden"}
    table.send(who, EndQuiz())
    assert ending(table) == ("stopped", [])


def test_ends_as_a_loss_when_the_organiser_finishes_it():
    assert ending(play(started(), "+").set_status(Status.FINISHED)) == ("stopped", [])


@pytest.mark.parametrize(
    ("special", "options", "move"),
    [("million", {"million": True}, "-"), ("eight", {"eight": "loss"}, "+"), ("eight", {"eight": "friendship"}, "-")],
)
def test_otherwise_a_special_question_counts_as_usual(special, options, move):
    table = at_special(special, **options)
    right = table.public["right"]
    play(table, move)
    assert table.game.status is Status.ACTIVE
    assert (table.public["right"] - right, sum(column(table, "mistakes"))) == ((1, 0) if move == "+" else (0, 1))


def test_the_two_specials_are_drawn_anywhere_among_the_first_thirty():
    places = set()
    for seed in range(150):
        deck = started(count=60, seed=seed, million=True, eight="loss").game.play.deck
        drawn = {card.special: place for place, card in enumerate(deck) if card.special}
        assert set(drawn) == {"million", "eight"}
        places |= set(drawn.values())
    assert places == set(range(30))


def test_a_special_is_announced_during_the_countdown():
    table = next(t for seed in range(500) if (t := seated(seed=seed, million=True).start()).game.play.card.special)
    assert (table.public["phase"], table.public["special"]) == ("preparing", "million")


def test_questions_and_answers_are_shuffled():
    first = [started(seed=seed).public["question"] for seed in range(20)]
    assert len({question["text"] for question in first}) > 5
    assert {choose(question)["answer"] for question in first} == {0, 1, 2}


def test_only_the_player_in_turn_answers_and_only_the_open_question():
    table = started()
    move = GiveAnswer(**choose(table.public["question"]))
    assert table.refused(2, move).code == "not_your_turn"
    assert {table.refused(who, move).code for who in (7, HOST, ORGANISER)} == {"not_playing"}
    assert {table.refused(1, GiveAnswer(question=1, answer=index)).code for index in (-1, 3)} == {"no_such_answer"}


def test_a_double_tap_does_not_answer_the_next_question_or_the_next_run():
    table = started(1)
    move = GiveAnswer(**choose(table.public["question"]))
    table.send(1, move)
    assert table.refused(1, move).code == "other_question"
    table.set_status(Status.WAITING_ACTIVE, reset=True).start()
    assert (table.public["right"], table.refused(1, move).code) == (0, "other_question")


def test_seats_fill_up_and_close_at_the_start():
    table = seated(0, seats=2)
    assert table.refused(HOST, SetStatus(status=Status.ACTIVE)).code == "too_few_players"
    for account in (1, 1, 2):
        table.send(account, JoinTable())
    assert table.refused(3, JoinTable()).code == "game_full"
    table.send(1, LeaveTable())
    assert column(table.start(), "name") == ["p2"]
    assert {table.refused(3, JoinTable()).code, table.refused(2, LeaveTable()).code} == {"already_started"}


def test_a_quiz_announced_again_with_fewer_seats_keeps_the_first_to_come():
    table = seated(3).set_status(Status.DEVELOP)
    table.draft = Table(Boom(), quiz(seats=2)).draft
    assert column(table.set_status(Status.WAITING_ACTIVE), "name") == ["p1", "p2"]


def test_on_a_shared_device_the_host_answers_for_all():
    table = seated(0, names=["Аня", "Боря"], prepare_s=0, target=1)
    assert table.refused(1, JoinTable()).code == "shared_device"
    table.start()
    assert table.refused(1, GiveAnswer(**choose(table.public["question"]))).code == "not_playing"
    for right in (False, True):
        table.send(HOST, GiveAnswer(**choose(table.public["question"], right)))
    assert ending(table) == ("fewest_mistakes", ["Боря"])
    assert [(each.team, each.place) for each in Boom().results(table.game)] == [("Аня", 2), ("Боря", 1)]


def test_a_pause_stops_the_clock():
    table = started()
    table.wait(20)
    table.send(HOST, Pause())
    table.wait(600)
    assert table.public["deadline"] - table.now == 100_000
    table.send(HOST, Resume())
    assert column(play(table, "+"), "clock_ms") == [105_000, 120_000]


@pytest.mark.parametrize(
    ("options", "problem"),
    [({"count": 29, "target": 1}, "at least 30 questions, and the set has 29"), ({"target": 20}, "need 31 questions")],
)
def test_too_small_a_set_cannot_be_announced(options, problem):
    refusal = Table(Boom(), quiz(**options), announce=False).refused(ORGANISER, SetStatus(status=Status.WAITING_ACTIVE))
    assert problem in str(refusal.problems[0])


def test_the_longest_game_needs_exactly_the_stated_number_of_questions():
    table = play(started(4), "-" * 11 + "+" * 19)
    assert ending(table) == ("fewest_mistakes", ["p4"])


@given(
    players=st.integers(1, 4),
    target=st.integers(1, 19),
    million=st.booleans(),
    eight=st.sampled_from(["loss", "friendship", "off"]),
    prepare_s=st.sampled_from([0, 3]),
    luck=st.randoms(use_true_random=True),
    skill=st.sampled_from([0.3, 0.8, 0.95, 1]),
)
def test_every_game_ends_with_no_question_asked_twice(players, luck, skill, **settings):
    table = seated(players, seed=luck.random(), clock_s=30, **settings).start()
    asked = []
    while table.game.status is Status.ACTIVE:
        table.wait(settings["prepare_s"])
        question = table.public["question"]
        assert question["text"] not in asked
        assert not (table.public["penalties"] and question["special"])
        asked.append(question["text"])
        left_s = (table.public["deadline"] - table.now) / 1000
        if luck.random() < 0.03:
            table.wait(left_s)
        else:
            table.wait(luck.uniform(0, left_s / 5))
            answer(table, luck.random() < skill)
    how, winners = ending(table)
    assert len(winners) == {"friendship": players, "eight": 0, "all_out": 0}.get(how, 1)
    assert table.replayed() == table.game
