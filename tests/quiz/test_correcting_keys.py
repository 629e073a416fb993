"""A question that the hall has seen gets another right answer."""

import pytest

from models import Game
from runtime.database.transactions import connection
from runtime.kinds.registry import KINDS
from scenarios.quiz.commands import CorrectKey, MarkPaper
from scenarios.refusals import Refusal
from scenarios.state import Status
from tests.quiz.quizzes import BEAVER, FOXES, HEDGEHOGS, OWLS, PIANO, Hall, quiz_file


def played():
    hall = Hall().start()
    hall.play(1, {1: {"answer": 0}, 3: {"answer": 1}})
    hall.play(2)
    hall.play(3, {1: {"value": 90}, 3: {"value": 80}})
    hall.play(4, {1: {"answers": [0, 2]}, 3: {"answers": [0]}})
    return hall


def test_the_scores_follow_a_new_key_after_the_finish_and_a_tick_stands():
    hall = played()
    hall.host(MarkPaper(question=1, team=FOXES, right=True))
    hall.host(MarkPaper(question=3, team=FOXES, right=None, value=82))
    hall.set_status(Status.FINISHED)
    assert hall.table == [(HEDGEHOGS, 3, 1), (FOXES, 1, 2), (OWLS, 0, 3)]
    hall.host(CorrectKey(question=1, answers=[1]))
    hall.host(CorrectKey(question=3, value=81))
    hall.host(CorrectKey(question=4, answers=[0]))
    assert hall.table == [(OWLS, 3, 1), (FOXES, 2, 2), (HEDGEHOGS, 0, 3)]
    assert "question 1 now counts as right" in str(hall.view(3))
    assert hall.replayed() == hall.game


def test_a_key_corrected_while_the_clock_runs_stays_secret_and_judges_later_answers_too():
    hall = Hall(scoring="speed").start()
    hall.ask(1)
    hall.answer(1, answer=1)
    before = hall.public, hall.me(1)
    hall.host(CorrectKey(question=1, answers=[1]))
    assert (hall.public, hall.me(1)) == before
    hall.wait(10)
    hall.answer(3, answer=1)
    hall.reveal()
    assert hall.table[:2] == [(HEDGEHOGS, 1000, 1), (OWLS, 750, 2)]
    assert hall.public["reveal"]["text"] == "Ёж"


@pytest.mark.parametrize(
    "fields",
    [
        {"question": 1},
        {"question": 1, "answers": [0, 1]},
        {"question": 1, "answers": [2]},
        {"question": 1, "answers": [1], "value": 5},
        {"question": 2},
        {"question": 3},
        {"question": 3, "answers": [0], "value": 5},
        {"question": 4, "answers": []},
    ],
)
def test_a_key_that_the_question_could_not_have_is_refused(fields):
    with pytest.raises(Refusal) as refused:
        played().host(CorrectKey(**fields))
    assert refused.value.code == "bad_answer"


@pytest.mark.storage
def test_the_quizs_file_has_the_new_key(site):
    host = site.organiser
    game = host.launch(quiz_file([{"name": OWLS}], [{"questions": [BEAVER, PIANO]}]))
    for number, key in ((1, {"answers": [1]}), (2, {"value": 85})):
        host.send(game, "ask", question=number)
        host.send(game, "close", question=number)
        host.send(game, "correct_key", question=number, **key)
    with connection():
        beaver, piano = KINDS["quiz"].export(Game.get_by_id(game))["rounds"][0]["questions"]
    assert ([each["correct"] for each in beaver["answers"]], piano["value"]) == ([False, True], 85)
